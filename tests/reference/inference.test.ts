import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, test } from "vitest";
import { infer } from "@/lib/analysis/inference/infer";
import { winAndLoss } from "@/lib/analysis/inference/observations";
import { simulatedAnswers, simulatedPairs } from "@/lib/analysis/inference/testing/designs";

// Needs Debian's r-cran-afex, r-cran-emmeans and r-cran-ordinal. GHOSTLAP_R_DESIGNS adds that many random designs.

const TOLERANCE = 1e-3;
/** As in inference.R. */
const MARGIN = 0.8;

const EXAMPLES = {
  wine: { from: ["ordinal", "wine", "judge", "rating"], within: ["temp", "contact"], interactions: false },
  "wine-crossed": { from: ["ordinal", "wine", "judge", "rating"], within: ["temp", "contact"], means: false },
  "md_12.1": { from: ["afex", "md_12.1", "id", "rt"], within: ["angle", "noise"], mixed: false },
  "obk.long": {
    from: ["afex", "obk.long", "id", "value"],
    within: ["phase", "hour"],
    between: ["treatment", "gender"],
    mixed: false,
  },
};

const DESIGNS = {
  "two-within": { within: { a: 3, b: 2 }, sizes: [14], slopes: 0.6 },
  "unequal-groups": { within: { a: 3 }, between: { g: 3 }, sizes: [5, 9, 13], points: 5 },
  "missing-and-repeated": { within: { a: 4 }, between: { g: 2 }, sizes: [11, 7], repeats: 2, missing: 0.2 },
  "five-factors": { within: { a: 3, b: 2, c: 2 }, between: { g: 2, h: 3 }, sizes: [3, 5, 4, 6, 2, 7], mixed: false },
  "between-only": { between: { g: 2, h: 2 }, sizes: [4, 9, 6, 7], repeats: 3 },
  "very-different-people": { within: { a: 2 }, sizes: [20], bias: 4, repeats: 2, points: 4 },
  "slider-without-ties": { within: { a: 3 }, between: { g: 2 }, sizes: [8, 11], slider: true, mixed: false },
  "large-panel": { within: { a: 2 }, between: { g: 2 }, sizes: [55, 60], slider: true, mixed: false, effects: 0.2 },
  choices: { within: { a: 3 }, between: { g: 2 }, sizes: [9, 12], points: 2, repeats: 4, means: false },
  ...Object.fromEntries(
    Array.from({ length: Number(process.env.GHOSTLAP_R_DESIGNS ?? 0) }, (_, at) => [
      `random-${at}`,
      {
        within: { a: 2 + (at % 3) },
        between: { g: 2 },
        sizes: [8 + (at % 7), 14 - (at % 5)],
        bias: 1 + (at % 4) / 2,
        repeats: 2,
        missing: 0.1,
      },
    ]),
  ),
  ...Object.fromEntries(
    Object.entries({
      pairs: { within: { a: 2, b: 2 }, between: { g: 2 }, sizes: [9, 13], repeats: 2, missing: 0.2 },
      "pairs-main-effects": { within: { a: 3, b: 2 }, sizes: [14], interactions: false },
    }).map(([name, design]) => [name, { ...design, pairs: true, choices: true, means: false }]),
  ),
};

const CASES = [
  ...Object.entries(EXAMPLES).map(([name, example]) => ({ name, ...example })),
  ...Object.entries(DESIGNS).map(([name, design], seed) => ({
    ...design,
    name,
    design: { ...design, seed },
    within: Object.keys(design.within ?? {}),
    between: Object.keys(design.between ?? {}),
  })),
].map((own) => ({ between: [], means: true, mixed: true, interactions: true, choices: own.points === 2, ...own }));

const folder = mkdtempSync(join(tmpdir(), "ghostlap-r-"));
afterAll(() => rmSync(folder, { recursive: true }));

const inR = (value) =>
  Array.isArray(value)
    ? `c(${value.map(inR)})`
    : typeof value === "boolean"
      ? String(value).toUpperCase()
      : `"${value}"`;
const call = (name, ...values) => `${name}(${values.map(inR)})`;

