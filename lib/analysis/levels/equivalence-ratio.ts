import type { Interval } from "@/lib/maths/bootstrap";
import { NO_INTERVAL } from "@/lib/maths/bootstrap";
import type { EquivalenceTable } from "@/lib/maths/equivalence";

/** The interval is that of `ratio`. The error-based equivalent is taken as exact. */
export interface EquivalenceRatio extends Interval {
  from: string;
  to: string;
  level: number;
  perceptual: number | null;
  errorBased: number | null;
  /** Perceptual over error-based: 1 where the two tables agree. */
  ratio: number | null;
  /** Whether the interval leaves out 1. Null without one. */
  differs: boolean | null;
}

export function equivalenceRatios(
  perceptual: readonly EquivalenceTable[],
  errorBased: readonly EquivalenceTable[],
): EquivalenceRatio[] {
  return perceptual.flatMap(({ from, to, rows }) => {
    const errorRows = errorBased.find((table) => table.from === from && table.to === to)?.rows;
    if (!errorRows) return [];
    return rows.map((row): EquivalenceRatio => {
      const divisor = errorRows.find(({ level }) => level === row.level)?.equivalent ?? null;
      const both = { from, to, level: row.level, perceptual: row.equivalent, errorBased: divisor };
      if (divisor === null || divisor <= 0) return { ...both, ratio: null, ...NO_INTERVAL, differs: null };
      const divide = (level: number | null) => (level === null ? null : level / divisor);
      const low = divide(row.low);
      const high = divide(row.high);
      const differs = row.interval === "none" ? null : (low ?? 1) > 1 || (high ?? 1) < 1;
      return { ...both, ratio: divide(row.equivalent), low, high, interval: row.interval, differs };
    });
  });
}
