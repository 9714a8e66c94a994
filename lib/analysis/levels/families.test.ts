import fc from "fast-check";
import { expect, test } from "vitest";
import { drawCounts, percentileInterval } from "@/lib/maths/bootstrap";
import { fitCurve, positionOf, valueAt } from "@/lib/maths/curve";
import { errorEquivalence } from "@/lib/maths/error-equivalence";
import { randomStream } from "@/lib/maths/random";
import { analyse } from "../analyse";
import { coverage } from "../testing/coverage";
import { familyRatings, simulatedStudy, TRUTHS, trueEquivalent } from "../testing/studies";

const around = (rating) => [-1, -1, 0, 0, 0, 0, 1, 1].map((offset) => rating + offset);

test("levels that break the direction pool into one point at their weighted centre", () => {
  expect(fitCurve([0, 1, 2, 3], [6, 3, 5, 2], [1, 3, 1, 1], "falling")).toMatchObject({
    positions: [0, 1.25, 3],
    values: [6, 3.5, 2],
  });
});

test("any fitted curve is strictly monotone, and reading it one way undoes reading it the other", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 }), (means) => {
      const curve = fitCurve([...means.keys()], means, Array(means.length).fill(1), "falling");
      for (const [index, position] of curve.positions.slice(1).entries()) {
        expect(curve.values[index + 1]).toBeLessThan(curve.values[index]);
        expect(positionOf(curve, valueAt(curve, position - 0.25))).toBeCloseTo(position - 0.25);
      }
    }),
    { seed: 1 },
  );
});

test("levels are read off on a logarithmic axis, and never extrapolated", () => {
  const { equivalence, families } = analyse(
    familyRatings({ a: { 1: around(6), 2: around(4), 3: around(2) }, b: { 1: around(5), 100: around(3) } }),
    { intervals: "straight" },
  );
  const [low, middle, high] = equivalence[0].rows;
  expect(low).toMatchObject({ equivalent: null, reason: "below-range", label: "Very Good", interval: "open" });
  expect(middle.equivalent).toBeCloseTo(10);
  expect(high).toMatchObject({ equivalent: null, reason: "above-range" });
  // Each participant is offset alike in both families, so resampling them together leaves no doubt.
  expect(middle.high - middle.low).toBeCloseTo(0);
  const { threshold, curve } = families[1];
  expect(threshold.level).toBeCloseTo(10);
  expect(threshold.low).toBeLessThan(5);
  expect(threshold.high).toBeGreaterThan(20);
  for (const { level, rating } of curve) expect(rating).toBeCloseTo(5 - Math.log10(level));
});

test("a family with a level of 0 is linear, and each family has its own direction", () => {
  const ratings = familyRatings({ lag: { 0: [6], 100: [2] }, rate: { 1: [2], 4: [6] } });
  const { families } = analyse(ratings, { directions: { rate: "rising" } });
  expect(families.map(({ axis, threshold }) => [axis, threshold.level])).toEqual([
    ["linear", 50],
    ["log", 2],
  ]);
});

test("a family that is best in mid-range, or does not fall, is warned of", () => {
  const hump = { 1: around(3), 2: around(6), 3: around(2) };
  const { families } = analyse(familyRatings({ hump, up: { 1: around(3), 2: around(5) } }));
  expect(families[0].warnings).toEqual([expect.stringContaining("clearly rise from level 1 to 2")]);
  expect(families[1].warnings[0]).toContain("do not fall");
  expect(analyse(simulatedStudy({ participants: 24 })).families.flatMap(({ warnings }) => warnings)).toEqual([]);
});

test("sixty simulated raters give back the true equivalents, and the seed moves only the intervals", () => {
  const study = simulatedStudy({ participants: 60 });
  const [{ rows }] = analyse(study).equivalence;
  for (const { level, equivalent, interval } of rows) {
    expect(Math.abs(equivalent / trueEquivalent("spatial", level) - 1)).toBeLessThan(0.15);
    expect(interval).toBe("closed");
  }
  const [reseeded] = analyse(study, { seed: 2 }).equivalence[0].rows;
  expect(reseeded.equivalent).toBe(rows[0].equivalent);
  expect(reseeded.low).not.toBe(rows[0].low);
});

test("intervals hold the truth about 95% of the time", () => {
  const { held } = coverage({ studies: 100, participants: 10, truth: TRUTHS.smooth }, "curved");
  expect(held).toBeGreaterThan(0.93);
  expect(held).toBeLessThan(0.98);
});

