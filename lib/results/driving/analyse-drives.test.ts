import { expect, test } from "vitest";
import { analyse } from "@/lib/analysis/analyse";
import { analyseOutcome } from "./analyse-drives";

const LEVELS = [1, 2, 4, 8];
const rowsOf = (family, valueAt, people = 8) =>
  Array.from({ length: people }, (_, person) =>
    LEVELS.map((level) => ({
      participant: `p${person}`,
      stimulus: `${family} ${level}`,
      family,
      level,
      rating: valueAt(Math.log2(level), person),
    })),
  ).flat();
const options = { directions: { late: "falling" } };

test.each([
  ["higher", 1],
  ["lower", -1],
])("where worse is %s, people drive worse at the level that adds half their standard deviation", (worse, sign) => {
  // People stand 1 apart, so their standard deviation is √6. Each doubling adds 1.
  const rows = rowsOf("late", (doublings, person) => 20 + person + sign * doublings);
  const { worseBy, worsening, families } = analyseOutcome({ worse }, rows, options);
  expect(worseBy).toBeCloseTo(Math.sqrt(6) / 2, 9);
  expect(worsening[0].threshold.level).toBeCloseTo(2 ** (Math.sqrt(6) / 2), 9);
  expect(families[0].levels.map(({ mos }) => mos)).toEqual([0, 1, 2, 3].map((doublings) => 23.5 + sign * doublings));
});

test("a measure that stays the same is worse at no level, and one that nobody differs on has no threshold", () => {
  const steady = analyseOutcome(
    { worse: "higher" },
    rowsOf("late", (_, person) => person),
    options,
  );
  expect(steady.worsening[0].threshold).toMatchObject({ level: null, side: "below" });
  const none = analyseOutcome(
    { worse: "higher" },
    rowsOf("late", () => 0),
    options,
  );
  expect([none.worseBy, none.worsening[0].threshold]).toEqual([null, null]);
});

test("a driver who minds one doubling sooner has half the threshold, however people differ", () => {
  const watched = rowsOf("watched", (doublings, person) => 5.5 + person / 10 - doublings);
  const driven = rowsOf("driven", (doublings, person) => 4.5 + person / 10 - doublings);
  const { thresholdRatios } = analyse([...watched, ...driven], {
    scale: { min: 1, max: 7 },
    thresholdPairs: [["watched", "driven"]],
  });
  const half = expect.closeTo(0.5, 6);
  expect(thresholdRatios).toMatchObject([{ ratio: half, low: half, high: half }]);
});
