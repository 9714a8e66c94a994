import { TRIMMED_SHARE } from "@/lib/analysis/adaptive/panel";
import { panelNotes } from "@/lib/analysis/adaptive/tables";
import { LAPSE_RATES } from "@/lib/analysis/adaptive/tasks";
import { analyseTracks, panelThresholds } from "@/lib/analysis/adaptive/tracks";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL } from "@/lib/maths/bootstrap";
import type { MethodAnalysis } from "../analysis";

interface FitWords {
  curve: string;
  slopes: readonly number[];
  /** What is read from the curve. */
  level: string;
}

const between = (values: readonly number[]): string => `from ${Math.min(...values)} to ${Math.max(...values)}`;

function describeFit({ curve, slopes, level }: FitWords): string {
  return [
    `Each track was fitted with a ${curve} function of the logarithm of the level (of the level itself if any is 0 or less), under a uniform prior on a grid of thresholds, slopes ${between(slopes)} and lapse rates ${between(LAPSE_RATES)}.`,
    `A person's threshold is the posterior median of ${level}, with a 95% credible interval.`,
    `The panel's is the ${100 * TRIMMED_SHARE}% trimmed mean over finished tracks only, with Tukey and McLaughlin's 95% interval (given from ${FEWEST_PARTICIPANTS_FOR_INTERVAL} participants on). No level was reported beyond the ladder.`,
  ].join(" ");
}

/** Shares pooled over people would mislead, since each meets a level because of their own threshold. */
export function trackedAnalysis(usual: MethodAnalysis, words: FitWords): MethodAnalysis {
  const { valueFor, missesObviousClip, scores } = usual;
  return {
    tested: "thresholds",
    valueFor,
    missesObviousClip,
    scores,
    choices: {
      analyse(responses, options) {
        const answers = responses.flatMap(({ participant, family, level, rating, track }) =>
          track && family && typeof level === "number"
            ? { participant, family, level, picked: rating === 1, track }
            : [],
        );
        const adaptive = analyseTracks(answers, options.directions);
        const fixed = responses.filter(({ track }) => !track);
        return {
          scores: [],
          detected: (fixed.length > 0 && usual.choices?.analyse(fixed, options).detected) || [],
          detection: panelThresholds(adaptive.panels, options.directions),
          adaptive,
          notes: answers.length > 0 ? panelNotes(adaptive) : ["No track has an answer yet."],
        };
      },
      flags: () => ["--pairs"],
    },
    describeScores: () => describeFit(words),
  };
}
