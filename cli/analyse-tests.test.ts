import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import * as library from "@/lib/analysis";
import { infer } from "@/lib/analysis/inference/infer";
import { simulatedAnswers, simulatedPairs } from "@/lib/analysis/inference/testing/designs";
import { tableAsCsv } from "@/lib/tables/write-table";
import { analyseCommand } from "./analyse";

const folder = mkdtempSync(join(tmpdir(), "ghostlap-tests-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function run(rows, flags) {
  const [path, columns] = [join(folder, "answers.csv"), [...new Set(rows.flatMap(Object.keys))]];
  writeFileSync(path, tableAsCsv({ columns, rows: rows.map((row) => columns.map((column) => row[column] ?? null)) }));
  const [out] = ["log", "error"].map((stream) => vi.spyOn(console, stream).mockReset().mockReturnValue());
  await analyseCommand(path, flags);
  const printed = out.mock.calls.join("\n");
  return flags.json ? JSON.parse(printed) : printed;
}

const answers = simulatedAnswers({ within: { a: 3, b: 2 }, between: { g: 2 }, sizes: [7, 10] });
const rows = answers.map(({ participant, factors, value }) => ({ participant, ...factors, rating: value }));
const model = { within: ["a", "b"], between: ["g"] };
const flags = { within: "a,b", between: "g" };

test("a file with no stimulus column gives the tests of its factors, as the library does", async () => {
  const expected = infer(answers, model);
  expect(expected.anova).toHaveLength(7);
  const printed = await run(rows.toReversed(), { ...flags, json: true });
  expect(printed).toMatchObject(expected);
  expect(Object.keys(printed.stimuli)).toContain("a1 b2");
  expect(library.analyse(rows, model)).toMatchObject({ ...expected, stimuli: printed.stimuli });
  expect(library.infer(answers, model)).toEqual(expected);
});

test("without a factor there are no tests", () => {
  expect(library.analyse(rows.map((row) => ({ ...row, stimulus: row.a })))).not.toHaveProperty("anova");
});

test("practice and excluded rows enter no test", async () => {
  const spoilt = [
    ...rows,
    ...rows.slice(0, 9).map((row) => ({ ...row, rating: 1, kind: "practice" })),
    ...rows.slice(0, 6).map((row) => ({ ...row, participant: "gone", excluded: "true" })),
  ];
  expect(await run(spoilt, { ...flags, json: true })).toMatchObject(infer(answers, model));
});

test("the tests are printed as tables and sentences, with who was left out, and are saved", async () => {
  const tables = join(folder, "tables");
  const comparisons = { contrast: ["a=a1 vs a=a2,a=a3"], equivalent: ["a1 b1 vs a1 b2"], margin: "0.5" };
  const printed = await run(rows.slice(1), { ...flags, ...comparisons, reference: ["a=a3"], tables });
  expect(printed).toMatch(/Analysis of variance\n[\s\S]*\nThe effect of a was (not )?significant, F\(/);
  expect(printed).toContain("a=a1:b=b2");
  expect(printed).toMatch(/a a1 (and|than for) a a2 and a3/);
  expect(printed).toContain("a1 b1 and a1 b2 are equivalent to within ±0.5");
  expect(printed).toContain("leave out 1 of 17 participants for a missing cell (p1-1)");
  for (const opening of ["For a a1 against a3", "The cut points between ratings", "The marginal mean rating was"])
    expect(printed).toContain(`\n${opening}`);
  expect(printed).toContain("no random slopes");
  expect(readdirSync(tables)).toEqual(expect.arrayContaining(["anova.csv", "ordinal-coefficients.csv"]));
});

test("an empty cell gets a sentence and no number", async () => {
  const holed = rows.filter(({ a, b }) => a !== "a2" || b !== "b1");
  expect(await run(holed, { within: "a,b" })).toContain("nobody answered a a2 with b b1");
  const untested = [{ cause: "empty-cell" }];
  expect(await run(holed, { within: "a,b", json: true })).toMatchObject({ anova: [], ordinal: null, untested });
});

test("a wide table is tested by its stimuli, and by a column of groups", async () => {
  const wide = Object.values(
    rows.reduce((people, { participant, g, a, b, rating }) => {
      people[participant] = { participant, g, ...people[participant], [`${a} ${b}`]: rating };
      return people;
    }, {}),
  );
  const named = answers.map((each) => ({
    ...each,
    factors: { g: each.factors.g, stimulus: `${each.factors.a} ${each.factors.b}` },
  }));
  const expected = infer(named, { within: ["stimulus"], between: ["g"] });
  expect(await run(wide, { within: "stimulus", between: "g", json: true })).toMatchObject(expected);
});

test("raters who are left out by their flags enter no test", async () => {
  const { participants, design } = await run(rows, { ...flags, excludeFlagged: true, json: true });
  const kept = Object.values(participants).filter(({ leftOut }) => !leftOut).length;
  expect(kept).toBeLessThan(17);
  expect(design.participants).toBe(kept);
});

test("a file of choices gets the logistic model", async () => {
  const choices = simulatedAnswers({ within: { a: 3 }, sizes: [12], points: 2, repeats: 3 });
  const pairs = choices.map(({ participant, factors, value }) => ({
    participant,
    first: "x",
    second: "y",
    chosen: value === 1 ? "x" : "y",
    ...factors,
  }));
  const { logistic } = infer(choices, { within: ["a"] }, "choice");
  expect(logistic.coefficients).toHaveLength(3);
  expect(await run(pairs, { pairs: true, within: "a", json: true })).toMatchObject({ logistic, anova: [] });
});

test("pairs that are tested by stimulus allow for the other stimulus", async () => {
  const both = simulatedPairs({ within: { stimulus: 3 }, sizes: [12], repeats: 2 });
  const pairs = both.flatMap(({ participant, value, factors, shownBefore }) => {
    const [first, second] = [factors.stimulus, shownBefore?.stimulus];
    return second ? { participant, first, second, chosen: value === 1 ? first : second } : [];
  });
  const { logistic } = infer(both, { within: ["stimulus"] });
  expect(logistic.sentence).toContain("Bradley-Terry");
  expect(await run(pairs, { pairs: true, within: "stimulus", json: true })).toMatchObject({
    logistic,
    anova: [{ df1: 2 }],
  });
});

test("a level that was always detected is said to have right answers", async () => {
  const trials = ["p", "q"].flatMap((participant) =>
    [
      [1, 0],
      [1, 1],
      [2, 1],
      [2, 1],
    ].map(([level, correct]) => ({ participant, family: "f", level, correct })),
  );
  expect(await run(trials, { pairs: true, within: "level" })).toContain("every answer for level 2 is right");
});

test.each([
  [{ equivalent: ["a1 vs a2"], margin: ["1", "2"] }, "--margin: expected one, or one for each"],
  [{ within: "a,c" }, 'no column is named "c"'],
  [{ within: "a,b,c,d" }, "--within: expected at most 3 factors"],
  [{ within: "a", between: "a" }, "named twice"],
  [{ within: "a", contrast: ["a=a1 vs a=a9"] }, 'the a "a9" (there are a1, a2, a3)'],
  [{ within: "a", contrast: ["a1"] }, 'two sides with " vs "'],
  [{ within: "a", reference: ["a=a9"] }, 'the a "a9"'],
  [{ within: "a", equivalent: ["a1 vs a2"] }, "--equivalent needs --margin"],
  [{ within: "a", equivalent: ["a1 vs a2"], margin: "0" }, "--margin: expected a number above 0"],
])("%j is refused", async (own, message) => {
  await expect(run(rows, own)).rejects.toThrow(message);
});

test("the library names a faulty answer", () => {
  const [first] = answers;
  expect(() => library.infer([first, { ...first, value: "3" }], model)).toThrow("answers[1].value");
  expect(() => library.infer([{ ...first, value: 2 }], model, "choice")).toThrow("expected 1, 0, or 0.5");
  expect(() => library.infer([{ participant: "p", value: 2 }], model)).toThrow("answers[0].factors");
  expect(() => library.analyse(rows, { within: ["a", "c"] })).toThrow("the factor c");
});
