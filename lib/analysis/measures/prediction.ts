import { axisFor } from "@/lib/maths/curve";
import { mean, sum, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import type { Analysis, ConditionMeasures } from "../types";
import { measuredStimuli } from "./measured";

export const PREDICTING_MEASURES = ["meanError", "maxError", "jumps", "maxJump", "rmsJerk"];
const FEWEST_CONDITIONS = 4;

export interface Prediction {
  measure: string;
  /** Each rating, and what a line through the other conditions predicts for it. */
  points: { stimulus: string; value: number; rating: number; predicted: number }[];
  /** In points of the scale. */
  rmse: number | null;
  /** The share of squared error removed, against predicting the others' mean. At or below 0, the measure is no help. */
  skill: number | null;
  /** Why there is no answer. */
  note: string | null;
}

function lineAt(inputs: readonly number[], ratings: readonly number[], input: number): number {
  const centre = mean(inputs);
  const spread = sumOfSquares(inputs);
  const product = sum(inputs.map((value, index) => (value - centre) * (ratings[index] ?? 0)));
  return mean(ratings) + (spread > TOLERANCE ? (product / spread) * (input - centre) : 0);
}

function crossValidate(analysis: Analysis, conditions: readonly ConditionMeasures[], measure: string): Prediction {
  const measured = measuredStimuli(analysis, conditions, measure);
  const values = measured.map(({ value }) => value);
  const inputs = values.map(axisFor(values).position);
  const ratings = measured.map(({ mos }) => mos);
  const none = (note: string) => ({ measure, points: [], rmse: null, skill: null, note });
  const count = measured.length;
  if (count < FEWEST_CONDITIONS) return none(`It needs ${FEWEST_CONDITIONS} rated conditions, and has ${count}.`);
  if (sumOfSquares(inputs) < TOLERANCE) return none("The measure is the same in every condition.");
  if (sumOfSquares(ratings) < TOLERANCE) return none("Every condition has the same rating.");

  const points = measured.map(({ stimulus, value, mos }, index) => {
    const predicted = lineAt(inputs.toSpliced(index, 1), ratings.toSpliced(index, 1), inputs[index] ?? 0);
    return { stimulus, value, rating: mos, predicted };
  });
  const squares = sum(points.map(({ rating, predicted }) => (rating - predicted) ** 2));
  const squaresWithoutMeasure = sumOfSquares(ratings) * (count / (count - 1)) ** 2;
  return { measure, points, rmse: Math.sqrt(squares / count), skill: 1 - squares / squaresWithoutMeasure, note: null };
}

/**
 * How well each measure predicts conditions' mean ratings, leaving out one condition at a time; the best first.
 * The model is a straight line in the measure's logarithm, or in the measure itself if it is ever 0 or less.
 */
export function predictRatings(
  analysis: Analysis,
  conditions: readonly ConditionMeasures[],
  measures: readonly string[] = PREDICTING_MEASURES,
): Prediction[] {
  return measures
    .map((measure) => crossValidate(analysis, conditions, measure))
    .sort((first, second) => (first.rmse ?? Number.MAX_VALUE) - (second.rmse ?? Number.MAX_VALUE));
}
