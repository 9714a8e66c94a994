import type { EquivalenceTable } from "@/lib/maths/equivalence";
import { errorEquivalence } from "@/lib/maths/error-equivalence";
import { type EquivalenceRatio, equivalenceRatios } from "../levels/equivalence-ratio";
import type { Analysis, ConditionMeasures } from "../types";
import { type Bandwidth, bandwidth } from "./bandwidth";
import { measuredStimuli } from "./measured";
import { PREDICTING_MEASURES, type Prediction, predictRatings } from "./prediction";

export const MEASURES_USED = ["packetsPerSecond", "typicalMeanError", ...PREDICTING_MEASURES];

export interface MeasuredResults {
  errorEquivalence: EquivalenceTable[];
  ratios: EquivalenceRatio[];
  bandwidth: Bandwidth;
  prediction: Prediction[];
}

/** All that follows from setting an analysis beside the conditions' objective measures. */
export function compareWithMeasures(
  analysis: Analysis,
  conditions: readonly ConditionMeasures[],
  targetRating?: number,
): MeasuredResults {
  const families = new Set(analysis.families.map(({ family }) => family));
  // Our own export has each condition's error over many seeds, which is steadier than that of the few clips shown.
  const hasTypical = conditions.some(({ measures }) => "typicalMeanError" in measures);
  const errors = measuredStimuli(analysis, conditions, hasTypical ? "typicalMeanError" : "meanError").flatMap(
    ({ family, level, value }) =>
      family !== null && level !== null && families.has(family) ? [{ family, level, meanError: value }] : [],
  );
  const errorTables = errorEquivalence(errors);
  const present = PREDICTING_MEASURES.filter((name) => conditions.some(({ measures }) => name in measures));
  return {
    errorEquivalence: errorTables,
    ratios: equivalenceRatios(analysis.equivalence, errorTables),
    bandwidth: bandwidth(analysis, conditions, targetRating),
    prediction: predictRatings(analysis, conditions, present),
  };
}
