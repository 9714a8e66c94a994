import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import * as library from "@/lib/analysis";
import { analyse } from "@/lib/analysis/analyse";
import { simulatedStudy } from "@/lib/analysis/testing/studies";
import { tableAsCsv } from "@/lib/tables/write-table";
import { analyseCommand } from "./analyse";

const folder = mkdtempSync(join(tmpdir(), "ghostlap-analyse-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function run(rows, flags, columns = Object.keys(rows[0])) {
  const path = join(folder, "ratings.csv");
  writeFileSync(path, tableAsCsv({ columns, rows: rows.map((row) => columns.map((column) => row[column])) }));
  const [out, error] = ["log", "error"].map((stream) => vi.spyOn(console, stream).mockReset().mockReturnValue());
  await analyseCommand(path, flags);
  return { out: out.mock.calls.join("\n"), error: error.mock.calls.join("\n") };
}

const study = simulatedStudy({ participants: 12 });
const exported = study.map(({ rating, ...row }) => ({
  ...row,
  smoothness: 8 - rating,
  accuracy: rating,
  version: 1,
  stage: "simulated",
  packetsPerSecond: row.level && 1 / row.level,
  meanError: row.level,
}));

test("our own export gives the library's very numbers, thresholds included", async () => {
  const { out } = await run(exported.toReversed(), { json: true, seed: "7" });
  // It names no method of intervals.
  const expected = analyse(study, { seed: 7, intervals: "straight" });
  expect(expected.families[0].threshold.level).toBeGreaterThan(6);
  expect(JSON.parse(out)).toMatchObject({ ...expected, source: { stage: "simulated" } });
});

test("another file has thresholds only once its range is given", async () => {
  const unknown = await run(study, { json: true });
  expect(JSON.parse(unknown.out).families[0].threshold).toBeNull();
  expect(unknown.error).toContain("--range");
  const { out } = await run(study, { json: true, range: "1..7" });
  expect(JSON.parse(out).families).toEqual(analyse(study).families);
  const straight = await run(study, { range: "1..7", intervals: "straight" });
  expect(straight.out).toContain("as exact (the “straight” method)");
});

test("--scale picks the column, and --direction can name a family", async () => {
  const { out } = await run(exported, { json: true, scale: "smoothness", direction: ["rising", "spatial=falling"] });
  const [spatial, timeSpace] = JSON.parse(out).families;
  expect(spatial.threshold.reason).toBe("flat-curve");
  expect(timeSpace.threshold.level).toBeCloseTo(analyse(study).families[1].threshold.level);
});

test("printed and saved tables say that they are simulated", async () => {
  const { out } = await run(exported, { tables: join(folder, "tables") });
  expect(out).toMatch(/^264 simulated ratings by 12 participants\n.*Equivalent levels.*saved at equal quality/s);
  expect(readFileSync(join(folder, "tables/equivalence.csv"), "utf8")).toMatch(
    /note,stage,intervalMethod\r\nspatial,6,.*,simulated,straight\r\n/,
  );
});

test("an export with no trials yet says so", async () => {
  expect((await run([], {}, Object.keys(exported[0]))).out).toContain("There are no ratings yet.");
});

test("--pairs gives Bradley-Terry scores", async () => {
  const rows = [..."aaab"].map((chosen, participant) => ({ participant, first: "a", second: "b", chosen }));
  expect(JSON.parse((await run(rows, { json: true, pairs: true })).out).scores[0].score).toBeCloseTo(Math.log(3) / 2);
});

test.each([
  [{ seed: "1.5" }, /^--seed/],
  [{ range: "5..1" }, /^--range: the lower end/],
  [{ range: "1..5" }, /line \d+, column "rating": 7 is outside/],
  [{ direction: ["up"] }, /^--direction.*falling/],
  [{ direction: ["nope=rising"] }, /no family nope/],
  [{ excludeFlagged: "slow" }, /^--exclude-flagged.*bt500/],
  [{ benchmark: "nope" }, /no stimulus nope/],
  [{ scale: "nope" }, /no column is named "nope"/],
])("%j is refused", (flags, message) => expect(run(study, flags)).rejects.toThrow(message));

test("the library gives the command's JSON, for rows and for a file, with a scale and without", async () => {
  const rows = study.map(({ participant, stimulus, rating, family, level }) => ({
    participant,
    stimulus,
    rating,
    family,
    level,
  }));
  const cases = [
    [{}, {}],
    [
      { range: "1..7", seed: "5", differences: true },
      { scale: { min: 1, max: 7 }, seed: 5, differences: true },
    ],
  ];
  for (const [flags, options] of cases) {
    const printed = JSON.parse((await run(rows, { json: true, ...flags })).out);
    expect(printed.equivalence).toHaveLength(2);
    expect(library.analyse(rows, options)).toEqual(printed);
    expect(await library.analyseFile(readFileSync(join(folder, "ratings.csv")), "ratings.csv", options)).toEqual(
      printed,
    );
  }
});

test("the library names the row and the key that a script got wrong", () => {
  const row = { participant: 7, stimulus: "a", rating: 3 };
  expect(Object.keys(library.analyse([row]).participants)).toEqual(["7"]);
  expect(() => library.analyse([row, { participant: "p", clip: "a", rating: 3 }])).toThrow(
    "ratings[1].stimulus: expected a name",
  );
  expect(() => library.analyse([{ ...row, rating: "3" }])).toThrow("ratings[0].rating: expected a number");
});
