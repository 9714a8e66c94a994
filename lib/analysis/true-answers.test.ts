import { expect, test } from "vitest";
import { errorEquivalence } from "@/lib/maths/error-equivalence";
import { analyse } from "./analyse";
import { bandwidth } from "./measures/bandwidth";
import { analysisTables } from "./result-tables";
import { familyRatings } from "./testing/studies";

const around = (rating) => [0, 0, 0, 1, 0, 1, 0, 0].map((more) => rating + more);
const falling = { 1: around(6), 2: around(4), 3: around(2) };
const notes = (analysis) =>
  analysisTables(analysis)
    .find(({ name }) => name === "thresholds")
    .rows.map((row) => row.at(-2));

test("a family from which no level can be read gives no equivalent in either direction", () => {
  const ratings = familyRatings({ a: { 1: around(3), 2: around(4), 3: around(5) }, b: falling });
  for (const { rows } of analyse(ratings).equivalence)
    for (const row of rows) expect(row).toMatchObject({ equivalent: null, reason: "flat-curve", interval: "none" });
  expect(analyse(ratings, { directions: { a: "rising" } }).equivalence[0].rows[1].equivalent).toBeCloseTo(2);
});

test("a family of one level still has its equivalent", () => {
  expect(analyse(familyRatings({ a: { 9: around(4) }, b: falling })).equivalence[0].rows[0].equivalent).toBeCloseTo(2);
});

test("a family whose error falls has no level of equal error", () => {
  const errors = (family, means) => means.map((meanError, at) => ({ family, level: at + 1, meanError }));
  const [table] = errorEquivalence([...errors("a", [3, 2, 1]), ...errors("b", [1, 2, 3])]);
  expect(table.rows.map(({ equivalent }) => equivalent)).toEqual([null, null, null]);
});

test.each([
  [{ 1: around(6), 2: around(6) }, "above", "acceptable at every level tested"],
  [{ 1: around(1), 2: around(2) }, "below", "acceptable at no level tested"],
  [{ 1: around(3), 2: around(6) }, null, "the curve is flat"],
  [{ 1: around(6), 2: around(5) }, "above", "above the tested range"],
  [{ 1: around(2), 2: around(1) }, "below", "below the tested range"],
])("a curve that does not cross the middle says on which side its levels lie (%#)", (levels, side, note) => {
  const analysis = analyse(familyRatings({ a: levels }));
  expect(analysis.families[0].threshold).toMatchObject({ level: null, side });
  expect(notes(analysis)).toEqual([note]);
});

test("a scale with no better end has a balance point, but nothing acceptable or cheapest", () => {
  const ratings = familyRatings({ a: falling });
  const conditions = [...new Set(ratings.map(({ stimulus }) => stimulus))].map((stimulus) => ({
    stimulus,
    measures: { packetsPerSecond: 5 },
  }));
  expect(bandwidth(analyse(ratings), conditions).cheapest).not.toBeNull();
  const analysis = analyse(ratings, { scale: { min: 1, max: 7, bipolar: true } });
  expect(bandwidth(analysis, conditions, 3)).toMatchObject({ cheapest: null, savings: [], points: [] });
  expect(analysis.families[0].threshold.level).toBeGreaterThan(2);
  expect(
    analysisTables(analysis)
      .map(({ title }) => title)
      .join(),
  ).not.toMatch(/accept/i);
});
