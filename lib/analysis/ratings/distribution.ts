import type { RatingScale } from "../scale";
import type { Distribution } from "../types";
import type { Dataset } from "./dataset";

const MOST_POINTS = 11;
/** For a slider, or any other scale that has too many points to tell apart. */
const EQUAL_PARTS = 5;

export function distributionOf({ rating, stimulus, stimuli }: Dataset, scale: RatingScale | null): Distribution {
  if (rating.length === 0) return { classes: [], stimuli: [] };
  let [min, max, isWhole] = [scale?.min ?? Infinity, scale?.max ?? -Infinity, true];
  for (let row = 0; row < rating.length; row++) {
    const value = rating[row] ?? 0;
    if (value < min) min = value;
    if (value > max) max = value;
    if (value % 1 !== 0) isWhole = false;
  }
  const byPoint = min === max || (isWhole && [min, max].every(Number.isInteger) && max - min < MOST_POINTS);
  const edge = (part: number) => Number((min + ((max - min) * part) / EQUAL_PARTS).toPrecision(12));
  const classes = Array.from({ length: byPoint ? max - min + 1 : EQUAL_PARTS }, (_, at) =>
    byPoint ? { from: min + at, to: min + at } : { from: edge(at), to: edge(at + 1) },
  );
  const counts = new Int32Array(stimuli.length * classes.length);
  for (let row = 0; row < rating.length; row++) {
    const value = rating[row] ?? 0;
    let at = byPoint ? value - min : classes.length - 1;
    while (at > 0 && value < (classes[at]?.from ?? 0)) at--;
    const cell = (stimulus.of[row] ?? 0) * classes.length + at;
    counts[cell] = (counts[cell] ?? 0) + 1;
  }
  const countsOf = (index: number) => [...counts.subarray(index * classes.length, (index + 1) * classes.length)];
  return { classes, stimuli: stimuli.map((name, index) => ({ stimulus: name, counts: countsOf(index) })) };
}
