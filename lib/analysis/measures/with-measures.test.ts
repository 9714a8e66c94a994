import { expect, test } from "vitest";
import { analyse } from "../analyse";
import { familyRatings } from "../testing/studies";
import { predictRatings } from "./prediction";
import { compareWithMeasures } from "./with-measures";

const exactly = (rating) => Array(8).fill(rating);
const around = (rating) => [-1, -1, 0, 0, 0, 0, 1, 1].map((offset) => rating + offset);
const analysis = analyse(familyRatings({ a: { 1: around(6), 2: around(4) }, b: { 1: exactly(6), 16: exactly(2) } }), {
  intervals: "straight",
});
const conditions = [
  ["a 1", 8, 1],
  ["a 2", 4, 2],
  ["b 1", 4, 1],
  ["b 16", 1, 5],
].map(([stimulus, packetsPerSecond, meanError]) => ({ stimulus, measures: { packetsPerSecond, meanError } }));
const results = compareWithMeasures(analysis, conditions);

test("the cheapest setting is the cheapest whose lower bound reaches the target", () => {
  expect(results.bandwidth).toMatchObject({ targetRating: 4, cheapest: { stimulus: "b 1" }, note: null });
  expect(compareWithMeasures(analysis, conditions, 2).bandwidth.cheapest.stimulus).toBe("b 16");
  expect(compareWithMeasures(analysis, conditions, 6.5).bandwidth).toMatchObject({
    cheapest: null,
    note: expect.stringContaining("at or above 6.5"),
  });
  const few = analyse(familyRatings({ a: { 1: [7, 7] } }));
  expect(compareWithMeasures(few, conditions).bandwidth.note).toContain("at least 6 participants");
});

test("the saving at equal quality follows the equivalent level and its interval", () => {
  const [atEdge, inside] = results.bandwidth.savings;
  const row = analysis.equivalence[0].rows[1];
  // Family b sends 4 / sqrt(level) packets a second.
  expect(inside.equivalentPacketsPerSecond).toBeCloseTo(2);
  expect(inside.saving).toBeCloseTo(0.5);
  expect(inside.low).toBeCloseTo(1 - 1 / Math.sqrt(row.low));
  expect(inside.high).toBeCloseTo(1 - 1 / Math.sqrt(row.high));
  expect(atEdge).toMatchObject({ low: null, high: expect.any(Number), interval: "open" });
  expect(compareWithMeasures(analysis, conditions.slice(1)).bandwidth.savings).toEqual([]);
});

test("the ratio of perceptual to error-based equivalents has an interval", () => {
  const row = analysis.equivalence[0].rows[1];
  expect(results.ratios[1]).toMatchObject({
    errorBased: expect.closeTo(2),
    ratio: expect.closeTo(2),
    low: expect.closeTo(row.low / 2),
    differs: true,
  });
  expect(results.ratios[0].differs).toBe(false);
  expect(results.ratios[3]).toMatchObject({ ratio: null, differs: null });
});

test("prediction is cross-validated: a true measure has skill 1, and a useless one less than none", () => {
  const rated = analyse(familyRatings({ a: { 1: [6], 2: [5], 4: [4], 8: [3] } }));
  const measured = [1, 2, 4, 8].map((level, index) => ({
    stimulus: `a ${level}`,
    measures: { level, noise: [0, 1, 1, 0][index], same: 2 },
  }));
  const [best, useless, constant] = predictRatings(rated, measured, ["same", "noise", "level"]);
  expect(best).toMatchObject({ measure: "level", skill: expect.closeTo(1), rmse: expect.closeTo(0) });
  expect(useless.points.map(({ predicted }) => predicted)).toEqual([3, 4, 5, 6].map((value) => expect.closeTo(value)));
  expect(useless.skill).toBeCloseTo(-1.25);
  expect(constant).toMatchObject({ rmse: null, note: "The measure is the same in every condition." });
});
