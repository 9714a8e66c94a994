import { z } from "zod";
import { identifier, line } from "./fields";
import { firstValueOf } from "./scale-values";

const common = {
  id: identifier.meta({ title: "Column", description: "The scale's key in answers, and its column in exports." }),
  name: line(100).meta({ title: "Name" }),
  question: line(500).meta({ title: "Question" }),
};

// Optional and never defaulted, so that a protocol without it keeps its hash.
const bipolar = z
  .boolean()
  .optional()
  .meta({ title: "Neither end is better", description: "The scale asks for a judgement, such as which car won." });

export const firstValueSchema = z.int().min(-10).max(10);

export const scaleSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("labels"),
    ...common,
    labels: z.array(line(100)).min(2).max(11).meta({ title: "Labels", description: "Worst first; stored as 1, 2, 3…" }),
    // Never defaulted, for the same reason.
    firstValue: firstValueSchema.optional().meta({ title: "First label is stored as", description: "In place of 1." }),
    bipolar,
  }),
  z.strictObject({
    kind: z.literal("slider"),
    ...common,
    low: line(100).meta({ title: "Label at 0" }),
    high: line(100).meta({ title: "Label at 100" }),
    bipolar,
  }),
  z.strictObject({
    kind: z.literal("choice"),
    ...common,
    labels: z
      .array(line(100))
      .length(2)
      .meta({ title: "Labels", description: "For the first clip (1) and the second (2)." }),
  }),
]);

export type Scale = z.output<typeof scaleSchema>;

export interface ScaleRange {
  min: number;
  max: number;
  labels?: string[];
  bipolar?: true;
}

export const WINNER_SCALE = {
  kind: "labels",
  id: "winner",
  name: "Winner",
  question: "Which car crossed the line first?",
  labels: ["Orange, clearly", "Orange, just", "Too close to call", "Blue, just", "Blue, clearly"],
  bipolar: true,
} satisfies Scale;

/** Protocols that were frozen before a scale could say so hold the photo finish's scale without the mark. */
export function isBipolar(scale: Scale): boolean {
  return scale.kind !== "choice" && (scale.bipolar ?? scale.id === WINNER_SCALE.id);
}

export function rangeOf(scale: Scale): ScaleRange {
  const min = firstValueOf(scale);
  const range =
    scale.kind === "slider" ? { min: 0, max: 100 } : { min, max: min + scale.labels.length - 1, labels: scale.labels };
  return isBipolar(scale) ? { ...range, bipolar: true } : range;
}

export const SEVEN_LABELS = ["Extremely Poor", "Very Poor", "Poor", "Okay", "Good", "Very Good", "Excellent"];

export const PAPER_SCALES: Scale[] = [
  {
    kind: "labels",
    id: "smoothness",
    name: "Player Smoothness",
    question: "How smoothly did the car move, without jumps or jerks?",
    labels: SEVEN_LABELS,
  },
  {
    kind: "labels",
    id: "accuracy",
    name: "Motion Accuracy",
    question: "How closely did the car follow the path of the benchmark?",
    labels: SEVEN_LABELS,
  },
];

/** A stored rating as the participant saw it. */
export function describeRating(scale: Scale, rating: number): string {
  return scale.kind === "slider" ? `${rating} of 100` : `${rating} ${scale.labels[rating - firstValueOf(scale)]}`;
}
