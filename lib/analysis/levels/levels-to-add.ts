import { itemAt } from "@/lib/arrays";
import { bentPositions } from "@/lib/maths/bend";
import type { Interval } from "@/lib/maths/bootstrap";
import { type LevelAxis, positionOf, valueAt } from "@/lib/maths/curve";
import type { FamilyFit } from "@/lib/maths/equivalence";

/** Of an interval's width. */
const MOST_BEND_SHARE = 0.25;
/** Of the curve's whole change. A gap that holds more could hide a cliff, which no neighbour would show. */
const MOST_CHANGE_SHARE = 0.5;
/** Of a gap. A wider interval needs more participants before it needs more levels. */
const NARROW_SHARE = 0.5;
/** Of a gap: how far from its middle a round number may be. */
const ROUNDING_SHARE = 0.15;

function roundMiddle(axis: LevelAxis, from: number, to: number): number {
  const middle = (from + to) / 2;
  const level = axis.level(middle);
  const rounded = Array.from({ length: 15 }, (_, digits) => Number(level.toPrecision(digits + 1)));
  return rounded.find((each) => Math.abs(axis.position(each) - middle) <= ROUNDING_SHARE * (to - from)) ?? level;
}

/** The middle of each gap between tested levels that is too wide for a rating that was read in it. */
export function levelsToAdd(
  { levels, axis, curve }: FamilyFit,
  readings: readonly (Interval & { rating: number })[],
): number[] {
  const tested = levels.map(axis.position);
  const change = (from: number, to: number) => Math.abs(valueAt(curve, to) - valueAt(curve, from));
  const wholeChange = change(Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY);
  const proposed = readings.flatMap(({ rating, low, high }) => {
    const position = positionOf(curve, rating);
    const next = tested.findIndex((each) => each > position + 1e-9);
    if (low === null || high === null || next < 1) return [];
    const [from, to] = [itemAt(tested, next - 1), itemAt(tested, next)];
    // The rating is that of a level that was tested.
    if (position < from + 1e-9) return [];
    const width = axis.position(high) - axis.position(low);
    const [first, last] = bentPositions(curve, rating);
    const mayHideCliff = change(from, to) > MOST_CHANGE_SHARE * wholeChange && width < NARROW_SHARE * (to - from);
    return mayHideCliff || last - first > MOST_BEND_SHARE * width ? roundMiddle(axis, from, to) : [];
  });
  return [...new Set(proposed)].sort((first, second) => first - second);
}
