import jStat from "jstat";

/** Over participants' means. `ci95` is the half-width of the interval. */
export interface Score {
  n: number;
  mos: number;
  sd: number | null;
  ci95: number | null;
}

export interface Share {
  share: number;
  low: number | null;
  high: number | null;
}

export type Numbers = readonly number[] | Float64Array;

/** Integer ratings can land exactly on a boundary. */
export const TOLERANCE = 1e-9;

export function sum(values: Numbers): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] ?? 0;
  return total;
}

export function mean(values: Numbers): number {
  return sum(values) / values.length;
}

/** The sum of squared distances from the mean. */
export function sumOfSquares(values: Numbers): number {
  const centre = mean(values);
  let total = 0;
  for (let index = 0; index < values.length; index++) {
    const deviation = (values[index] ?? 0) - centre;
    total += deviation * deviation;
  }
  return total;
}

export function median(values: Numbers): number {
  const sorted = Float64Array.from(values).sort();
  return mean(sorted.subarray((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

export function finiteOrNull(value: number | undefined): number | null {
  return value !== undefined && Number.isFinite(value) ? value : null;
}

export function tQuantile(probability: number, degreesOfFreedom: number): number {
  return jStat.studentt.inv(probability, degreesOfFreedom);
}

/** Of one value or more. */
export function score(values: Numbers): Score {
  const n = values.length;
  if (n < 2) return { n, mos: mean(values), sd: null, ci95: null };
  const sd = Math.sqrt(sumOfSquares(values) / (n - 1));
  return { n, mos: mean(values), sd, ci95: (tQuantile(0.975, n - 1) * sd) / Math.sqrt(n) };
}

export const Z_95 = jStat.normal.inv(0.975, 0, 1);

/** The mean of participants' shares, with Wilson's interval, which keeps a width at 0 and at 1. */
export function meanShare(shares: Numbers): Share {
  const n = shares.length;
  const share = mean(shares);
  if (n < 2) return { share, low: null, high: null };
  const extra = Z_95 ** 2 / n;
  const centre = (share + extra / 2) / (1 + extra);
  const half = (Z_95 * Math.sqrt((share * (1 - share) + extra / 4) / n)) / (1 + extra);
  return { share, low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}

/** By code unit, so that no result depends on the machine's locale. */
export function compareText(first: string, second: string): number {
  return first < second ? -1 : first > second ? 1 : 0;
}
