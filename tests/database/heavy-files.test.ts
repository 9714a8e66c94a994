import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { csvOf, TRACE } from "@/bench/support/large-files";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { SHORT_WORK_BYTES } from "@/lib/server/compute/lanes";
import { hashOf } from "@/lib/server/protocols/frozen";
import { sha256 } from "@/lib/server/secrets";
import { draftStudy, largeProtocol } from "../support/heavy";
import { ADMIN_TOKEN, startServer } from "../support/server";
import { finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const UPLOAD = "/uploads?kind=trace&name=lap";
const statusOfAsset = async (bytes) => (await server.admin.call("GET", `/assets/${sha256(bytes)}`)).status;

/** An upload that the test sends, ends and gives up by hand. */
function beginUpload() {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  return request(`${server.url}/api/v1${UPLOAD}`, { method: "POST", headers }).on("error", () => {});
}

test("large files are read one at a time, a small or a stalled one holds up none, and leaving ends the reading", async () => {
  const stalled = beginUpload();
  stalled.write(Buffer.alloc(SHORT_WORK_BYTES + 1, "0"));
  await server.admin.post(UPLOAD, bendTable());

  const slow = csvOf(40 * 2 ** 20, TRACE);
  const first = beginUpload();
  await once(first.end(slow), "finish");
  await server.admin.post(UPLOAD, bendTable());
  // Its turn takes no time, since it is no table at all.
  let refusal: number | undefined;
  const second = server.admin.call("POST", UPLOAD, Buffer.alloc(2 * SHORT_WORK_BYTES, 255));
  second.then(({ status }) => (refusal = status));
  for (let count = 0; count < 10; count++) await server.admin.post(UPLOAD, bendTable());
  expect(refusal).toBeUndefined();

  first.destroy();
  expect((await second).status).toBe(400);
  stalled.destroy();
  expect(await statusOfAsset(slow)).toBe(404);
  expect(server.log()).not.toContain("failed");
});

test("a file of many pieces that is sent twice at once is stored whole, and travels in a protocol file", async () => {
  const texts = [0, 1].map((extra) => bendTable({ seconds: 150, hz: 100 }) + "\n".repeat(extra));
  const uploads = await Promise.all([...texts, ...texts].map((text) => server.admin.post(UPLOAD, text)));
  expect(uploads.map(({ asset }) => asset)).toEqual([...texts, ...texts].map(sha256));
  const clips = texts.map((text) => ({ seconds: 1, drive: { kind: "trace", asset: sha256(text) } }));
  const { path } = await draftStudy(server, shortProtocol({ conditions: [{ name: "traced", clips }] }));

  const file = String((await server.admin.call("GET", `${path}/protocol.json`)).bytes);
  const assets = texts.map((text) => [sha256(text), Buffer.from(text).toString("base64")]).sort();
  const { protocol } = await server.admin.get(path);
  expect(file === `${JSON.stringify({ protocol, assets: Object.fromEntries(assets) }, null, 2)}\n`).toBe(true);
});

test("a protocol that is checked on a compute thread is saved, refused, frozen and analysed as a small one is", async () => {
  const given = largeProtocol(12, 12);
  const whole = protocolSchema.parse(given);
  const study = await openStudy(server, { protocol: given });
  expect(await server.admin.get(study.path)).toMatchObject({ protocol: whole, versions: [{ hash: hashOf(whole) }] });
  expect(await server.admin.post("/protocols/import", given)).toEqual({ protocol: whole, hash: hashOf(whole) });
  await finish(await join(server, study));
  expect(await server.admin.csv(`${study.path}/ratings.csv`)).toHaveLength(12);

  const refusalOf = async (body) => (await server.admin.call("PATCH", study.path, body)).body.error;
  const refusal = await refusalOf({ protocol: { ...whole, seed: -1 } });
  expect(refusal).toMatchObject({ code: "bad-input", faults: [{ path: "protocol.seed" }] });
  expect(await refusalOf({ protocol: shortProtocol({ seed: -1 }) })).toEqual(refusal);
  expect((await refusalOf({ protocol: whole, colour: "red" })).message).toContain("colour");

  // An edit that is rolled back must not be taken for the next one, which gets the same revision.
  const edited = (seed) => ({ ...whole, seed });
  expect((await refusalOf({ protocol: edited(2), analysis: { directions: { unknown: "rising" } } })).code).toBe(
    "bad-input",
  );
  await server.admin.patch(study.path, { protocol: edited(3) });
  expect((await server.admin.get(study.path)).protocol).toEqual(edited(3));
  await server.admin.post(`${study.path}/discard-edits`, {});
  expect((await server.admin.get(study.path)).protocol).toEqual(whole);
});
