import fc from "fast-check";
import { expect, test } from "vitest";
import { bentPositions } from "@/lib/maths/bend";
import { fitCurve, positionOf } from "@/lib/maths/curve";
import { analyse } from "../analyse";
import { readAndAnalyse } from "../analyse-file";
import { detectionThresholds } from "../choices/detection";
import { coverage } from "../testing/coverage";
import { familyRatings, simulatedStudy, TRUTHS } from "../testing/studies";
import { levelsToAddNotes } from "../wording";

const curveOf = (positions, values, direction) =>
  fitCurve(
    positions,
    values,
    positions.map(() => 1),
    direction,
  );
const around = (rating) => Array.from({ length: 40 }, (_, person) => rating + (person % 2 ? 0.3 : -0.3));
const familyOf = (means, options = {}) => {
  const levels = Object.fromEntries(Object.entries(means).map(([level, mean]) => [level, around(mean)]));
  return analyse(familyRatings({ a: levels }), options).families[0];
};

test("a parabola is read between the straight line and its true place, and a straight line exactly", () => {
  expect(bentPositions(curveOf([1, 2, 4], [1, 4, 16], "rising"), 9)).toEqual(
    [2 + 5 / 6, 3].map((at) => expect.closeTo(at, 9)),
  );
  expect(bentPositions(curveOf([1, 2, 4], [-1, -4, -16], "falling"), -2.25)[1]).toBeCloseTo(1.5, 9);
  expect(bentPositions(curveOf([0, 1, 3, 4], [8, 6, 2, 0], "falling"), 5)).toEqual([1.5, 1.5]);
  expect(bentPositions(curveOf([0, 1], [0, 1], "rising"), 0.25)).toEqual(
    [1 - Math.sqrt(0.75), 0.5].map((at) => expect.closeTo(at, 9)),
  );
});

test("however a curve bends, the readings hold the straight one and stay between its two points", () => {
  const means = fc.array(fc.integer({ min: 10, max: 70 }), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(means, fc.integer({ min: 10, max: 70 }), (values, value) => {
      const curve = curveOf(
        values.map((_, at) => at ** 2),
        values.toSorted((a, b) => b - a),
        "falling",
      );
      const straight = positionOf(curve, value);
      const [first, last] = bentPositions(curve, value);
      if (!Number.isFinite(straight)) return void expect([first, last]).toEqual([straight, straight]);
      const [from, to] = [
        curve.positions.findLast((at) => at <= straight + 1e-9),
        curve.positions.find((at) => at >= straight - 1e-9),
      ];
      const inOrder = [from - 1e-6, first, straight, last, to + 1e-6];
      expect(inOrder.toSorted((a, b) => a - b)).toEqual(inOrder);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("curved intervals hold straight ones, and the estimates are the same", () => {
  const study = simulatedStudy({ participants: 24, truth: TRUTHS.cliff });
  const [curved, straight] = [{}, { intervals: "straight" }].map((options) => analyse(study, options));
  expect([curved.method.intervals, straight.method.intervals]).toEqual(["curved", "straight"]);
  for (const [at, { equivalent, low, high }] of straight.equivalence[0].rows.entries()) {
    const wider = curved.equivalence[0].rows[at];
    expect([wider.equivalent, wider.low <= low, wider.high >= high]).toEqual([equivalent, true, true]);
  }
  expect(() => analyse(study, { intervals: "linear" })).toThrow("intervals: expected curved or straight");
});

test("on a cliff, more participants do not make curved intervals miss the truth, as they do straight ones", () => {
  const plan = { studies: 20, participants: 100, truth: TRUTHS.cliff };
  expect(coverage(plan, "curved").held).toBeGreaterThan(0.93);
  expect(coverage(plan, "straight").held).toBeLessThan(0.88);
});

test("a round level is proposed where the curve bends or could hide a cliff, and nowhere else", () => {
  expect(familyOf({ 1: 6.5, 2: 5.5, 4: 4.5, 8: 3.5, 16: 2.5 }).levelsToAdd).toEqual([]);
  expect(familyOf({ 1: 6.5, 2: 5, 4: 4.5, 8: 3.5, 16: 1.5 }).levelsToAdd).toEqual([6]);
  const cliff = familyOf({ 0: 6, 100: 5.9, 200: 2.1, 300: 2 });
  expect(levelsToAddNotes([cliff])).toEqual([expect.stringMatching(/^a: .* add the level 150\.$/)]);
  expect(familyOf({ 0: 6, 100: 5.9, 150: 4, 200: 2.1, 300: 2 }).levelsToAdd).toEqual([]);
  expect(analyse(familyRatings({ a: { 1: [6], 100: [2] } })).families[0].levelsToAdd).toEqual([]);
});

test("detection thresholds follow the method too", () => {
  const trials = [1, 9].flatMap((level) =>
    Array.from({ length: 200 }, (_, at) => ({
      participant: `p${at}`,
      family: "a",
      level,
      correct: level > 1 || at < 100,
    })),
  );
  const [curved, straight] = ["curved", "straight"].map((intervals) => detectionThresholds(trials, { intervals })[0]);
  expect(curved.threshold.high).toBeGreaterThan(1.2 * straight.threshold.high);
});

test("an export has its study's method, which is straight if it names none, and any other file has the usual one", async () => {
  const methodOf = async (text, options) =>
    (await readAndAnalyse(Buffer.from(text), "ratings.csv", options)).results.method.intervals;
  const header = "participant,trial,kind,stimulus,family,level,accuracy,role,clip,version,stage,familyDirection";
  const row = "p,0,test,a 1,a,1,4,test,c,1,live,falling";
  expect(await methodOf(`${header}\n${row}\n`)).toBe("straight");
  expect(await methodOf(`${header}\n${row}\n`, { intervals: "curved" })).toBe("curved");
  expect(await methodOf(`${header},intervalMethod\n${row},curved\n`)).toBe("curved");
  expect(await methodOf("participant,stimulus,rating\np,a,4\n")).toBe("curved");
});
