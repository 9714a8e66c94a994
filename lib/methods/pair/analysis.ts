import { bradleyTerry } from "@/lib/analysis/choices/bradley-terry";
import type { MethodAnalysis, Response } from "../analysis";
import { wasPicked } from "../choices";

/** A rating of 0.5 is a tie, which only a file can hold. */
export function pairScores(responses: readonly Response[], seed?: number): ReturnType<typeof bradleyTerry> {
  const comparisons = responses.map(({ participant, stimulus, other, rating }) => {
    const chosen = rating === 0.5 ? "tie" : rating > 0.5 ? "first" : "second";
    return { participant, first: stimulus, second: other ?? stimulus, chosen } as const;
  });
  return bradleyTerry(comparisons, { seed });
}

export const pairAnalysis: MethodAnalysis = {
  tested: "wins",
  valueFor: wasPicked,
  // Against its own benchmark, a good clip has no right answer.
  missesObviousClip: (end, preferred) => end === "low" && preferred === 1,
  choices: {
    analyse(responses, { seed }) {
      const { scores, notes } = pairScores(responses, seed);
      return { scores, detected: [], detection: [], notes };
    },
    flags: () => ["--pairs"],
  },
  describeScores: (resampling) =>
    `Choices were fitted with the Bradley-Terry model, with intervals from ${resampling}.`,
  scores: () => ({ title: "Pair scores", unit: "log odds", usualPrecision: 0.5 }),
  lacksEquivalents:
    "Pairs give each condition a score and no rating curve, so there are no equivalent levels or thresholds to rehearse.",
};
