import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAnalyseFlags } from "@/cli/analyse-options";
import { readAndAnalyse } from "@/lib/analysis/analyse-file";

const read = (name, flags = {}) =>
  readAndAnalyse(
    readFileSync(new URL(`../../../shared/inputs/${name}.csv`, import.meta.url)),
    name,
    parseAnalyseFlags(flags),
  );
const near = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, expect.closeTo(value, 2)]));
const byStimulus = (rows, key) => Object.fromEntries(rows.map((row) => [row.stimulus, row[key]]));
const SURVEY = { Q1: 4.5, Q2: 3, Q3: 1.5 };

test.each([
  [
    "second-factor",
    { column: ["stimulus=stimulus+screen"] },
    3,
    12,
    { "highrate monitor": 2.667, "lowrate monitor": 1.333, "highrate handset": 4.667, "lowrate handset": 3.333 },
  ],
  ["headerless-matrix", { layout: "stimulus-rows" }, 5, 29, { 1: 4.4, 2: 4, 3: 2, 4: 1.4, 5: 3, 6: 3.6 }],
  ["survey-three-headers", { column: ["participant=ResponseId"] }, 4, 12, SURVEY],
  ["survey-three-headers", { layout: "participant-rows" }, 4, 12, SURVEY],
  ["survey-three-headers", {}, 4, 12, SURVEY],
  ["slot-pairs", {}, 4, 8, { "good.wav": 4.5, "bad.wav": 1.5 }],
  ["none-for-missing", {}, 3, 4, { a: 3, b: 4 }],
  ["numbered-labels", {}, 3, 6, { "clip A": 2, "clip B": 4 }],
  ["header-again", {}, 2, 4, { a: 4.5, b: 1.5 }],
  ["one-rater", {}, 1, 4, { a: 5, b: 2.5 }],
  ["runner-names", {}, 2, 4, { a: 70, b: 20 }],
  ["age-column", {}, 3, 6, { "Q1[SQ001]": 4, "Q1[SQ002]": 2 }],
])("%s with %j", async (name, flags, participants, ratings, means) => {
  const { results } = await read(name, flags);
  expect(Object.fromEntries(Object.entries(results.stimuli).map(([stimulus, { mos }]) => [stimulus, mos]))).toEqual(
    near(means),
  );
  expect(Object.keys(results.participants)).toHaveLength(participants);
  expect(results.counts.used).toBe(ratings);
});

test("the second factor and the column of ages are named", async () => {
  expect((await read("second-factor")).file.doubts).toEqual([
    expect.stringMatching(/^"screen".*--column stimulus=stimulus\+screen/),
  ]);
  expect((await read("age-column")).file.warnings).toContainEqual(expect.stringMatching(/^Skipped.*"Q9AGE"/));
});

test("the second factor can be tested as one, as the advice says", async () => {
  const { file, results } = await read("second-factor", { within: "stimulus,screen" });
  expect(results.anova).toMatchObject([{ effect: "stimulus", F: expect.closeTo(16) }]);
  // Everybody rates the handset exactly 2 higher.
  expect(results.notes).toContainEqual(expect.stringMatching(/effect of screen.*error term is 0/));
  expect(file.doubts).toEqual([]);
});

const COMPOSITE = { "blur 1": 3, "blur 4": 1, "noise 4": 2 };

test.each([
  [
    "pairs-coded",
    { column: ["first=condition_A", "second=condition_B", "chosen=is_A_selected"] },
    6,
    { soft: 4, mid: 3, hard: 2 },
  ],
  ["pairs-coded", {}, 6, { soft: 4, mid: 3, hard: 2 }],
  ["pairs-composite", { column: ["first=type1+level1", "second=type2+level2"] }, 4, COMPOSITE],
  ["pairs-composite", {}, 4, COMPOSITE],
  ["pairs-numbered", {}, 8, { 1: 6, 2: 2 }],
  ["pairs-numbered", { choiceCodes: "1,2" }, 8, { 1: 1, 2: 7 }],
])("%s with %j", async (name, flags, comparisons, wins) => {
  const { scores } = (await read(name, { ...flags, pairs: true })).results;
  expect(byStimulus(scores, "wins")).toEqual(wins);
  expect(scores.map((score) => score.comparisons)).toEqual(scores.map(() => comparisons));
});

test("pairs-groups is scored within each scene", async () => {
  const { scores } = (await read("pairs-groups", { pairs: true })).results;
  expect(byStimulus(scores, "score")).toEqual(near({ hill1: 0.549, hill2: -0.549, lake1: 0, lake2: 0 }));
});

test("detection-correct is 75% right at level 2", async () => {
  const { detection } = (await read("detection-correct", { pairs: true })).results;
  expect(detection.map(({ threshold }) => threshold.level)).toEqual([expect.closeTo(2)]);
});
