import { itemAt } from "@/lib/arrays";
import { mean, sumOfSquares, tQuantile } from "@/lib/maths/summary";

/** From each end. Someone who guesses has a threshold at the top of any ladder, and must not drag the panel's there. */
export const TRIMMED_SHARE = 0.2;

export const trimmedFrom = (count: number): number => Math.floor(TRIMMED_SHARE * count);

/** Of ascending values, with half the width of Tukey and McLaughlin's 95% interval, which needs two to be left. */
export function trimmedMean(sorted: readonly number[]): { centre: number; halfWidth: number } {
  const cut = trimmedFrom(sorted.length);
  const left = sorted.slice(cut, sorted.length - cut);
  const [least, most] = [itemAt(left, 0), itemAt(left, left.length - 1)];
  const winsorised = sorted.map((value) => Math.min(most, Math.max(least, value)));
  const error = Math.sqrt(sumOfSquares(winsorised) / (left.length * (left.length - 1)));
  return { centre: mean(left), halfWidth: tQuantile(0.975, left.length - 1) * error };
}

/** Of ascending values, between the two that are nearest. */
export function panelQuantile(sorted: readonly number[], share: number): number {
  const place = share * (sorted.length - 1);
  const [below, above] = [itemAt(sorted, Math.floor(place)), itemAt(sorted, Math.ceil(place))];
  return below + (above - below) * (place % 1);
}
