import { itemAt } from "@/lib/arrays";
import { finiteOrNull, median } from "@/lib/maths/summary";

/** Half-widths over the simulated studies of one size. Null stands for an interval that is open or missing. */
export interface Width {
  participants: number;
  median: number | null;
  /** One study in five does better than this. */
  lucky: number | null;
  /** One study in five does worse than this. */
  unlucky: number | null;
}

export function summariseWidths(participants: number, widths: readonly number[]): Width {
  const sorted = Float64Array.from(widths).sort();
  const fifth = Math.round((sorted.length - 1) / 5);
  return {
    participants,
    median: finiteOrNull(median(sorted)),
    lucky: finiteOrNull(sorted[fifth]),
    unlucky: finiteOrNull(sorted[sorted.length - 1 - fifth]),
  };
}

/** The size from which on the width stays within `wanted`, or null if the largest that was tried is too small. */
export function participantsNeeded(
  sizes: readonly Width[],
  which: "median" | "unlucky",
  wanted: number,
): number | null {
  const lastShort = sizes.findLastIndex((size) => (size[which] ?? Infinity) > wanted);
  if (lastShort === sizes.length - 1) return null;
  const [before, after] = [sizes[lastShort], itemAt(sizes, lastShort + 1)];
  const [wide, narrow] = [before?.[which], after[which]];
  if (!before || !wide || !narrow) return after.participants;
  // Widths fall as a power of the size.
  const share = Math.log(wide / wanted) / Math.log(wide / narrow);
  return Math.min(
    after.participants,
    Math.ceil(before.participants * (after.participants / before.participants) ** share),
  );
}
