import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { normal } from "@/lib/maths/random";
import { CHOICE_NOISE_PERCENT, type SimulatedAnswers } from "../simulated-answers";
import { pairScores } from "./analysis";

/** A logistic curve is nearly a normal one of this standard deviation. */
const LOGISTIC_SPREAD = 1.7;

export const simulatedPreferences: SimulatedAnswers = {
  description: "Of a pair, they choose the clip whose quality plus noise is higher.",
  answer({ qualities }, { noise, random }) {
    // The last term breaks a tie fairly where there is no noise.
    const seen = qualities.map((quality) => quality + noise * normal(random) + 1e-9 * random());
    return itemAt(seen, 0) > itemAt(seen, 1) ? 1 : 2;
  },
  pilot: {
    qualities(responses) {
      const perLogOdds = (Math.SQRT2 * CHOICE_NOISE_PERCENT) / 100 / LOGISTIC_SPREAD;
      const { scores } = pairScores(responses);
      if (scores.length === 0 || scores.some(({ score }) => score === null)) {
        throw new InputError("the pilot's choices do not yet give every condition a score");
      }
      return new Map(scores.map(({ stimulus, score }) => [stimulus, 0.5 + perLogOdds * (score ?? 0)]));
    },
  },
};
