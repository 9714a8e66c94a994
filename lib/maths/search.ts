import { itemAt } from "@/lib/arrays";

/** The index of the interval between two rising marks that holds `value`; the nearest one if none does. */
export function intervalOf(marks: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = marks.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (itemAt(marks, middle) <= value) low = middle;
    else high = middle;
  }
  return low;
}
