import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { levelCode } from "./change-columns";
import { FEEDBACK_STATES, feedbackStateOf, spells } from "./continuous";
import { participantShares, pooledShares } from "./shares";
import { bestLag, feedbackOverTime } from "./timeline";

const record = (participant, ...changes) => ({
  participant,
  stimulus: "__proto__",
  seconds: 10,
  changes: changes.map(([t, level]) => ({ t, level })),
});

function sharesOfOne(records) {
  const lists = records.map(({ changes }) => changes.toSorted((first, second) => first.t - second.t));
  const columns = {
    starts: Int32Array.from([...lists, []], (_, at) => lists.slice(0, at).flat().length),
    times: Float64Array.from(lists.flat(), ({ t }) => t),
    levels: Float64Array.from(lists.flat(), ({ level }) => levelCode(level)),
  };
  return participantShares(
    columns,
    records.map(({ seconds }, number) => ({ number, seconds })),
  );
}

const sharesIn = (records) =>
  pooledShares("a condition", [...groupBy(records, ({ participant }) => participant).values()].map(sharesOfOne));

test("shares are averaged within each participant first, with and without the unanswered time", () => {
  const result = sharesIn([
    record("a", [0, "good"]),
    record("a", [0, "good"]),
    record("b", [2, "poor"], [4, "unanswered"], [8, "ok"]),
    record("c"),
  ]);
  expect(result).toMatchObject({ n: 3, answered: { n: 2, good: 0.5, ok: 0.25, poor: 0.25 }, sliderMean: null });
  expect(result.shares.good).toBeCloseTo(1 / 3);
  expect(result.shares.unanswered).toBeCloseTo(1.6 / 3);
  expect(sharesIn([record("c")]).answered).toBeNull();
});

test("a slider gives its time-weighted mean, and counts by thirds", () => {
  const { sliderMean, shares } = sharesIn([record("a", [2, 100], [4, 20])]);
  expect(sliderMean).toBeCloseTo(40);
  expect(shares).toEqual({ good: 0.2, ok: 0, poor: 0.6, unanswered: 0.2 });
});

test("shares add up to 1 and are those of the spells, even for changes out of order or outside the clip", () => {
  const change = fc.tuple(
    fc.double({ min: -2, max: 12, noNaN: true }),
    fc.constantFrom("poor", "ok", "unanswered", 90),
  );
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const records = [record("a", ...changes)];
      for (const state of FEEDBACK_STATES) {
        const own = spells(records[0]).filter(({ level }) => feedbackStateOf(level) === state);
        expect(sharesOfOne(records)[state]).toBeCloseTo(
          own.reduce((sum, { start, end }) => sum + end - start, 0) / 10,
          12,
        );
      }
      for (const { shares } of [sharesIn(records), ...feedbackOverTime(records, { stepSeconds: 1 })]) {
        expect(shares.good + shares.ok + shares.poor + shares.unanswered).toBeCloseTo(1);
      }
    }),
    { seed: 1 },
  );
});

test("the timeline moves feedback earlier by the lag", () => {
  const records = [record("a", [1, "good"], [5, "poor"]), record("a", [1, "good"]), record("b")];
  const points = feedbackOverTime(records, { lagSeconds: 2, stepSeconds: 1 });
  expect(points.map(({ poorOfAnswered }) => poorOfAnswered)).toEqual([0, 0, 0, 0.5, 0.5, 0.5, 0.5, 0.5]);
  expect(points[3]).toMatchObject({ t: 3, shares: { good: 0.25, poor: 0.25, unanswered: 0.5 } });
});

test("the best lag is the delay with which Poor follows the error", () => {
  const errors = Array.from({ length: 500 }, (_, step) => (step >= 150 && step < 250 ? 9 : 1));
  const best = bestLag([record("a", [0, "good"], [3.8, "poor"], [5.8, "good"])], errors, 0.02);
  expect(best).toEqual({ lagSeconds: 0.8, correlation: expect.closeTo(1) });
  expect(bestLag([record("a", [0, "good"])], errors, 0.02)).toBeNull();
});
