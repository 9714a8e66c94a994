import { type Interval, NO_INTERVAL, percentileInterval } from "@/lib/maths/bootstrap";
import { positionOf, readOff } from "@/lib/maths/curve";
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
  const levelIn = ({ axis, resampled }: FamilyFit, resample: number): number => {
    const curve = resampled[resample];
    return curve ? axis.level(positionOf(curve, rating)) : Number.NaN;
  };
  const ratios = Float64Array.from(
    first.resampled,
    (_, resample) => levelIn(second, resample) / levelIn(first, resample),
  );
  const { low, high, interval } = percentileInterval(ratios, Math.min(first.participants, second.participants));
  // A ratio of 0 stands for a threshold beyond the tested range.
  return {
    ...names,
    ratio: level / divisor,
    ...(low === 0 ? { low: null, high, interval: "open" } : { low, high, interval }),
  };
}
