import { detectionDirection, detectionThresholds } from "@/lib/analysis/choices/detection";
import { THRESHOLD_WORDS } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { mean, meanShare } from "@/lib/maths/summary";
import type { ChoiceOptions, ChoiceResults, MethodAnalysis, Response } from "../analysis";
import { wasPicked } from "../choices";

function analyse(
  responses: readonly Response[],
  { stimuli, directions, intervals, seed }: ChoiceOptions,
): ChoiceResults {
  const byStimulus = groupBy(responses, ({ stimulus }) => stimulus);
  const detected = stimuli.flatMap((stimulus) => {
    const people = [...groupBy(byStimulus.get(stimulus) ?? [], ({ participant }) => participant).values()];
    const shares = people.map((own) => mean(own.map(({ rating }) => rating)));
    return shares.length > 0 ? { stimulus, n: shares.length, ...meanShare(shares) } : [];
  });
  const trials = responses.flatMap(({ participant, family, level, rating }) =>
    family && typeof level === "number" ? { participant, family, level, correct: rating === 1 } : [],
  );
  const turned = Object.entries(directions).map(([family, direction]) => [family, detectionDirection(direction)]);
  const detection = detectionThresholds(trials, { seed, intervals, directions: Object.fromEntries(turned) });
  const missing =
    responses.length === 0 ? "There are no answers yet." : "No condition has a family, so there is no level to read.";
  return { scores: [], detected, detection, notes: detection.length > 0 ? [] : [missing] };
}

export const detectionAnalysis: MethodAnalysis = {
  tested: "choices",
  valueFor: wasPicked,
  // Against its own benchmark, a good clip has no right answer.
  missesObviousClip: (end, picked) => end === "low" && picked === 0,
  choices: {
    analyse,
    flags: (directions) => [
      "--pairs",
      ...Object.entries(directions).flatMap(([family, way]) =>
        way === "rising" ? `--direction=${family}=${detectionDirection(way)}` : [],
      ),
    ],
  },
  describeScores: () =>
    "The share of right answers was averaged within each participant first, and has Wilson's 95% interval.",
  scores: () => ({ title: "Shares detected", unit: "of all trials", usualPrecision: 0.1 }),
  levels: {
    thresholdTitle: THRESHOLD_WORDS.detection.title,
    read: "the level detected 75% of the time was",
    range: { min: 0.5, max: 1 },
  },
  lacksEquivalents:
    "Detection gives the level that is noticed, and no ratings to match, so there are no equivalent levels.",
};
