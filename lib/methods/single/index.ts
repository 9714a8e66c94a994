import { PAPER_SCALES } from "@/lib/protocol/scales";
import { eachConditionAlone } from "@/lib/protocol/trial-design";
import { AS_ANSWERED, type Method } from "../method";
import { RATING_ANALYSIS, ratingScales, simulatedRatings } from "../ratings";

export const single: Method = {
  name: "single",
  trials: eachConditionAlone({ addsBenchmark: false, swapsSides: false }),
  // Only practice has two clips, and the instructions ask for feedback on any clip.
  presentation: { captions: ["benchmark", "clipToRate"], feedback: "every-clip" },
  announcesBenchmark: true,
  scales: ratingScales(PAPER_SCALES),
  analysis: RATING_ANALYSIS,
  columns: AS_ANSWERED,
  simulated: simulatedRatings("Continuous feedback follows the same measures moment by moment, one reaction lag late."),
  words: {
    title: "Single clip",
    description: "Each clip is rated on its own.",
    opening: "You will watch a car drive in a series of short clips. In some of them, its movement is disturbed.",
    task: "**After each clip**, answer the questions about the clip as a whole.",
    shown: "one clip",
  },
};
