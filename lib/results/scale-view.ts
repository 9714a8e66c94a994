import type { ConditionMeasures } from "@/lib/analysis/types";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { Scale } from "@/lib/protocol/scales";
import type { FamilyFacts, ScaleResults, StudyResults } from "./types";

/** What every results view knows of its scale, whether that came from a study or from a file. */
export interface RatedScale {
  /** Starts the names of saved files. */
  id: string;
  name: string;
  /** A file gives at most their names and units. */
  families: readonly (Pick<FamilyFacts, "name" | "unit"> & Partial<FamilyFacts>)[];
}

/** Enough to draw means, curves and lookup tables, which a measure of driving has too. */
export interface CurveView extends RatedScale {
  results: Pick<ScaleResults, "stimuli" | "families" | "equivalence" | "method">;
}

export interface ScaleView extends RatedScale {
  results: ScaleResults;
  errorEquivalence: readonly EquivalenceTable[];
  conditions: readonly ConditionMeasures[];
}

/** Whether there is anything to set the ratings against. Measures of error say nothing of a judgement such as who won. */
export function hasMeasures({ ratios, prediction, method }: ScaleResults): boolean {
  return !method.scale?.bipolar && (ratios.length > 0 || prediction.some(({ points }) => points.length > 0));
}

export function unitOf({ families }: Pick<RatedScale, "families">, family: string): string {
  return families.find(({ name }) => name === family)?.unit ?? "";
}

export function ratedScaleOf({ families }: StudyResults, { id, name }: Scale): RatedScale {
  return { id, name, families };
}

/** Undefined for a choice, which is no scale. */
export function scaleViewOf(results: StudyResults, scale: Scale): ScaleView | undefined {
  const { errorEquivalence, conditions, scales } = results;
  const own = scales[scale.id];
  return own && { ...ratedScaleOf(results, scale), results: own, errorEquivalence, conditions };
}

export interface FamilyPair {
  from: string;
  to: string;
}

export function tableFor(tables: readonly EquivalenceTable[], { from, to }: FamilyPair): EquivalenceTable | undefined {
  return tables.find((table) => table.from === from && table.to === to);
}
