import jStat from "jstat";
import { sum, tQuantile } from "@/lib/maths/summary";
import { SIGNIFICANCE_LEVEL } from "./types";

/** A paired test has one sample, of each person's difference. Welch's has two. The size need not be whole. */
export interface Sample {
  size: number;
  sd: number;
}

const STEPS = 200;
/** In standard deviations of the estimated standard error. */
const REACH = 8;

const below = (z: number): number => jStat.normal.cdf(z, 0, 1);

/** Averages a chance over the standard errors that a study may estimate. `reach` is how far its interval then extends. */
function overEstimatedErrors(
  samples: readonly Sample[],
  tail: number,
  chance: (se: number, reach: number) => number,
): number {
  if (samples.some(({ size }) => size < 2)) return 0;
  const variance = sum(samples.map(({ size, sd }) => sd ** 2 / size));
  const df = variance ** 2 / sum(samples.map(({ size, sd }) => (sd ** 2 / size) ** 2 / (size - 1)));
  const [se, critical] = [Math.sqrt(variance), tQuantile(1 - tail, df)];
  const [least, most] = [Math.max(0, 1 - REACH / Math.sqrt(2 * df)), 1 + REACH / Math.sqrt(2 * df)];
  let [total, weights] = [0, 0];
  for (let step = 0.5; step < STEPS; step++) {
    // The estimated error over the true one follows the chi distribution.
    const ratio = least + ((most - least) * step) / STEPS;
    const weight = Math.exp((df - 1) * Math.log(ratio) - (df * (ratio ** 2 - 1)) / 2);
    total += weight * chance(se, critical * ratio * se);
    weights += weight;
  }
  return total / weights;
}

/** The chance that a two-sided t test finds a true difference of this size. */
export function differencePower(samples: readonly Sample[], difference: number): number {
  return overEstimatedErrors(
    samples,
    SIGNIFICANCE_LEVEL / 2,
    (se, reach) => below((difference - reach) / se) + below((-difference - reach) / se),
  );
}

/** The chance that two one-sided tests show equivalence, where there is truly no difference. */
export function equivalencePower(samples: readonly Sample[], margin: number): number {
  return overEstimatedErrors(samples, SIGNIFICANCE_LEVEL, (se, reach) =>
    Math.max(0, 2 * below((margin - reach) / se) - 1),
  );
}
