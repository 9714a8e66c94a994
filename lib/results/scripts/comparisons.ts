import type { ScriptComparison, ScriptLevels } from "./outline";

// Both languages have helpers of these names, and call them alike.

/** The helper that compares two sides, and what it works on, as the first two arguments of `every_pair`. */
export const basis = (inModel: boolean): string[] =>
  inModel ? ["compare_means", "model"] : ["compare_people", "answers"];

/** Writes the call that makes a comparison, given how the language writes a side. */
export function comparisonWriter(side: (levels: ScriptLevels) => string): (comparison: ScriptComparison) => string {
  return ({ first, second, inModel }) => {
    const [helper, on] = basis(inModel);
    return `${helper}(${on}, ${side(first)}, ${side(second)})`;
  };
}
