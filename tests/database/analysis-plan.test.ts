import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PAPER_SCALES } from "@/lib/protocol/scales";
import { newResearcher } from "../support/accounts";
import { startServer } from "../support/server";
import { answer, openStudy, PLAYBACK, shortProtocol } from "../support/studies";
import { analyseText, carefulRater, seeds, sharedParts, takeStudy, twoFamilies } from "./results-raters";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const resultsOf = (study, query = "") => server.admin.get(`${study.path}/results${query}`);
const change = (study, analysis, rest = {}) => server.admin.patch(study.path, { analysis, ...rest });
const refusal = async (study, body) => {
  const { status, body: answered } = await server.admin.call("PATCH", study.path, body);
  return `${status} ${answered.error?.message}`;
};
const hidden = (rating) => () => answer(rating, rating, { playback: { ...PLAYBACK, hiddenMs: 900 } });
const meanOf = ({ scales }, scale = "accuracy") => scales[scale].stimuli["spatial 1"].mos;

async function dataSet(study) {
  const files = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip?figures=false`)).bytes);
  return (path) => strFromU8(files[path]);
}

async function reopenWith(study, protocol, body = {}) {
  await server.admin.patch(study.path, { protocol });
  return server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 50, ...body });
}

test("rules reach every session at once, someone can be kept, and each change is logged, stated and undone", async () => {
  const study = await openStudy(server);
  await takeStudy(server, study, () => answer(6));
  const away = await takeStudy(server, study, hidden(3));
  await takeStudy(server, study, hidden(3));
  const excluded = async () => (await server.admin.csv(`${study.path}/participants.csv`)).map((row) => row.excluded);
  const planned = await resultsOf(study);
  expect([planned.plan, meanOf(planned)]).toEqual(["as-planned", 4]);

  await change(study, { exclude: ["playback"] });
  const ruled = await resultsOf(study);
  expect([ruled.plan, meanOf(ruled), ruled.screening.rules]).toEqual(["changed", 6, ["playback"]]);
  expect(await excluded()).toEqual(["false", "true", "true"]);
  expect(ruled.versions).toEqual(planned.versions);

  await change(study, { keep: { [away.participant]: true } });
  const kept = await resultsOf(study);
  expect(meanOf(kept)).toBe(4.5);
  expect(kept.screening.flagged.find(({ participant }) => participant === away.participant)).toMatchObject({
    excludedBy: [],
    keptDespite: ["playback"],
  });
  expect(await excluded()).toEqual(["false", "false", "true"]);
  const file = await dataSet(study);
  expect(file("documentation/methods.md")).toMatch(
    /departs from the plan in the frozen protocol, which was changed 2 times on [\d-]+, after 3 sessions had begun\. The exclusion rules were changed.*stuttered\. A researcher kept 1 participant/,
  );
  expect(JSON.parse(file("documentation/analysis-plan.json")).changes).toHaveLength(2);
  expect(JSON.parse(file("results/lookup-accuracy.json")).plan).toBe("changed");

  const { analysisLog } = await server.admin.get(study.path);
  expect(analysisLog[0].changes).toEqual(["Exclusion rules: “Clips played badly”."]);
  await change(study, analysisLog[0].undo);
  expect(await resultsOf(study)).toEqual(planned);
  await change(study, null);
  await change(study, null);
  expect(await server.admin.get(study.path)).toMatchObject({ analysis: {}, analysisRevision: 4 });
  expect((await dataSet(study))("documentation/methods.md")).toMatch(/edited 4 times.*follow the plan in the frozen/);
  expect(JSON.stringify(await server.admin.get(`${study.path}/events`))).toContain("is kept despite any rule");
});

test("versions that planned different rules say so, until the plan gives all the same, which can be none", async () => {
  const study = await openStudy(server);
  await takeStudy(server, study, hidden(2));
  await reopenWith(study, shortProtocol({ exclude: ["playback"] }));
  await takeStudy(server, study, hidden(4));
  const own = await resultsOf(study);
  expect([own.plan, meanOf(own)]).toEqual(["as-planned", 2]);
  expect(own.screening.rulesByVersion).toEqual([
    { version: 1, rules: [] },
    { version: 2, rules: ["playback"] },
  ]);
  await change(study, { exclude: [] });
  const none = await resultsOf(study);
  expect([none.plan, meanOf(none), none.screening.rulesByVersion]).toEqual(["changed", 3, null]);
});

test("a protocol that names no intervals keeps straight ones until the plan changes them, in every output", async () => {
  const study = await openStudy(server, { protocol: twoFamilies() });
  for (const seed of seeds(6)) await takeStudy(server, study, carefulRater(seed));
  const fromFile = async (...flags) =>
    sharedParts(await analyseText(await server.admin.get(`${study.path}/ratings.csv`), ...flags));
  const straight = await resultsOf(study);
  expect([straight.plan, straight.intervals]).toEqual(["as-planned", "straight"]);
  expect(await fromFile()).toEqual(sharedParts(straight.scales.accuracy));

  await change(study, { intervals: "curved" });
  const curved = await resultsOf(study);
  expect(curved.departures).toEqual([expect.stringMatching(/allow for a bend.*the protocol planned the “straight”/)]);
  expect(curved.versions).toEqual(straight.versions);
  const lows = ({ scales }) => scales.accuracy.equivalence[0].rows.map(({ low }) => low);
  expect(lows(curved)).not.toEqual(lows(straight));
  expect(await fromFile()).toEqual(sharedParts(curved.scales.accuracy));
  expect(await fromFile("--intervals", "straight")).toEqual(sharedParts(straight.scales.accuracy));
  const file = await dataSet(study);
  expect(file("documentation/methods.md")).toContain("Ghostlap's “curved” method");
  expect(JSON.parse(file("results/lookup-accuracy.json")).intervals).toBe("curved");
  const [row] = await server.admin.csv(`${study.path}/equivalence.csv`);
  expect(row.intervalMethod).toBe("curved");
  expect(Object.keys(row).slice(-3)).toEqual(["errorBased", "stage", "intervalMethod"]);

  await change(study, { intervals: null });
  await reopenWith(study, twoFamilies({ intervals: "curved" }));
  expect((await resultsOf(study)).intervals).toBe("straight");
  await takeStudy(server, study, carefulRater(7));
  expect((await resultsOf(study)).departures).toEqual([expect.stringContaining("version 1 planned the “straight”")]);

  for (const preset of ["thresholds", "empty"]) {
    const { id } = await server.admin.post("/studies", { title: preset, slug: `new-${preset}`, preset });
    expect((await server.admin.get(`/studies/${id}`)).protocol.intervals).toBe("curved");
  }
});

test("a direction, a unit and a target reach the results, the exports and analyse", async () => {
  const study = await openStudy(server, {
    protocol: twoFamilies({ families: [{ name: "spatial", direction: "rising" }] }),
  });
  for (const seed of seeds(6)) await takeStudy(server, study, carefulRater(seed));
  const equivalents = ({ scales }) => scales.accuracy.equivalence[0].rows.filter(({ equivalent }) => equivalent);
  const wrong = await resultsOf(study);
  expect(equivalents(wrong)).toEqual([]);
  expect(sharedParts(await analyseText(await server.admin.get(`${study.path}/ratings.csv`)))).toEqual(
    sharedParts(wrong.scales.accuracy),
  );

  await change(study, { directions: { spatial: "falling" } });
  await change(study, { units: { spatial: "m" }, targets: { accuracy: 2.5 } });
  const mended = await resultsOf(study);
  expect(equivalents(mended)).toHaveLength(4);
  expect(mended.departures).toHaveLength(3);
  const { accuracy, smoothness } = mended.scales;
  expect([accuracy.bandwidth.targetRating, smoothness.bandwidth.targetRating]).toEqual([2.5, 4]);
  expect((await server.admin.get(`${study.path}/lookup.json`)).families[0]).toMatchObject({
    unit: "m",
    direction: "falling",
  });
  expect(sharedParts(await analyseText(await server.admin.get(`${study.path}/ratings.csv`)))).toEqual(
    sharedParts(accuracy),
  );
  expect((await dataSet(study))("README.md")).toMatch(/--scale=accuracy .*--target=2.5/);
});

test("a plan that names what the study lacks, or comes from a stale page, changes nothing at all", async () => {
  const study = await openStudy(server);
  const refused = (analysis) => refusal(study, { analysis, title: "Renamed" });
  expect(await refused({ directions: { spacial: "rising" } })).toMatch(/^400 .*no family “spacial”; it has spatial/);
  expect(await refused({ targets: { accuracy: 9 } })).toMatch(/^400 .*from 1 to 7/);
  expect(await refused({ keep: { "p-nobody": true } })).toMatch(/^400 .*no participant/);
  expect(await refused({ pool: [[1, 2]] })).toMatch(/^400 .*no version 2/);
  expect(await refused({ leaveOut: [1] })).toMatch(/^400 .*one version must stay/);
  expect(await refused({ exclude: ["tired"] })).toMatch(/^400/);
  expect(await server.admin.get(study.path)).toMatchObject({ title: study.title, analysisRevision: 0 });

  const atOnce = [["bt500"], ["attention"]].map((exclude) =>
    refusal(study, { analysis: { exclude }, analysisRevision: 0 }),
  );
  expect((await Promise.all(atOnce)).map((text) => text.slice(0, 3)).sort()).toEqual(["200", "409"]);
  await Promise.all([change(study, { units: { spatial: "m" } }), change(study, { targets: { accuracy: 5 } })]);
  expect(Object.keys((await server.admin.get(study.path)).analysis).sort()).toEqual(["exclude", "targets", "units"]);
});

test("a reworded version warns as it opens, and pools only once a researcher says so", async () => {
  const study = await openStudy(server);
  await takeStudy(server, study, () => answer(2));
  const [smoothness, accuracy] = PAPER_SCALES;
  const spaced = { ...smoothness, question: smoothness.question.replace("?", " ?") };
  const { warning } = await reopenWith(study, shortProtocol({ scales: [spaced, accuracy] }));
  expect(warning).toMatch(/changed in spacing only.*leave out the 1 live session of version 1/);
  await takeStudy(server, study, () => answer(4));
  expect((await resultsOf(study)).sessions).toMatchObject({ analysed: 1, otherVersions: 1 });

  await change(study, { pool: [[1, 2]] });
  const pooled = await resultsOf(study);
  expect([meanOf(pooled), meanOf(pooled, "smoothness"), pooled.sessions.analysed]).toEqual([3, 3, 2]);
  expect(Object.keys(pooled.scales.accuracy.stimuli)).toEqual(["spatial 1", "spatial 2"]);
  expect((await dataSet(study))("documentation/methods.md")).toContain(
    "Version 1 was pooled with version 2, in which the question of “Player Smoothness” changed in spacing only.",
  );

  const effort = { kind: "slider", id: "effort", name: "Effort", question: "How hard?", low: "Low", high: "High" };
  expect(await reopenWith(study, shortProtocol({ scales: [effort, accuracy] }), { pool: true })).toEqual({
    status: "open",
  });
  await takeStudy(server, study, () => ({ ...answer(), ratings: { effort: 80, accuracy: 6 } }));
  const all = await resultsOf(study);
  expect([meanOf(all), meanOf(all, "effort"), all.notes]).toEqual([
    4,
    80,
    ["Effort was not asked in versions 1 and 2."],
  ]);
  const text = await server.admin.get(`${study.path}/ratings.csv`);
  for (const scale of ["accuracy", "effort"])
    expect(sharedParts(await analyseText(text, "--scale", scale)).stimuli["spatial 1"]).toMatchObject({
      mos: meanOf(all, scale),
    });

  await change(study, { leaveOut: [3] });
  const earlier = await resultsOf(study);
  expect([meanOf(earlier), earlier.departures.at(-1)]).toEqual([3, "The sessions of version 3 were left out."]);
  expect(meanOf(await resultsOf(study, "?version=3"))).toBe(6);

  await server.admin.patch(study.path, {
    protocol: shortProtocol({ scales: [{ ...accuracy, labels: ["No", "Yes"] }] }),
  });
  const { status, body } = await server.admin.call("POST", `${study.path}/open`, { stage: "live", pool: true });
  expect([status, body.error.message]).toEqual([400, expect.stringMatching(/another range of answers/)]);
  expect((await server.admin.get(study.path)).versions).toHaveLength(3);
});

test("a rehearsal starts from those of the pilot whom the rules keep", async () => {
  const study = await openStudy(server, { protocol: twoFamilies({ exclude: ["playback"] }), stage: "pilot" });
  for (const seed of seeds(6)) await takeStudy(server, study, carefulRater(seed));
  await takeStudy(server, study, hidden(1));
  const { cookie } = await newResearcher(server, "owner");
  const piloted = async () => {
    const page = await fetch(`${server.url}/admin/studies/${study.id}/rehearse`, { headers: { cookie } });
    return /Start from the pilot \((\d+)/.exec(await page.text())[1];
  };
  expect(await piloted()).toBe("6");
  await change(study, { exclude: [] });
  expect(await piloted()).toBe("7");
});

test("simulated sessions are stale once the design is edited", async () => {
  const study = await openStudy(server, { stage: "simulated" });
  await takeStudy(server, study, () => answer());
  const isStale = async () => (await server.admin.get(`${study.path}/simulated-sessions`)).stale;
  expect(await isStale()).toBeUndefined();
  await server.admin.patch(study.path, { protocol: shortProtocol({}, [1, 3]) });
  expect(await isStale()).toBe(true);
});