test.each([30, 150, 200])("a level that %i of 200 rated has the interval of their mean", (raters) => {
  const spread = Array.from({ length: raters }, (_, person) => (person % 2 ? 1.5 : 2.5));
  const [{ threshold }] = analyse(familyRatings({ a: { 0: Array(200).fill(6), 1: spread } }), {
    intervals: "straight",
  }).families;
  // The threshold is 2 / (6 - mean), whose slope at a mean of 2 is 1/8.
  const expected = (2 * 1.96 * 0.5) / Math.sqrt(raters) / 8;
  expect((threshold.high - threshold.low) / expected).toBeCloseTo(1, 0.7);
});

test("the tails are cut wider for few participants, and resamples beyond the range leave an end open", () => {
  const ranks = () => Float64Array.from({ length: 2000 }, (_, rank) => rank);
  expect(percentileInterval(ranks(), 5).interval).toBe("none");
  expect(percentileInterval(ranks(), 10)).toEqual({ low: 17, high: 1982, interval: "closed" });
  expect(percentileInterval(ranks().fill(Infinity, 1980), 10)).toEqual({ low: 17, high: null, interval: "open" });
  expect(percentileInterval(ranks().fill(Number.NaN, 1990), 10)).toMatchObject({ low: 7, high: 1982 });
});

test("an interval's ends are those that sorting would give, whatever ties, infinities and gaps there are", () => {
  const value = fc.oneof(fc.integer({ min: 0, max: 30 }), fc.double({ min: -9, max: 9, noNaN: true }));
  const odd = fc.array(fc.constantFrom(Number.NaN, Infinity, -Infinity), { maxLength: 9 });
  fc.assert(
    fc.property(fc.array(value, { minLength: 200, maxLength: 200 }), odd, (usual, unusual) => {
      const values = Float64Array.from([...unusual, ...usual].slice(0, 200), (each) => each + 0);
      const [sorted, unknown] = [values.toSorted(), unusual.filter(Number.isNaN).length];
      // With this many participants, 2.5% of 199 are cut.
      const ends = [sorted[4 - unknown], sorted[195]].map((end) => (Number.isFinite(end) ? end : null));
      const { low, high } = percentileInterval(values, 10_000);
      expect([low, high]).toEqual(ends);
    }),
    { seed: 1 },
  );
});

test.each([1, 7, 20_000])("%i items are drawn evenly and independently", (size) => {
  const random = randomStream(1, "draws");
  const counts = new Int32Array(size);
  const rounds = Math.ceil(100_000 / size);
  let missed = 0;
  for (let round = 0; round < rounds; round++) {
    drawCounts(counts, random);
    missed += counts.filter((count) => count === 0).length;
  }
  expect(counts.reduce((total, count) => total + count)).toBe(size);
  expect(missed / (rounds * size)).toBeCloseTo((1 - 1 / size) ** size, 2);
});

test("a rotated pool of clips is resampled too, which widens the interval", () => {
  const pooled = simulatedStudy({ participants: 48 }).map((row) => {
    const clip = Number(row.participant.slice(1)) % 6;
    const effect = ((clip + row.stimulus.length + Math.round(row.level)) % 3) - 1;
    return { ...row, clip: `${clip}`, rating: row.rating + effect };
  });
  const thresholdOf = (options) => analyse(pooled, { scale: { min: 0, max: 8 }, ...options }).families[1].threshold;
  const width = ({ low, high }) => high - low;
  expect(width(thresholdOf({}))).toBeGreaterThan(1.5 * width(thresholdOf({ resampleClips: false })));
  expect(analyse(simulatedStudy({ participants: 8 }).slice(5)).method.resampleClips).toBe(false);
});

test("the error-based table is the same read-off, rising", () => {
  const conditions = [
    ["b", 100, 4],
    ["b", 1, 2],
    ["a", 6, 3],
    ["a", 9, 5],
  ].map(([family, level, meanError]) => ({ family, level, meanError }));
  const [{ from, rows }] = errorEquivalence(conditions);
  expect(from).toBe("a");
  expect(rows[0]).toMatchObject({ level: 6, rating: 3, equivalent: expect.closeTo(10), interval: "none" });
  expect(rows[1]).toMatchObject({ equivalent: null, reason: "above-range" });
});
