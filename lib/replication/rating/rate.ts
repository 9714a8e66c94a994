import { InputError } from "@/lib/input-error";
import { dot } from "@/lib/maths/matrix";
import { Z_95 } from "@/lib/maths/summary";
import { type RatingFormula, ratingBy, slopesOf } from "./formula";
import { type InputSizes, inputNamed } from "./inputs";
import type { RatingModel } from "./model-file";

export interface PredictedRating {
  value: number;
  /** The ends of its 95% interval. */
  low: number;
  high: number;
}

export interface OutsideRange {
  measure: string;
  label: string;
  unit: string;
  value: number;
  rated: { low: number; high: number };
}

type RatedRange = Pick<RatingModel["measures"][number], "key" | "rated">;

export interface MotionRating {
  /** Null if any measure is outside. */
  rating: PredictedRating | null;
  outside: OutsideRange[];
}

/** A measure can differ by this much between logs of one motion, so the rated range has no sharper edge. */
const EDGE_SHARE = 0.1;

export function outsideRanges(measures: readonly RatedRange[], sizes: InputSizes): OutsideRange[] {
  return measures.flatMap(({ key, rated }) => {
    const { label, unit, negligible } = inputNamed(key);
    const value = sizes[key] ?? null;
    if (value === null) return [];
    const beyond = (edge: number): number => Math.max(EDGE_SHARE * edge, negligible);
    const isInside = value >= rated.low - beyond(rated.low) && value <= rated.high + beyond(rated.high);
    return isInside ? [] : { measure: key, label, unit, value, rated };
  });
}

function formulaOf({ scale, flawless, steepness, measures }: RatingModel): RatingFormula {
  return { min: scale.min, flawless, steepness, weights: measures.map(({ weight }) => weight) };
}

/** What could not be measured is taken to be absent. */
const inOrder = ({ measures }: RatingModel, sizes: InputSizes): number[] => measures.map(({ key }) => sizes[key] ?? 0);

/** The formula's value, wherever the sizes lie. */
export function formulaRating(model: RatingModel, sizes: InputSizes): number {
  return ratingBy(formulaOf(model), inOrder(model, sizes));
}

function marginAt(model: RatingModel, sizes: InputSizes): number {
  const slopes = slopesOf(formulaOf(model), inOrder(model, sizes));
  const variance = dot(
    slopes,
    model.covariance.map((row) => dot(row, slopes)),
  );
  return Math.sqrt(model.margin ** 2 + Z_95 ** 2 * Math.max(0, variance));
}

/** It never extrapolates. */
export function rateMotion(model: RatingModel, sizes: InputSizes): MotionRating {
  const outside = outsideRanges(model.measures, sizes);
  if (outside.length > 0) return { rating: null, outside };
  const { scale } = model;
  const [value, margin] = [formulaRating(model, sizes), marginAt(model, sizes)];
  const rating = { value, low: Math.max(scale.min, value - margin), high: Math.min(scale.max, value + margin) };
  return { rating, outside };
}

/** A rating off the scale would make a gate that always passes, or never does. */
export function checkOnScale({ scale: { name, min, max } }: RatingModel, rating: number, what: string): void {
  if (!(rating >= min && rating <= max))
    throw new InputError(`${what}: expected a number from ${min} to ${max}, the model's scale of ${name}`);
}
