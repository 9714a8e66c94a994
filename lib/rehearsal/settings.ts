import { z } from "zod";
import { InputError } from "@/lib/input-error";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL } from "@/lib/maths/bootstrap";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { QueuePlace } from "@/lib/queue-place";
import { quantity } from "@/lib/replication/declaration";

const amount = (title: string, unit: string, description: string, byDefault: number, max: number) =>
  quantity({ title, unit, description }, { min: 0, max, default: byDefault });

const optional = (title: string, unit: string, description: string, max: number) =>
  z.number().min(0.001).max(max).nullable().default(null).meta({ title, unit, description });

const whole = (title: string, description: string, byDefault: number, min: number, max: number) =>
  z.int().min(min).max(max).default(byDefault).meta({ title, description });

export const modelSchema = z.strictObject({
  lurchWeight: amount("Lurch weight", "", "What the largest lurch adds to a clip's flaw.", 0.25, 100),
  errorWeight: amount("Error weight", "", "What the mean error, lag included, adds.", 0.05, 100),
  midpoint: optional("Midpoint", "m", "The flaw that is rated mid-scale. Empty: the conditions' median.", 10_000),
  steepness: optional("Steepness", "", "How fast ratings fall. Empty: set by the conditions' spread.", 20),
  biasPercent: amount("Bias", "%", "Standard deviation between raters, as a share of the scale.", 8, 100),
  noisePercent: amount("Noise", "%", "Standard deviation of one rating, as a share of the scale.", 12, 100),
  carelessPercent: amount("Careless raters", "%", "The share who answer at random.", 5, 100),
  reactionSeconds: amount(
    "Reaction lag",
    "s",
    "The typical delay of continuous feedback, and of a simulated driver.",
    1,
    10,
  ),
});

export type RaterModel = z.output<typeof modelSchema>;

const seed = whole("Seed", "The same seed gives the same raters.", 1, 0, 2 ** 31 - 1);

export const runSchema = z.strictObject({
  largest: whole("Largest study", "The most participants to try.", 100, FEWEST_PARTICIPANTS_FOR_INTERVAL, 1000),
  studies: whole("Studies of each size", "More give steadier figures, and take longer.", 50, 5, 1000),
  seed,
});

/** The two conditions whose test is to have its power given. */
const comparedPair = z.union([z.literal("typical"), z.tuple([z.string(), z.string()])]);
export type ComparedPair = z.output<typeof comparedPair>;

export const rehearsalSchema = runSchema.extend({
  scale: z.string().optional(),
  model: modelSchema.prefault({}),
  pair: comparedPair.optional(),
});
export type RehearsalSettings = z.output<typeof rehearsalSchema>;

export const precisionSchema = z.strictObject({
  levelPercent: quantity(
    { title: "Levels to within ±", unit: "%", description: "Half an interval's width, as a share of the level." },
    { min: 0.1, max: 1000, default: 20 },
  ),
  score: optional("Scores to within ±", "", "Empty: a twentieth of the scale, or 0.5 log odds for pairs.", 100),
});

export type Precision = z.output<typeof precisionSchema>;

/** Neither can be more than the scale is long. A choice's values are shares, so its scale is 1 long. */
export function powerSchemaFor(scale: Scale) {
  const { min, max } = rangeOf(scale);
  const units = scale.kind === "choice" ? "As a share, such as 0.1." : "In points of the scale.";
  return z.strictObject({
    difference: optional("Difference to find", "", `The smallest that matters. ${units}`, max - min),
    margin: optional("Equivalence margin ±", "", `The largest difference that does not matter. ${units}`, max - min),
  });
}

export type PowerQuestions = z.output<ReturnType<typeof powerSchemaFor>>;

export const fillSchema = z.strictObject({
  participants: whole("Simulated raters", "How many sessions to add.", 24, 1, 1000),
  seed,
  model: modelSchema.prefault({}),
});

export type FillSettings = z.output<typeof fillSchema>;

export interface FillStatus {
  /** In the simulated stage. */
  sessions: number;
  /** Given if any of them took another design than the draft. */
  stale?: true;
  /** Null unless a fill is under way. */
  progress: ({ making: "clips" | "sessions"; done: number; total: number } & QueuePlace) | null;
  /** Why the last fill stopped. */
  error: string | null;
}

/** By default the one that `ghostlap analyse` would take. */
export function rehearsedScale({ scales }: Protocol, id?: string): Scale {
  const scale = scales.find((each) => each.id === (id ?? "accuracy")) ?? (id === undefined ? scales[0] : undefined);
  if (scale) return scale;
  throw new InputError(`the protocol has no scale "${id}" (it has ${scales.map((each) => each.id).join(", ")})`);
}
