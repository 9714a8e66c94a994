import { significant } from "@/lib/maths/numbers";
import { normal } from "@/lib/maths/random";
import { rangeOf, type Scale, SEVEN_LABELS } from "@/lib/protocol/scales";
import type { MethodAnalysis } from "./analysis";
import type { MethodScales } from "./method";
import { clampQuality, type SimulatedAnswers } from "./simulated-answers";

// What the methods that ask for a rating have in common.

const quality = { id: "quality", name: "Quality", question: "How good did the car's movement look?" };

export const READY_SCALES = {
  "Seven labels, Extremely Poor to Excellent": { kind: "labels", ...quality, labels: SEVEN_LABELS },
  "Five ITU labels, Bad to Excellent": {
    kind: "labels",
    ...quality,
    labels: ["Bad", "Poor", "Fair", "Good", "Excellent"],
  },
  "Impairment, Very annoying to Imperceptible": {
    kind: "labels",
    id: "impairment",
    name: "Impairment",
    question: "Compared with the benchmark, how was the disturbance of the car's movement?",
    labels: ["Very annoying", "Annoying", "Slightly annoying", "Perceptible but not annoying", "Imperceptible"],
  },
  "Slider, 0 to 100": { kind: "slider", ...quality, low: "Bad", high: "Excellent" },
  "Your own labels": { kind: "labels", ...quality, id: "rating", name: "Rating", labels: ["Low", "Middling", "High"] },
} satisfies Record<string, Scale>;

export function ratingScales(usual: Scale[]): MethodScales {
  return {
    asks: "rating",
    usual,
    ready: READY_SCALES,
    fits: ({ kind }) => kind !== "choice",
    needs: "labels or sliders",
  };
}

const USUAL_SHARE_OF_SCALE = 0.05;

export const RATING_ANALYSIS: MethodAnalysis = {
  tested: "ratings",
  valueFor: (answer) => answer,
  missesObviousClip(end, rating, scale) {
    const { min, max } = rangeOf(scale);
    // A rating at the middle passes.
    return end === "low" ? rating > (min + max) / 2 : rating < (min + max) / 2;
  },
  describeScores: () => "Scores are means of participants' means, with 95% intervals from Student's t.",
  scores: ({ min, max }) => ({
    title: "Mean scores",
    unit: "points",
    usualPrecision: significant(USUAL_SHARE_OF_SCALE * (max - min), 3),
  }),
  levels: {
    thresholdTitle: "Acceptability thresholds",
    read: "equivalent levels and the level rated at the scale's middle were",
  },
};

export function simulatedRatings(description: string): SimulatedAnswers {
  return {
    description,
    answer: ({ quality, range: { min, max } }, { bias, noise, random }) =>
      min + Math.round((max - min) * clampQuality(quality + bias + noise * normal(random))),
    pilot: { qualityOf: (rating, { min, max }) => (rating - min) / (max - min) },
  };
}
