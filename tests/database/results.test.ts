import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { StudyResults } from "@/lib/results/types";
import { client } from "../support/client";
import { startServer } from "../support/server";
import { answer, openStudy, PLAYBACK, shortProtocol } from "../support/studies";
import {
  analyseText,
  carefulRater,
  onScale,
  seeds,
  sharedParts,
  tableFrom,
  takeStudy,
  trueEquivalent,
  trueRating,
  twoFamilies,
} from "./results-raters";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

describe("sixty simulated raters on the preset", () => {
  let study: Awaited<ReturnType<typeof openStudy>>;
  let results: StudyResults;
  beforeAll(async () => {
    study = await openStudy(server, { preset: "thresholds", stage: "simulated" });
    for (const seed of seeds(60)) await takeStudy(server, study, carefulRater(seed));
    results = await server.admin.get(`${study.path}/results?stage=simulated`);
  });

  test.each(["smoothness", "accuracy"])("get each level back within 15% on %s, with closed intervals", (scale) => {
    const { rows } = tableFrom(results.scales[scale].equivalence, "spatial");
    expect(rows.map(({ level }) => level)).toEqual([6, 7.5, 9, 10.5]);
    for (const { level, equivalent, low, high, interval } of rows) {
      expect(Math.abs(equivalent / trueEquivalent(level) - 1)).toBeLessThan(0.15);
      expect(interval).toBe("closed");
      expect(low).toBeLessThan(equivalent);
      expect(high).toBeGreaterThan(equivalent);
    }
  });

  test("extrapolate no level", () => {
    const { rows } = tableFrom(results.scales.accuracy.equivalence, "time-space");
    expect(rows[0]).toMatchObject({ level: 1, equivalent: null, reason: "below-range" });
    expect(rows.at(-1)).toMatchObject({ level: 7, equivalent: null, reason: "above-range" });
  });

  test.each(["smoothness", "accuracy"])("give the very numbers that analyse gives for %s", async (scale) => {
    const file = await analyseText(
      await server.admin.get(`${study.path}/ratings.csv?stage=simulated`),
      "--scale",
      scale,
    );
    expect(sharedParts(file)).toEqual(sharedParts(results.scales[scale]));
    const levelsOf = (tables) => tables.flatMap(({ rows }) => rows.map(({ equivalent }) => equivalent?.toFixed(9)));
    expect(levelsOf(file.errorEquivalence)).toEqual(levelsOf(results.errorEquivalence));
    expect(file.bandwidth).toEqual(results.scales[scale].bandwidth);
    expect(file.prediction).toEqual(results.scales[scale].prediction);
  });

  test("have an error-based table from typical errors, not from the two clips shown", async () => {
    const ratings = await server.admin.csv(`${study.path}/ratings.csv?stage=simulated`);
    const { typicalMeanError } = ratings.find(({ stimulus }) => stimulus === "spatial 7.5");
    const row = tableFrom(results.errorEquivalence, "spatial").rows[1];
    expect(row.rating).toBeCloseTo(Number(typicalMeanError), 9);
    expect(row.rating).not.toBeCloseTo(results.conditions[1].measures.meanError, 3);
    expect(row.equivalent).toBeGreaterThan(2);
    expect(row.equivalent).toBeLessThan(4);
  });

  test("have shares of time in which the first half second is unanswered", () => {
    expect(results.continuous).toHaveLength(10);
    expect(results.continuous[0]).toMatchObject({ stimulus: "spatial 6", n: 60, answered: { ok: 1 } });
    expect(results.continuous[0].shares.unanswered).toBeCloseTo(0.5 / 20, 9);
  });

  test("stay out of the live stage, and say that they are simulated", async () => {
    const live = await server.admin.get(`${study.path}/results`);
    expect(live).toMatchObject({ simulated: false, sessions: { started: 0 }, continuous: [] });
    expect(live.scales.accuracy.stimuli).toEqual({});
    expect(results.simulated).toBe(true);
    const rows = await server.admin.csv(`${study.path}/equivalence.csv?stage=simulated`);
    expect(rows).toHaveLength(20);
    expect(rows.every(({ stage }) => stage === "simulated")).toBe(true);
    expect(
      rows.find(({ scale, from, level }) => scale === "accuracy" && from === "spatial" && level === "9"),
    ).toMatchObject({
      equivalent: String(tableFrom(results.scales.accuracy.equivalence, "spatial").rows[2].equivalent),
      errorBased: String(tableFrom(results.errorEquivalence, "spatial").rows[2].equivalent),
    });
  });

  test("give a lookup file that says what it holds for", async () => {
    const lookup = await server.admin.get(`${study.path}/lookup.json?stage=simulated`);
    expect(lookup).toMatchObject({ simulated: true, scale: { id: "accuracy" }, participants: { count: 60 } });
    expect(lookup.equivalence).toEqual(results.scales.accuracy.equivalence);
    const { holdsFor, unit } = lookup.families[0];
    expect(unit).toBe("m");
    expect(holdsFor).toMatchObject({
      drive: { kind: "ellipse", roadWidth: 30 },
      sender: { kind: "spatial" },
      network: { latencyMs: 200 },
      predictor: { compensateLatency: false },
      camera: { kind: "fixed" },
    });
    expect(holdsFor.meanSpeed).toBeCloseTo(28.77, 1);
    expect(holdsFor.sender.threshold).toBeUndefined();
    expect(holdsFor.varies).toContain("sender.threshold");
  });

  test("give every listed table in each format", async () => {
    const { tables } = await server.admin.get(`${study.path}/tables?stage=simulated`);
    expect(tables.map(({ name }) => name)).toEqual(expect.arrayContaining(["accuracy-savings", "exclusions"]));
    for (const { name } of tables) {
      expect(await server.admin.get(`${study.path}/tables/${name}.tex?stage=simulated`)).toMatch(
        /& simulated (& curved )?\\\\/,
      );
    }
    const workbook = await server.admin.call("GET", `${study.path}/tables/accuracy-scores.xlsx?stage=simulated`);
    expect(workbook.bytes.subarray(0, 2).toString()).toBe("PK");
  });

  test.each([
    ["results?stage=real", 400],
    ["results?version=9", 404],
    ["results?question=before_games", 400],
    ["results?question=before_games&answer=Always", 400],
    ["results?split=constructor", 400],
    ["lookup.json?scale=speed", 400],
    ["tables/sessions.pdf", 404],
    ["tables/nothing.csv", 404],
    ["bundle.zip?freeText=perhaps", 400],
  ])("refuse %s", async (path, status) => {
    expect((await server.admin.call("GET", `${study.path}/${path}`)).status).toBe(status);
  });

  test.each([
    "results",
    "equivalence.csv",

    "lookup.json",
    "tables",
    "tables/sessions.csv",
    "bundle.zip",
  ])("keep %s from strangers", async (path) => {
    expect((await client(server.url).call("GET", `${study.path}/${path}`)).status).toBe(401);
  });
});

