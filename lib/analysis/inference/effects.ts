import type { Matrix } from "@/lib/maths/matrix";
import { namesOfFactors } from "./design";
import type { ModelFactor } from "./types";

/** One factor for a main effect, several for an interaction, and none for the grand mean. */
export type Effect = readonly ModelFactor[];

/** The grand mean, the main effects and then the interactions, in R's order. */
export function effectsOf(factors: readonly ModelFactor[]): Effect[] {
  const effects: Effect[] = [[]];
  for (const factor of factors) effects.push(...effects.map((effect) => [...effect, factor]));
  return effects.sort((one, other) => one.length - other.length);
}

export function effectName(effect: Effect): string {
  return namesOfFactors(effect).join(":");
}

/** Helmert's contrasts at unit length: each level against those before it. */
function contrastsAmong(levels: number): number[][] {
  return Array.from({ length: levels - 1 }, (_, row) => {
    const length = Math.sqrt((row + 1) * (row + 2));
    return Array.from({ length: levels }, (_, level) => (level <= row ? -1 : level === row + 1 ? level : 0) / length);
  });
}

/**
 * Orthonormal weights over the cells of `factors`, a row for each of the effect's degrees of freedom. They sum to zero
 * over each of its factors, which makes a test of them one of type III.
 */
export function effectWeights(factors: readonly ModelFactor[], effect: Effect): Matrix {
  let rows = [[1]];
  for (const factor of factors) {
    const { length } = factor.levels;
    const own = effect.includes(factor) ? contrastsAmong(length) : [factor.levels.map(() => 1 / Math.sqrt(length))];
    rows = rows.flatMap((row) => own.map((weights) => row.flatMap((outer) => weights.map((inner) => outer * inner))));
  }
  return rows.map((row) => Float64Array.from(row));
}
