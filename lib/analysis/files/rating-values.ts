import { cached } from "@/lib/tables/cached";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import type { RatingScale } from "../scale";
import { advice } from "./advice";
import { isNoAnswer, labelledNumber } from "./answer-cells";
import { isScaleWord, type Place } from "./scale-words";
import type { Remarks } from "./table/remarks";

export interface ValueOptions {
  /** A rating outside it is an error, and its labels are understood as ratings. */
  scale?: RatingScale;
  /** What the file writes for no answer, such as "-1" or "99". */
  missing?: readonly string[];
}

/** What surveys and statistics packages usually write for no answer. */
export const MISSING_CODES = new Set([
  -9999, -999, -99, -98, -88, -77, -66, -9, -8, -7, -1, 77, 88, 97, 98, 99, 999, 9999,
]);

/** Whether a value is too far from the other ratings to be one. A slider has many a 99, and a comparison many a −1. */
function standsApart(code: number, { min, max }: { min: number; max: number }): boolean {
  if (code < 0) return min >= 0 && (code < -1 || min >= 1 || max >= 4);
  return code < 10 ? max <= 7 && min >= 0 : max <= (code < 100 ? 11 : 100);
}

/** Gives a number, a word, or null for no rating, and remembers where each first appeared. */
export function ratingReader(
  { grid, remarks }: { grid: Grid; remarks: Remarks },
  { scale, missing = [] }: ValueOptions,
) {
  const words = new Map<string, Place>();
  const extremes = {
    lowest: { value: Infinity, line: 0, column: 0 },
    highest: { value: -Infinity, line: 0, column: 0 },
  };
  const codes = new Map<number, number>();
  const others = { min: Infinity, max: -Infinity };
  const missingNumbers = missing.filter(Boolean).map(Number);
  let hasLabels = false;

  const read = cached((cell, line, column) => {
    const isLabel = scale?.labels !== undefined && /\p{L}/u.test(cell) && isScaleWord(cell, scale);
    if (missing.includes(cell) || (!isLabel && isNoAnswer(cell))) return null;
    const labelled = isLabel ? null : labelledNumber(cell);
    if (labelled && isNoAnswer(labelled.label) && !/^none$/i.test(labelled.label)) return null;
    const value = grid.number(labelled?.number ?? cell, line, column);
    if (value === null) {
      if (!words.has(cell)) words.set(cell, { line, column });
      return cell;
    }
    if (missingNumbers.includes(value)) return null;
    if (labelled && !hasLabels) remarks.notes.add(`Answers such as ${quoted(cell)} were read by their numbers.`);
    hasLabels ||= labelled !== null;
    if (value < extremes.lowest.value) extremes.lowest = { value, line, column };
    if (value > extremes.highest.value) extremes.highest = { value, line, column };
    if (MISSING_CODES.has(value) || value === 9) codes.set(value, codes.get(value) ?? line);
    else Object.assign(others, { min: Math.min(others.min, value), max: Math.max(others.max, value) });
    return value;
  });
  return {
    read,
    words,
    outside: ({ min, max }: RatingScale) =>
      extremes.lowest.value < min ? extremes.lowest : extremes.highest.value > max ? extremes.highest : null,
    /** For a file whose scale is not known. */
    questionCodes(): void {
      const odd = [...codes].filter(([code]) => others.min <= others.max && standsApart(code, others));
      if (odd.length === 0) return;
      const places = odd.map(([code, line]) => `${code} (first on line ${remarks.lineText(line)})`).join(" and ");
      const fix = advice("--missing", [...missing, ...odd.map(([code]) => code)].join());
      remarks.doubts.add(
        `The means include ${places}, though the other ratings run from ${others.min} to ${others.max}. If that stands for no answer, say so ${fix}.`,
      );
    },
  };
}

export type RatingValues = ReturnType<typeof ratingReader>;
