import { amountText, sizeText } from "../artefacts/wording";
import type { RatingModel } from "./model-file";
import type { OutsideRange, PredictedRating } from "./rate";

export const SIMULATED_MODEL = "This model was fitted to simulated raters. It says nothing about what people see.";

export function ratingText({ value, low, high }: PredictedRating): string {
  return `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

export function outsideText({ label, unit, value, rated }: OutsideRange): string {
  const range = sizeText(rated.high) === "0" ? "none" : `${sizeText(rated.low)} to ${amountText(rated.high, unit)}`;
  return `${label}: ${amountText(value, unit)}, where ${range} was rated`;
}

/** What any output that holds a rating says of its model. */
export interface ModelFacts extends Pick<RatingModel, "study" | "stage" | "simulated" | "participants" | "scale"> {
  /** In sentences, with a warning first if the raters were simulated. */
  statement: string;
}

export function modelFacts(model: RatingModel): ModelFacts {
  const { study, stage, simulated, participants, scale } = model;
  const raters = simulated ? "simulated raters" : stage === "pilot" ? "pilot participants" : "participants";
  const source = `Ratings are of ${scale.name}, from ${scale.min} to ${scale.max}, with 95% intervals, as predicted from ${participants} ${raters} in “${study}”.`;
  return {
    study,
    stage,
    simulated,
    participants,
    scale,
    statement: simulated ? `${SIMULATED_MODEL} ${source}` : source,
  };
}
