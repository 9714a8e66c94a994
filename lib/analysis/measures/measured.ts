import type { Analysis, ConditionMeasures, StimulusResult } from "../types";

export type MeasuredStimulus = StimulusResult & { stimulus: string; value: number };

/** The rated stimuli that have a measure, with its value. Announced benchmarks enter nothing. */
export function measuredStimuli(
  analysis: Pick<Analysis, "stimuli">,
  conditions: readonly ConditionMeasures[],
  measure: string,
): MeasuredStimulus[] {
  const values = new Map(conditions.map(({ stimulus, measures }) => [stimulus, measures[measure]]));
  return Object.entries(analysis.stimuli).flatMap(([stimulus, result]) => {
    const value = values.get(stimulus);
    return result.announced || value === undefined || !Number.isFinite(value) ? [] : [{ ...result, stimulus, value }];
  });
}
