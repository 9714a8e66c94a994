import { MATCHING_SLOPES } from "@/lib/analysis/adaptive/tasks";
import { trackedAnalysis } from "../adaptive/analysis";
import { trackedTrials } from "../adaptive/trials";
import { choiceScales } from "../choices";
import { AS_ANSWERED, type Method } from "../method";
import { pairAnalysis } from "./analysis";
import { simulatedPreferences } from "./simulated";
import { countPairs, pairedTrials } from "./trials";

// Thirty pairs of 20 s clips take about 25 minutes.
const USUAL_PAIRS = 30;

export const pair: Method = {
  name: "pair",
  trials: pairedTrials,
  presentation: { captions: ["firstClip", "secondClip"], feedback: "none" },
  scales: choiceScales("Which was better", {
    id: "better",
    name: "Preference",
    question: "In which clip did the car move better?",
  }),
  settings: [
    {
      key: "pairsShown",
      title: "Pairs for each participant",
      description: "Participants share the pairs out between them. Empty is all.",
    },
  ],
  adopt: (protocol) => (countPairs(protocol) > USUAL_PAIRS ? { ...protocol, pairsShown: USUAL_PAIRS } : protocol),
  adaptive: {
    hasStandards: true,
    trials: trackedTrials(true),
    analysis: trackedAnalysis(pairAnalysis, {
      curve: "logistic",
      slopes: MATCHING_SLOPES,
      level: "the level that was preferred to the standard half of the time",
    }),
    words: {
      title: "Matching",
      offer: "Match other families to a condition that stays fixed",
      description:
        "A track moves another family's level until neither clip is preferred. That level goes into the lookup table.",
      shown: "a standard and a level of another family, in an order that was not announced",
    },
  },
  analysis: pairAnalysis,
  columns: AS_ANSWERED,
  simulated: simulatedPreferences,
  words: {
    title: "Pairs",
    description: "Two conditions, one after the other: which was better?",
    opening: "You will watch a car drive in pairs of short clips. Its movement may be disturbed in either, or in both.",
    task: "**After each pair**, say in which clip the car moved better. If they look alike, choose either.",
    shown: "two conditions, one after the other",
  },
};
