import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { analyse } from "@/lib/analysis/analyse";
import { readRatings } from "@/lib/analysis/files/read-ratings";
import { tQuantile } from "@/lib/maths/summary";

const read = (name) => readFileSync(new URL(`../../../shared/ratings/${name}`, import.meta.url));
const expectedFrom = (name) => JSON.parse(read(name).toString());

async function analyseSet(set) {
  const { ratings } = await readRatings(read(`${set}.csv`), set);
  return analyse(ratings, { direction: "rising", scale: { min: 1, max: 5 } });
}

function expectNear(actual, expected) {
  if (expected === null) return expect(actual).toBeNull();
  expect(actual).toBeTypeOf("number");
  expect(Math.abs(actual - expected)).toBeLessThan(1e-4);
}

describe.each(["nflx-public", "nflx-public-noisy", "agh-tv-2017", "agh-ntia"])("%s", async (set) => {
  const expected = expectedFrom(`${set}.expected.json`);
  const analysis = await analyseSet(set);
  const flaggedBy = (rule) =>
    Object.keys(analysis.participants).filter((name) => analysis.participants[name].flags.includes(rule));

  test("scores, intervals and recovered scores", () => {
    expect(Object.keys(analysis.stimuli).sort()).toEqual(Object.keys(expected.stimuli).sort());
    for (const [name, wanted] of Object.entries(expected.stimuli)) {
      const result = analysis.stimuli[name];
      for (const key of ["n", "mos", "sd", "ci95"]) expectNear(result[key], (wanted.byParticipant ?? wanted)[key]);
      for (const key of ["recovered", "recoveredSe"]) expectNear(result[key], wanted[key]);
      expect(result.ratings).toBe(wanted.n);
    }
  });

  test("bias and inconsistency", () => {
    expect(Object.keys(analysis.participants).sort()).toEqual(Object.keys(expected.participants).sort());
    for (const [name, wanted] of Object.entries(expected.participants)) {
      for (const key of ["bias", "inconsistency"]) expectNear(analysis.participants[name][key], wanted[key]);
    }
  });

  test("screening lists", () => {
    expect(flaggedBy("bt500")).toEqual(expected.bt500RejectedStrict.toSorted());
    expect(flaggedBy("correlation")).toEqual(expected.pearsonRejected.toSorted());
    if (expected.randomRaters) expect(flaggedBy("inconsistency")).toEqual(expected.randomRaters);
  });

  test("agreement", () => {
    expectNear(analysis.agreement.krippendorffAlpha, expected.krippendorffAlphaOrdinal);
    expectNear(analysis.agreement.icc2k, expected.icc2k);
  });
});

test("equivalent levels", async () => {
  const { equivalence } = await analyseSet("nflx-public");
  for (const { source, target, rows } of expectedFrom("nflx-public.equivalence.json").tables) {
    const table = equivalence.find(({ from, to }) => from === source && to === target);
    expect(table.rows).toHaveLength(rows.length);
    for (const [index, wanted] of rows.entries()) {
      for (const key of ["level", "rating", "equivalent"]) expectNear(table.rows[index][key], wanted[key]);
    }
  }
});

test("t quantiles", () => {
  for (const [probability, degrees, wanted] of expectedFrom("quantiles.expected.json").t) {
    expectNear(tQuantile(probability, degrees), wanted);
  }
});
