import { mean, median, score } from "@/lib/maths/summary";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSlot, isAttentionCheck } from "@/lib/protocol/slots";
import type { Measures } from "@/lib/replication/measures/measures";
import type { RaterModel } from "./settings";
import { assumedQualities } from "./unmeasured";

/** By slot. */
export type ClipMeasures = ReadonlyMap<string, Measures>;

/** By slot, from 0 (the bottom of any scale) to 1 (the top). A clip that is not listed is a true drive. */
export type Qualities = ReadonlyMap<string, number>;

/** A model with nothing left to be set from the protocol. */
export type FittedModel = RaterModel & { midpoint: number; steepness: number };

/** Below a millimetre, a flaw is rounding error. */
const LEAST_FLAW = 0.001;
/** One standard deviation of the conditions' log flaws moves the quality from 0.5 to 0.3. */
const LOG_ODDS_PER_DEVIATION = 0.85;
/** Conditions that barely differ must not be stretched over the whole scale. */
const MOST_STEEPNESS = 2.5;
/** In metres. A car that is in the right place and points the wrong way still has its ends in the wrong one. */
const HALF_A_CAR = 2.25;

export const MODEL_STATEMENT = [
  "flaw = lag-adjusted error + lurch weight × largest lurch + error weight × (mean error + control lag)",
  "flaw is at least bounce + half a car's length × (heading wobble + sliding)",
  "quality = 1 / (1 + (flaw / midpoint) ^ steepness)",
  "rating = quality + the rater's bias + noise, rounded to the scale",
];

/** A scenario that shows no replica has only a mean error, of what its remote drivers know. */
export function flawOf(measures: Measures, model: RaterModel): number {
  const { lagAdjustedError, maxLurch, meanError, controlLag, wobble, sliding, bounce } = measures;
  const error = meanError ?? 0;
  const onGround =
    (lagAdjustedError ?? error) +
    model.lurchWeight * (maxLurch ?? 0) +
    model.errorWeight * (error + Number(controlLag ?? 0));
  return Math.max(onGround, Number(bounce ?? 0) + HALF_A_CAR * (Number(wobble ?? 0) + Number(sliding ?? 0)));
}

export function qualityOf(flaw: number, { midpoint, steepness }: FittedModel): number {
  return flaw < LEAST_FLAW ? 1 : 1 / (1 + (flaw / midpoint) ** steepness);
}

export function conditionsWithSlots({ conditions }: Protocol): (Condition & { slots: string[] })[] {
  return conditions.map((condition, index) => ({
    ...condition,
    slots: condition.clips.map((_, clip) => conditionSlot(index, clip)),
  }));
}

/** People spread their ratings over whatever range they are shown, so by default the model does too. */
export function fitModel(protocol: Protocol, measures: ClipMeasures, model: RaterModel): FittedModel {
  const logFlaws = conditionsWithSlots(protocol)
    .filter((condition) => !isAttentionCheck(condition))
    .map(({ slots }) => mean(slots.map((slot) => flawOf(measures.get(slot) ?? {}, model))))
    .filter((flaw) => flaw >= LEAST_FLAW)
    .map(Math.log);
  const spread = score(logFlaws).sd ?? 0;
  return {
    ...model,
    midpoint: model.midpoint ?? (logFlaws.length > 0 ? Math.exp(median(logFlaws)) : 1),
    steepness: model.steepness ?? Math.min(MOST_STEEPNESS, LOG_ODDS_PER_DEVIATION / spread),
  };
}

/** An attention clip is taken to be as obvious as it is meant to be. */
export function modelQualities(protocol: Protocol, measures: ClipMeasures, model: FittedModel): Qualities {
  const qualities = new Map([...measures].map(([slot, clip]) => [slot, qualityOf(flawOf(clip, model), model)]));
  for (const [slot, quality] of assumedQualities(protocol)) qualities.set(slot, quality);
  for (const { role, slots } of conditionsWithSlots(protocol).filter(isAttentionCheck)) {
    for (const slot of slots) qualities.set(slot, role === "attention-low" ? 0 : 1);
  }
  return qualities;
}
