import { positionsUnder } from "@/lib/maths/bend";
import { type Interval, NO_INTERVAL, percentileInterval } from "@/lib/maths/bootstrap";
import { readOff } from "@/lib/maths/curve";
import type { FamilyFit } from "@/lib/maths/equivalence";

/** The second family's threshold over the first's. Null unless both have one, on levels above 0. */
export interface ThresholdRatio extends Interval {
  first: string;
  second: string;
  ratio: number | null;
}

/** Both curves of a resample come from the same people, so the interval is a paired one where they saw both. */
export function thresholdRatio(first: FamilyFit, second: FamilyFit, rating: number): ThresholdRatio {
  const names = { first: first.family, second: second.family };
  const [divisor, level] = [first, second].map(({ curve, axis }) =>
    axis.kind === "log" ? readOff(curve, axis, rating).level : null,
  );
  if (!divisor || !level) return { ...names, ratio: null, ...NO_INTERVAL };
  const positionsIn = ({ intervals, resampled }: FamilyFit, resample: number): [first: number, last: number] => {
    const curve = resampled[resample];
    return curve ? positionsUnder(intervals, curve, rating) : [Number.NaN, Number.NaN];
  };
  // Positions are logarithms here, so a ratio is a difference.
  const lows = new Float64Array(first.resampled.length);
  const highs = lows.slice();
  for (const resample of lows.keys()) {
    const [under, over] = [positionsIn(first, resample), positionsIn(second, resample)];
    lows[resample] = over[0] - under[1];
    highs[resample] = over[1] - under[0];
  }
  const { low, high, interval } = percentileInterval(lows, Math.min(first.participants, second.participants), highs);
  const ratioAt = (end: number | null) => (end === null ? null : Math.exp(end));
  return { ...names, ratio: level / divisor, low: ratioAt(low), high: ratioAt(high), interval };
}
