import { groupBy, itemAt } from "@/lib/arrays";
import { mean, tQuantile } from "@/lib/maths/summary";
import { covarianceOf, fitFormula, ratingBy } from "./formula";
import { heldOutPredictions } from "./held-out";
import { type InputSizes, MEAN_ERROR_INPUT, RATING_INPUTS, type RatingInput } from "./inputs";
import type { RatingModel } from "./model-file";
import { outsideRanges } from "./rate";

export const FEWEST_CONDITIONS_FITTED = 5;

/** As a share of the scale. A few conditions can be met more closely than this by luck. */
const LEAST_MISS = 0.02;

export interface RatedCondition {
  stimulus: string;
  family: string | null;
  rating: number;
  /** Half the width of the rating's interval. */
  ci95: number | null;
  /** Those that were shown. */
  clips: { sizes: InputSizes; showings: number }[];
}

/** One figure for each way to predict a rating. `average` is the mean rating of the other conditions. */
export interface ByPredictor {
  model: number;
  meanErrorAlone: number;
  average: number;
}

interface HeldOutPrediction extends ByPredictor {
  /** Whether it lay within what the others spanned. If not, that fit's check would have given no rating. */
  inRange: boolean;
}

interface FittedCondition extends Omit<RatedCondition, "clips"> {
  /** Averaged over showings. */
  measures: Record<string, number>;
  fitted: number;
  /** As predicted by a fit that did not see this condition, or any of its family. */
  withoutCondition: HeldOutPrediction | null;
  withoutFamily: HeldOutPrediction | null;
}

/** Root mean squares, in points of the scale. */
export interface HeldOutError extends ByPredictor {
  conditions: number;
}

export interface RatingFit extends Pick<RatingModel, "flawless" | "steepness" | "margin" | "covariance"> {
  measures: (RatingModel["measures"][number] & { label: string })[];
  heldOut: {
    conditions: HeldOutError;
    /** Null without two families. */
    families: HeldOutError | null;
    /** The same, over the conditions that lay within the range of the other families. */
    familiesInRange: HeldOutError | null;
    byFamily: (HeldOutError & { family: string })[];
  };
  conditions: FittedCondition[];
}

type Measured = RatedCondition & Pick<FittedCondition, "measures">;
type Scale = { min: number; max: number };

function measured(condition: RatedCondition): Measured {
  const { clips } = condition;
  const showings = mean(clips.map((clip) => clip.showings));
  const meanOf = (key: string) => mean(clips.map((clip) => (clip.sizes[key] ?? 0) * clip.showings)) / showings;
  return {
    ...condition,
    measures: Object.fromEntries([...RATING_INPUTS, MEAN_ERROR_INPUT].map(({ key }) => [key, meanOf(key)])),
  };
}

function fitTo(conditions: readonly Measured[], inputs: readonly RatingInput[], scale: Scale) {
  const sizesOf = ({ measures }: Measured) => inputs.map(({ key }) => measures[key] ?? 0);
  const rated = conditions.map((condition) => ({ sizes: sizesOf(condition), rating: condition.rating }));
  const formula = fitFormula(
    rated,
    inputs.map(({ negligible, isWeighed }) => (isWeighed ? negligible : Infinity)),
    scale,
  );
  return { formula, rated, predict: (condition: Measured) => ratingBy(formula, sizesOf(condition)) };
}

/** Mean error alone gets the same formula and the same fit, so that only the measures differ. */
function predictorsFrom(seen: readonly Measured[], scale: Scale): (unseen: Measured) => HeldOutPrediction {
  const [model, alone] = [fitTo(seen, RATING_INPUTS, scale), fitTo(seen, [MEAN_ERROR_INPUT], scale)];
  const average = mean(seen.map(({ rating }) => rating));
  const ranges = RATING_INPUTS.map(({ key }) => ({ key, rated: rangeOver(seen, key) }));
  return (unseen) => ({
    model: model.predict(unseen),
    meanErrorAlone: alone.predict(unseen),
    average,
    inRange: outsideRanges(ranges, unseen.measures).length === 0,
  });
}

const rootMeanSquare = (values: readonly number[]): number => Math.sqrt(mean(values.map((value) => value * value)));

function errorOver(conditions: readonly FittedCondition[], way: "withoutCondition" | "withoutFamily"): HeldOutError {
  const errorOf = (predictor: keyof ByPredictor) =>
    rootMeanSquare(
      conditions.flatMap(({ rating, [way]: predicted }) => (predicted ? predicted[predictor] - rating : [])),
    );
  return {
    model: errorOf("model"),
    meanErrorAlone: errorOf("meanErrorAlone"),
    average: errorOf("average"),
    conditions: conditions.length,
  };
}

function rangeOver(rated: readonly RatedCondition[], key: string): { low: number; high: number } {
  const range = { low: Infinity, high: 0 };
  for (const { sizes } of rated.flatMap(({ clips }) => clips)) {
    range.low = Math.min(range.low, sizes[key] ?? 0);
    range.high = Math.max(range.high, sizes[key] ?? 0);
  }
  return range;
}

/** It needs `FEWEST_CONDITIONS_FITTED` conditions, and an interval for at least one. */
export function fitRatings(rated: readonly RatedCondition[], scale: Scale): RatingFit {
  const all = rated.map(measured);
  const { formula, rated: points, predict } = fitTo(all, RATING_INPUTS, scale);
  const fit = (seen: readonly Measured[]) => predictorsFrom(seen, scale);
  const hasFamilies = new Set(all.flatMap(({ family }) => family ?? [])).size > 1;
  const withoutCondition = heldOutPredictions(all, ({ stimulus }) => stimulus, fit);
  const withoutFamily = heldOutPredictions(all, ({ family }) => (hasFamilies ? family : null), fit);
  const conditions = all.map((condition, at) => ({
    stimulus: condition.stimulus,
    family: condition.family,
    rating: condition.rating,
    ci95: condition.ci95,
    measures: condition.measures,
    fitted: predict(condition),
    withoutCondition: withoutCondition[at] ?? null,
    withoutFamily: withoutFamily[at] ?? null,
  }));
  const inFamilies = conditions.filter((condition) => condition.withoutFamily !== null);
  const inRange = inFamilies.filter((condition) => condition.withoutFamily?.inRange);
  const heldOut = {
    conditions: errorOver(conditions, "withoutCondition"),
    families: inFamilies.length > 0 ? errorOver(inFamilies, "withoutFamily") : null,
    familiesInRange: inRange.length > 0 ? errorOver(inRange, "withoutFamily") : null,
    byFamily: [...groupBy(inFamilies, ({ family }) => String(family))].map(([family, members]) => ({
      family,
      ...errorOver(members, "withoutFamily"),
    })),
  };
  const miss = Math.max(heldOut.conditions.model, LEAST_MISS * (scale.max - scale.min));
  // Whatever the panel's own leaning, it is in every condition alike, so no held-out error shows it.
  const ofPanel = rootMeanSquare(all.flatMap(({ ci95 }) => ci95 ?? []));
  return {
    flawless: formula.flawless,
    steepness: formula.steepness,
    measures: RATING_INPUTS.map(({ key, label, unit }, at) => ({
      key,
      label,
      unit,
      weight: itemAt(formula.weights, at),
      rated: rangeOver(rated, key),
    })),
    margin: Math.hypot(tQuantile(0.975, all.length - 1) * miss, ofPanel),
    heldOut,
    conditions,
    covariance: covarianceOf(formula, points, miss),
  };
}
