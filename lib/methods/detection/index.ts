import { DETECTION_SLOPES } from "@/lib/analysis/adaptive/tasks";
import { eachConditionAlone } from "@/lib/protocol/trial-design";
import { trackedAnalysis } from "../adaptive/analysis";
import { trackedTrials } from "../adaptive/trials";
import { choiceScales } from "../choices";
import { AS_ANSWERED, type Method } from "../method";
import { anyWhole, type SimulatedAnswers } from "../simulated-answers";
import { detectionAnalysis } from "./analysis";

/** The slope of the log odds at a quality of one half. */
const LOG_ODDS_PER_QUALITY = 4;

const simulated: SimulatedAnswers = {
  description: "They notice the flaw with a chance of 1 − quality, shifted by their bias, and otherwise guess.",
  answer({ quality, side }, { bias, random }) {
    const missing = quality * Math.exp(LOG_ODDS_PER_QUALITY * bias);
    const notices = random() >= missing / (missing + 1 - quality);
    return notices && side !== null ? side : anyWhole(1, 2, random);
  },
  // A flaw that is missed is still guessed half the time.
  pilot: { qualityOf: (picked) => 2 * (1 - picked) },
};

const SHOWN = "a clip and its true drive, in an order that was not announced";

export const detection: Method = {
  name: "detection",
  trials: eachConditionAlone({ addsBenchmark: true, swapsSides: true }),
  presentation: { captions: ["firstClip", "secondClip"], feedback: "none" },
  hasRightAnswers: true,
  scales: choiceScales("Which was disturbed", {
    id: "disturbed",
    name: "Detection",
    question: "In which clip was the car's movement disturbed?",
  }),
  adaptive: {
    hasStandards: false,
    trials: trackedTrials(false),
    analysis: trackedAnalysis(detectionAnalysis, {
      curve: "Weibull",
      slopes: DETECTION_SLOPES,
      level: "the level picked out 75% of the time",
    }),
    words: {
      title: "Adaptive thresholds",
      offer: "Choose each level from the participant's answers",
      description:
        "Each family gets a track, which closes in on the level that this person picks out three times in four.",
      shown: SHOWN,
    },
  },
  analysis: detectionAnalysis,
  columns: AS_ANSWERED,
  simulated,
  words: {
    title: "Detection",
    description: "The clip and a hidden benchmark: which was disturbed?",
    opening:
      "You will watch a car drive in pairs of short clips. In one of each pair the car moves perfectly. In the other, its movement is disturbed, sometimes very slightly.",
    task: "**After each pair**, say which clip was disturbed. If you cannot tell, guess.",
    shown: SHOWN,
  },
};
