import { eachConditionAlone } from "@/lib/protocol/trial-design";
import { AS_ANSWERED, type Method } from "../method";
import { RATING_ANALYSIS, READY_SCALES, ratingScales, simulatedRatings } from "../ratings";

export const degradation: Method = {
  name: "degradation",
  trials: eachConditionAlone({ addsBenchmark: true, swapsSides: false }),
  presentation: { captions: ["benchmark", "clipToRate"], feedback: "last-clip" },
  scales: ratingScales([READY_SCALES["Impairment, Very annoying to Imperceptible"]]),
  analysis: RATING_ANALYSIS,
  columns: AS_ANSWERED,
  simulated: simulatedRatings("The second clip is rated, and continuous feedback follows it one reaction lag late."),
  words: {
    title: "Degradation",
    description: "The benchmark, then the clip, which is rated against it.",
    opening:
      "You will watch a car drive in pairs of short clips. The first of each pair is the **benchmark**, in which the car moves perfectly. In the second, its movement may be disturbed.",
    task: "**After each pair**, say how the second clip compared with the first.",
    shown: "the true drive and then the clip",
  },
};
