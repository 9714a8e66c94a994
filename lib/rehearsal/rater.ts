import { normal, type Random } from "@/lib/maths/random";
import { methodOf } from "@/lib/methods";
import type { Method } from "@/lib/methods/method";
import { anyWhole, type RaterTraits } from "@/lib/methods/simulated-answers";
import type { TrialAnswer } from "@/lib/protocol/answer";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { INSTRUCTED_OPTIONS, type PlannedTrial, type ShownClip, sideOf, subjectOf } from "@/lib/protocol/trial";
import type { Qualities } from "./model";
import type { RaterModel } from "./settings";

export interface Rater extends RaterTraits {
  reactionSeconds: number;
  careless: boolean;
}

/** The standard deviation of the logarithm of a rater's own noise, and of their own reaction lag. */
const PERSONAL_SPREAD = 0.2;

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

function rate(method: Method, scale: Scale, trial: PlannedTrial, qualities: Qualities, rater: Rater): number {
  const range = rangeOf(scale);
  if (rater.careless) return anyWhole(range.min, range.max, rater.random);
  const qualityOf = ({ slot }: ShownClip): number => qualities.get(slot) ?? 1;
  const quality = qualityOf(subjectOf(trial));
  return method.simulated.answer({ qualities: trial.shown.map(qualityOf), quality, side: sideOf(trial), range }, rater);
}

/** With a playback record of a clip that takes no time, and no continuous feedback. */
export function answerTrial(protocol: Protocol, trial: PlannedTrial, qualities: Qualities, rater: Rater): TrialAnswer {
  const ratings = protocol.scales.map((scale) => [scale.id, rate(methodOf(protocol), scale, trial, qualities, rater)]);
  const guesses = rater.careless && trial.instructed !== undefined;
  return {
    ratings: Object.fromEntries(ratings),
    instructedAnswer: guesses ? anyWhole(1, INSTRUCTED_OPTIONS, rater.random) : trial.instructed,
    continuous: [],
    playback: { frames: 0, droppedFrames: 0, longestGapMs: 0, hiddenMs: 0 },
    earlierViewings: [],
  };
}
