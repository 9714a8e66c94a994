import { groupBy } from "@/lib/arrays";
import { axisFor, fitCurve } from "./curve";
import type { EquivalenceTable } from "./equivalence";
import { equivalenceTables } from "./equivalence";
import { compareText, mean } from "./summary";

export interface ConditionError {
  family: string;
  level: number;
  meanError: number;
}

/** Levels of equal mean error. A row's `rating` is that error, and there are no intervals: nobody was asked. */
export function errorEquivalence(conditions: readonly ConditionError[]): EquivalenceTable[] {
  const sorted = conditions.toSorted(
    (first, second) =>
      compareText(first.family, second.family) || first.level - second.level || first.meanError - second.meanError,
  );
  const fits = [...groupBy(sorted, ({ family }) => family)].map(([family, members]) => {
    const byLevel = groupBy(members, ({ level }) => level);
    const levels = [...byLevel.keys()];
    const errors = [...byLevel.values()].map((same) => mean(same.map(({ meanError }) => meanError)));
    const axis = axisFor(levels);
    const weights = levels.map(() => 1);
    const curve = fitCurve(levels.map(axis.position), errors, weights, "rising");
    return { family, levels, axis, curve, resampled: [], participants: 0 };
  });
  return equivalenceTables(fits);
}