describe("choices", () => {
  const scales = [{ kind: "choice", id: "pick", name: "Pick", question: "Which?", labels: ["First", "Second"] }];
  const choosing = (method, levels) => shortProtocol({ method, scales, continuous: "off" }, levels);
  const pick = (side) => ({ ratings: { pick: side }, playback: PLAYBACK });
  const choicesFile = async (study) =>
    analyseText(await server.admin.get(`${study.path}/ratings.csv`), "--pairs", "--scale", "pick");

  test("pairs get Bradley-Terry scores, whichever side a condition was on", async () => {
    const study = await openStudy(server, { protocol: choosing("pair", [1, 2]) });
    // Six in eight prefer the lower threshold.
    for (const seed of seeds(8)) {
      await takeStudy(server, study, ({ stimulus }) => pick((stimulus === "spatial 1") === seed <= 6 ? 1 : 2));
    }
    const results = await server.admin.get(`${study.path}/results`);
    const [best, worst] = results.choices.pick.scores;
    expect(best).toMatchObject({ stimulus: "spatial 1", wins: 6, comparisons: 8 });
    expect(best.score - worst.score).toBeCloseTo(Math.log(3), 6);
    expect(results.scales).toEqual({});
    expect((await choicesFile(study)).scores).toEqual(results.choices.pick.scores);
  });

  test("detection gets the level that is picked out three times in four", async () => {
    const study = await openStudy(server, { protocol: choosing("detection", [1, 4]) });
    // Half are right at 1 and all at 4, so 75% lies at 2 on a logarithmic axis.
    for (const seed of seeds(8)) {
      await takeStudy(server, study, ({ level, side }) => pick(level === 4 || seed <= 4 ? side : 3 - side));
    }
    const { detected, detection } = (await server.admin.get(`${study.path}/results`)).choices.pick;
    expect(detected.map(({ share }) => share)).toEqual([0.5, 1]);
    expect(detection[0].threshold.level).toBeCloseTo(2, 9);
    expect((await choicesFile(study)).detection).toEqual(detection);
  });
});

describe("without an answer", () => {
  test("a draft has empty results and no data set", async () => {
    const { id } = await server.admin.post("/studies", { title: "Draft", slug: "a-draft", preset: "thresholds" });
    const { scales, versions } = await server.admin.get(`/studies/${id}/results`);
    expect(scales.accuracy.notes).toEqual(["There are no ratings yet."]);
    expect(versions).toEqual([]);
    expect(await server.admin.csv(`/studies/${id}/equivalence.csv`)).toEqual([]);
    expect((await server.admin.call("GET", `/studies/${id}/bundle.zip`)).status).toBe(409);
  });

  test.each([
    ["unanimous ratings", () => answer(5)],
    ["ratings that rise", (trial) => answer(8 - onScale(trueRating(trial)))],
  ])("%s give no level, and say why", async (_, rate) => {
    const study = await openStudy(server, { protocol: twoFamilies() });
    for (const _seed of seeds(6)) await takeStudy(server, study, rate);
    const { equivalence, families } = (await server.admin.get(`${study.path}/results`)).scales.accuracy;
    const rows = equivalence.flatMap((table) => table.rows);
    expect(new Set(rows.map(({ equivalent, low, high, reason }) => [equivalent, low, high, reason].join()))).toEqual(
      new Set([",,,flat-curve"]),
    );
    expect(families[0].warnings[0]).toMatch(/do not fall/);
  });
});
