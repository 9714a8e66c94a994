import { createHash, randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { PRESET_NAMES } from "@/lib/design/presets";
import { client } from "../support/client";
import { startServer } from "../support/server";
import { openStudy, shortProtocol } from "../support/studies";

let here: Awaited<ReturnType<typeof startServer>>;
let elsewhere: typeof here;
beforeAll(async () => {
  [here, elsewhere] = await Promise.all([startServer(), startServer()]);
});
afterAll(() => Promise.all([here.stop(), elsewhere.stop()]));

/** Ten seconds round a circle, as a file that names itself by its hash. */
function trace(radius) {
  const rows = Array.from({ length: 101 }, (_, step) => [
    step / 10,
    radius * Math.cos(step / 30),
    radius * Math.sin(step / 30),
  ]);
  const text = `t,x,y\n${rows.join("\n")}\n`;
  const hash = createHash("sha256").update(text).digest("hex");
  const clip = { seconds: 1, drive: { kind: "trace", asset: hash }, sender: { kind: "spatial", threshold: 1 } };
  return { text, hash, base64: btoa(text), condition: { name: `Kurve ${radius} – 曲线`, clips: [clip] } };
}

const importInto = (server, file) => server.admin.call("POST", "/protocols/import?name=mine.json", file);
const isStored = async (server, hash) => (await server.admin.call("GET", `/assets/${hash}`)).status === 200;

test("a protocol and its drive go to another installation and its library, and open there under the same hash", async () => {
  const { text, condition, hash: asset } = trace(60);
  await here.admin.post("/uploads?kind=trace&name=lap.csv", text);
  const original = await openStudy(here, { protocol: shortProtocol({ conditions: [condition] }) });
  const file = await here.admin.call("GET", `${original.path}/protocol.json`);
  expect(file.headers.get("content-disposition")).toContain(`${original.slug}-protocol.json`);

  const { protocol, hash } = (await importInto(elsewhere, file.bytes)).body;
  await importInto(elsewhere, file.bytes);
  expect((await elsewhere.admin.get("/uploads")).uploads).toMatchObject([
    { kind: "trace", name: `Upload ${asset.slice(0, 8)} from mine.json`, asset, summary: { seconds: 10 } },
  ]);
  const copy = await openStudy(elsewhere, { protocol });
  const [before, after] = [await here.admin.get(original.path), await elsewhere.admin.get(copy.path)];
  expect(after.status).toBe("open");
  expect([hash, after.versions[0].hash]).toEqual([before.versions[0].hash, before.versions[0].hash]);
  expect((await elsewhere.admin.call("GET", `${copy.path}/protocol.json`)).bytes).toEqual(file.bytes);
});

test("an earlier version is exported as it was frozen", async () => {
  const study = await openStudy(here);
  await here.admin.patch(study.path, { protocol: shortProtocol({ repeats: 1 }) });
  const exported = (query) => here.admin.call("GET", `${study.path}/protocol.json${query}`);
  expect((await exported("")).body.protocol.repeats).toBe(1);
  expect((await exported("?version=1")).body.protocol.repeats).toBe(0);
  expect((await exported("?version=2")).status).toBe(404);
});

test("a bare protocol imports, as an editor saves it", async () => {
  const clean = await importInto(here, shortProtocol());
  const typed = JSON.stringify({ $schema: "protocol.schema.json", ...shortProtocol() }, null, 2);
  const saved = await importInto(here, `\uFEFF// Mine\n${typed}`.replaceAll("\n", "\r\n"));
  expect(clean.body.protocol.conditions).toHaveLength(2);
  expect(saved.body).toEqual(clean.body);
});

test("a bad file gets its cause, and stores nothing", async () => {
  const [good, other] = [trace(70), trace(80)];
  const protocol = shortProtocol({ conditions: [good.condition, other.condition] });
  const assets = { [good.hash]: good.base64, [other.hash]: other.base64 };
  const withFile = { name: "local", clips: [{ drive: { kind: "trace", file: "lap.csv" } }] };
  const still = trace(0);
  const faults = [
    [
      {
        protocol: { ...protocol, conditions: [good.condition, still.condition] },
        assets: { ...assets, [still.hash]: still.base64 },
      },
      "the position never changes",
    ],
    ["", "mine.json, line 1: not valid JSON"],
    [JSON.stringify({ protocol, assets }).slice(0, -9), "not valid JSON"],
    [Buffer.from(JSON.stringify(shortProtocol({ pages: { consent: "Grüße" } })), "latin1"), "not text in UTF-8"],
    [[1], "expected object"],
    [{ protocol: { ...protocol, format: 2 }, assets }, "from a newer release"],
    [{ protocol: { ...protocol, repeats: 9 }, assets }, "protocol.repeats: there are only 2 trials"],
    [{ ...shortProtocol(), repeats: 9 }, "repeats: there are only 2 trials"],
    [{ protocol, assets: { [good.hash]: good.base64 } }, `needs the upload ${other.hash}`],
    [{ protocol, assets: { ...assets, [other.hash]: good.base64 } }, `${other.hash} is damaged`],
    [{ protocol: { ...protocol, conditions: [good.condition, withFile] }, assets }, "cannot name a file"],
  ];
  for (const [file, cause] of faults) {
    const { status, body } = await importInto(here, file);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  }
  expect([await isStored(here, good.hash), await isStored(here, other.hash)]).toEqual([false, false]);

  await importInto(here, { protocol: { ...protocol, conditions: [good.condition] }, assets });
  expect([await isStored(here, good.hash), await isStored(here, other.hash)]).toEqual([true, false]);
});

test("anyone can read the JSON Schema, which accepts every preset's file and refuses a misspelt key", async () => {
  const schema = z.fromJSONSchema(await client(here.url).get("/protocol.schema.json"));
  for (const preset of PRESET_NAMES) {
    const { id } = await here.admin.post("/studies", { title: "A preset", slug: randomUUID(), preset });
    expect(schema.safeParse(await here.admin.get(`/studies/${id}/protocol.json`)).error).toBeUndefined();
  }
  expect(schema.safeParse(shortProtocol()).success).toBe(true);
  expect(schema.safeParse(shortProtocol({ repeat: 1 })).success).toBe(false);
});
