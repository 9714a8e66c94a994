import { clamp } from "@/lib/maths/numbers";
import { normal } from "@/lib/maths/random";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import { eachConditionAlone } from "@/lib/protocol/trial-design";
import type { Method } from "../method";
import { RATING_ANALYSIS } from "../ratings";

// The comparison category rating of ITU-T P.800: a clip and its benchmark in either order, and the second rated against the first.

const SCALE: Scale = {
  kind: "labels",
  id: "comparison",
  name: "Comparison",
  question: "How did the car move in the second clip, compared with the first?",
  labels: ["Much worse", "Worse", "Slightly worse", "About the same", "Slightly better", "Better", "Much better"],
  firstValue: -3,
  bipolar: true,
};

/** Turns an answer about the second clip into one about the condition, and back again. */
function forCondition(answer: number, side: number | null): number {
  return side === 1 ? 0 - answer : answer;
}

export const comparison: Method = {
  name: "comparison",
  trials: eachConditionAlone({ addsBenchmark: true, swapsSides: true }),
  presentation: { captions: ["firstClip", "secondClip"], feedback: "none" },
  scales: {
    asks: "comparison",
    usual: [SCALE],
    ready: { "Much worse to Much better, −3 to 3": SCALE },
    // An answer is turned round by its sign.
    fits: (scale) => rangeOf(scale).min + rangeOf(scale).max === 0,
    needs: "an odd number of labels, of which the middle one is stored as 0",
  },
  analysis: {
    ...RATING_ANALYSIS,
    valueFor: forCondition,
    // Against its own benchmark, a good clip has no right answer.
    missesObviousClip: (end, value) => end === "low" && value > 0,
    describeScores: (resampling) =>
      `Each answer's sign was turned where the true drive came second, so that it says how the clip compared with the true drive. ${RATING_ANALYSIS.describeScores(resampling)}`,
    levels: {
      thresholdTitle: "Levels rated the same as the true drive",
      read: "equivalent levels and the level rated at the scale's middle were",
    },
  },
  columns: [
    {
      suffix: "",
      remark: " Given here for the stimulus against its benchmark, whichever came second.",
      cell: forCondition,
    },
    { suffix: "AsAnswered", remark: " As it was answered, for the second clip.", cell: (answer) => answer },
  ],
  simulated: {
    description: "They rate the clip against the true drive: a quality of 1 is the scale's middle, and 0 its low end.",
    answer({ quality, side, range: { min, max } }, { bias, noise, random }) {
      const value = Math.round(max * (quality + bias + noise * normal(random))) - max;
      return forCondition(clamp(value, min, max), side);
    },
    pilot: { qualityOf: (value, { max }) => 1 + value / max },
  },
  words: {
    title: "Comparison",
    description: "The clip and a hidden benchmark: how much better was the second?",
    opening: "You will watch a car drive in pairs of short clips. Its movement may be disturbed in either of them.",
    task: "**After each pair**, say how much better or worse the car moved in the second clip than in the first.",
    shown: "a clip and its true drive, in an order that was not announced",
  },
};