let linesOfR = [];
beforeAll(async () => {
  const calls = CASES.flatMap(({ name, from, design, within, between, means, mixed, interactions, choices }) => {
    const check = call("check", name, within, between, means, mixed, interactions, choices);
    if (from) return [call("example", name, ...from), check];
    const answers = design.pairs
      ? simulatedPairs(design).filter(({ shownBefore }) => shownBefore)
      : simulatedAnswers(design);
    const rows = answers.map(({ participant, value, factors, shownBefore = {} }, row) => ({
      participant,
      value: design.slider ? value + Math.sin(row ** 2) : value,
      ...factors,
      ...Object.fromEntries(Object.entries(shownBefore).map(([factor, level]) => [`second.${factor}`, level])),
    }));
    writeFileSync(join(folder, `${name}.csv`), `${Papa.unparse(rows)}\r\n`);
    return check;
  });
  writeFileSync(join(folder, "cases.R"), calls.join("\n"));
  const { stdout } = await promisify(execFile)("Rscript", [join(import.meta.dirname, "inference.R"), folder]);
  linesOfR = stdout.split("\n").map((line) => line.split("\t"));
}, 300_000);

function ourResult({ name, pairs: isOfPairs, within, between, means, mixed, interactions, choices }) {
  const { data } = Papa.parse(readFileSync(join(folder, `${name}.csv`), "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const factors = [...between, ...within];
  // As R's make.names, which afex applies to levels.
  const levelsOf = (row, prefix = "") =>
    Object.fromEntries(factors.map((factor) => [factor, row[prefix + factor].replace(/^\d/, "X$&")]));
  const answers = data.flatMap((row) => {
    const own = { participant: row.participant, value: Number(row.value), factors: levelsOf(row) };
    return isOfPairs ? winAndLoss(own, levelsOf(row, "second."), true) : own;
  });
  const pairs = factors.flatMap((factor) => {
    const sides = [...new Set(answers.map((answer) => answer.factors[factor]))]
      .sort()
      .map((level) => ({ [factor]: level }));
    return sides.flatMap((first, index) => sides.slice(index + 1).map((second) => ({ first, second, margin: MARGIN })));
  });
  const tests = [...(means ? ["anova", "means", "ranks"] : []), ...(mixed ? ["mixed-model"] : [])];
  const options = { within, between, interactions, tests, ...(means && { pairwise: factors, equivalences: pairs }) };
  return infer(answers, options, choices ? "choice" : "rating");
}

/** Under the names that inference.R prints. */
function figuresOf({ anova, marginalMeans, contrasts, equivalenceTests, rankTests, ordinal, logistic }) {
  const model = ordinal ?? logistic;
  const named = (rows = [], nameOf, keys) =>
    rows.flatMap((row) =>
      keys.split(" ").flatMap((key) => (row[key] === null ? [] : [[`${nameOf(row)} ${key}`, row[key]]])),
    );
  const coefficients = model?.coefficients.map((row) => ({ ...row, logLow: Math.log(row.low) }));
  return new Map([
    ...named(anova, ({ effect }) => `anova ${effect}`, "df1 df2 F p epsilon pCorrected generalisedEta2 partialEta2"),
    ...marginalMeans.flatMap(({ effect, means }) =>
      named(means, ({ levels }) => `mean ${effect} ${levels.join(" ")}`, "mean se df low high"),
    ),
    ...named(contrasts, ({ index }) => `contrast ${index}`, "difference se df low high t p pHolm"),
    ...named(equivalenceTests, ({ index }) => `equivalence ${index}`, "low high p"),
    ...named(rankTests, ({ contrast, effect }) => `ranks ${contrast ?? effect}`, "statistic p pHolm"),
    ...named(model ? [model] : [], () => "model", "logLikelihood participantSd"),
    ...named(model?.cutPoints, ({ cut }) => `cut ${cut}`, "estimate se"),
    ...named(coefficients, ({ term }) => `coefficient ${term.replaceAll("=", "")}`, "estimate se z p logLow"),
    ...named(model?.tests, ({ effect }) => `ratio ${effect}`, "chiSquare df p"),
  ]);
}

test.each(CASES)("every figure of $name agrees with R", (own) => {
  const result = ourResult(own);
  expect(result.untested).toEqual([]);
  const ours = figuresOf(result);
  const theirs = new Map(linesOfR.filter(([name]) => name === own.name).map(([, key, value]) => [key, Number(value)]));
  expect(theirs.size).toBeGreaterThan(20);
  expect([...ours.keys()].sort()).toEqual([...theirs.keys()].sort());
  const gaps = [...theirs].map(([figure, r]) => ({
    figure,
    r,
    ours: ours.get(figure),
    gap: Math.abs(ours.get(figure) - r),
  }));
  expect(gaps.filter(({ gap }) => !(gap < TOLERANCE))).toEqual([]);
});
