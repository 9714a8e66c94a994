import { readFileSync, rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { withMethod } from "@/lib/design/method";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { ghostlap, SMOOTHER, userFolder } from "../support/plugins";
import { startServer } from "../support/server";
import { answer, openStudy, shortProtocol, shortRecipe } from "../support/studies";
import { carefulRater, randomClicker, seeds, takeStudy, twoFamilies } from "./results-raters";

const folder = userFolder();
let server: Awaited<ReturnType<typeof startServer>>;
let study: Awaited<ReturnType<typeof openStudy>>;
beforeAll(async () => {
  server = await startServer({ args: ["--plugin", SMOOTHER] });
  const before = [{ kind: "choice", id: "plays", label: "Do you play?", options: ["Yes", "No"] }];
  study = await openStudy(server, { protocol: twoFamilies({ questionnaires: { before } }), stage: "simulated" });
  for (const seed of seeds(7))
    await takeStudy(server, study, carefulRater(seed), { before: { plays: seed <= 2 ? "Yes" : "No" } });
}, 120_000);
afterAll(async () => {
  await server.stop();
  rmSync(folder.path, { recursive: true });
});

const modelOf = (query = "") => server.admin.get(`${study.path}/model.json?stage=simulated${query}`);

async function refusal(path) {
  const { status, body } = await server.admin.call("GET", path);
  expect(status).toBe(400);
  return JSON.stringify(body);
}

test("the model is fitted to the results' own ratings and the exports' own measures, and says that it is simulated", async () => {
  const model = await modelOf("&scale=smoothness");
  expect(model).toMatchObject({ format: 1, simulated: true, participants: 7, scale: { id: "smoothness", max: 7 } });
  expect(model.notes[0]).toMatch(/simulated raters/);
  const { stimuli } = (await server.admin.get(`${study.path}/results?stage=simulated`)).scales.smoothness;
  const rows = await server.admin.csv(`${study.path}/ratings.csv?stage=simulated`);
  expect(model.conditions).toHaveLength(10);
  for (const { stimulus, rating, measures } of model.conditions) {
    expect(rating).toBe(stimuli[stimulus].mos);
    const row = rows.find((each) => each.stimulus === stimulus);
    for (const key of ["snaps", "shiver", "meanError"]) expect(measures[key]).toBeCloseTo(Number(row[key]), 2);
  }
  expect(model.heldOut.conditions.model).toBeLessThan(model.heldOut.conditions.average);
  expect(model.heldOut.families).toMatchObject({ conditions: 10, meanErrorAlone: expect.any(Number) });
});

test("it follows a new session, an exclusion and a filter", async () => {
  const before = await modelOf();
  const { participant } = await takeStudy(server, study, randomClicker(1), { before: { plays: "No" } });
  expect((await modelOf()).conditions).not.toEqual(before.conditions);
  await server.admin.patch(`${study.path}/sessions/${participant}`, { exclusion: { reason: "At random" } });
  expect((await modelOf()).conditions).toEqual(before.conditions);
  expect(await modelOf("&question=before_plays&answer=No")).toMatchObject({
    participants: 5,
    filter: { answer: "No" },
  });
});

test("where there can be no model, it says why", async () => {
  const path = `${study.path}/model.json`;
  expect(await refusal(path)).toMatch(/no live ratings/);
  expect(await refusal(`${path}?stage=simulated&scale=speed`)).toMatch(/expected one of smoothness, accuracy/);
  expect(await refusal(`${path}?stage=simulated&question=before_plays&answer=Yes`)).toMatch(/needs 5 people/);
  const small = await openStudy(server);
  await takeStudy(server, small, () => answer());
  expect(await refusal(`${small.path}/model.json`)).toMatch(/needs 5 rated conditions .* there are 2/);
  const pairs = await openStudy(server, { protocol: withMethod(protocolSchema.parse(shortProtocol()), "pair") });
  expect(await refusal(`${pairs.path}/model.json`)).toMatch(/a choice between two clips/);
});

test("a search over a plug-in and a trace writes a study that the server imports and opens", async () => {
  folder.write("lap.csv", bendTable());
  const recipe = {
    seconds: 2,
    drive: { kind: "trace", file: "lap.csv" },
    sender: { kind: "periodic", intervalMs: 100 },
  };
  const vary = [{ path: "sender.intervalMs", values: [50, 200] }];
  const families = [
    { name: "snapping", vary },
    { name: "mine", change: { receiver: { kind: "my-smoother" } }, vary },
  ];
  const plan = folder.write("plan.json", { recipe, seeds: 2, families });
  const out = joinPath(folder.path, "finalists.json");
  const search = (most) => {
    const limits = folder.write("limits.json", { artefacts: { straying: { most } } });
    return ghostlap("search", plan, "--plugin", SMOOTHER, "--limits", limits, "--study", out);
  };
  expect(await search(0)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/These came nearest:\n.*Straying: /),
  });
  expect(await search(50)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^mine +sender.intervalMs 200 /m) });
  const { protocol } = await server.admin.post("/protocols/import", JSON.parse(readFileSync(out, "utf8")));
  const opened = await openStudy(server, { protocol });
  expect((await server.admin.get(opened.path)).status).toBe("open");
  expect(protocol.conditions.map(({ name }) => name).sort()).toEqual([
    "as it stands",
    "hidden benchmark",
    "mine (200)",
    "snapping (200)",
  ]);
});

test("a search under a simulated model says so in its text and its JSON", async () => {
  const vary = [{ path: "sender.threshold", values: [6, 9] }];
  const plan = folder.write("rated.json", {
    recipe: shortRecipe(6, 2),
    seeds: 1,
    families: [{ name: "spatial", vary }],
  });
  const flags = ["search", plan, "--model", folder.write("model.json", await modelOf()), "--min-rating", "2"];
  const [text, json] = await Promise.all([ghostlap(...flags), ghostlap(...flags, "--json")]);
  expect(text.stdout).toMatch(/^This model was fitted to simulated raters/);
  expect(JSON.parse(json.stdout)).toMatchObject({
    model: { simulated: true },
    finalists: [{ rating: { low: expect.any(Number) } }],
  });
});
