import { itemAt } from "@/lib/arrays";
import { normal, type Random } from "@/lib/maths/random";
import type { TrialAnswer } from "@/lib/protocol/answer";
import { INSTRUCTED_OPTIONS } from "@/lib/protocol/blind";
import { type PlannedTrial, subjectOf } from "@/lib/protocol/plan";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Method, Protocol } from "@/lib/protocol/schema";
import { clampQuality, type Qualities } from "./model";
import type { RaterModel } from "./settings";

/** Bias and noise are shares of the scale. */
export interface Rater {
  bias: number;
  noise: number;
  reactionSeconds: number;
  careless: boolean;
  random: Random;
}

/** The standard deviation of the logarithm of a rater's own noise, and of their own reaction lag. */
const PERSONAL_SPREAD = 0.2;
/** The slope of the log odds at a quality of one half. */
const LOG_ODDS_PER_QUALITY = 4;

export function drawRater(model: RaterModel, random: Random): Rater {
  return {
    bias: (model.biasPercent / 100) * normal(random),
    // Shifted so that the root mean square over raters is the model's.
    noise: (model.noisePercent / 100) * Math.exp(PERSONAL_SPREAD * normal(random) - PERSONAL_SPREAD ** 2),
    reactionSeconds: model.reactionSeconds * Math.exp(PERSONAL_SPREAD * normal(random)),
    careless: random() < model.carelessPercent / 100,
    random,
  };
}

export function anyWhole(min: number, max: number, random: Random): number {
  return min + Math.floor(random() * (max - min + 1));
}

function rate(method: Method, scale: Scale, trial: PlannedTrial, qualities: Qualities, rater: Rater): number {
  const { bias, noise, random } = rater;
  const { min, max } = rangeOf(scale);
  if (rater.careless) return anyWhole(min, max, random);
  if (method === "pair") {
    // The last term breaks a tie fairly where there is no noise.
    const seen = trial.shown.map(({ slot }) => (qualities.get(slot) ?? 1) + noise * normal(random) + 1e-9 * random());
    return itemAt(seen, 0) > itemAt(seen, 1) ? 1 : 2;
  }
  const subject = subjectOf(trial);
  const quality = qualities.get(subject.slot) ?? 1;
  if (method === "detection") {
    const missing = quality * Math.exp(LOG_ODDS_PER_QUALITY * bias);
    const notices = random() >= missing / (missing + 1 - quality);
    return notices ? trial.shown.indexOf(subject) + 1 : anyWhole(min, max, random);
  }
  return min + Math.round((max - min) * clampQuality(quality + bias + noise * normal(random)));
}

/** With a playback record of a clip that takes no time, and no continuous feedback. */
export function answerTrial(protocol: Protocol, trial: PlannedTrial, qualities: Qualities, rater: Rater): TrialAnswer {
  const ratings = protocol.scales.map((scale) => [scale.id, rate(protocol.method, scale, trial, qualities, rater)]);
  const guesses = rater.careless && trial.instructed !== undefined;
  return {
    ratings: Object.fromEntries(ratings),
    instructedAnswer: guesses ? anyWhole(1, INSTRUCTED_OPTIONS, rater.random) : trial.instructed,
    continuous: [],
    playback: { frames: 0, droppedFrames: 0, longestGapMs: 0, hiddenMs: 0 },
    earlierViewings: [],
  };
}
