import { READY_SCALES } from "@/lib/methods/ratings";
import type { DriveRecipeInput } from "@/lib/replication/recipe";
import { withAccuracyQuestion } from "./accuracy";

export type Scheme = Omit<DriveRecipeInput, "drive">;

export function onCircuit(scheme: Scheme, startFraction = 0, seed = 1): DriveRecipeInput {
  return { ...scheme, seed, drive: { kind: "circuit", startFraction } };
}

/** A clip covers half a lap, so the benchmark never shows the other half. */
export const CIRCUIT_SCALES = withAccuracyQuestion(
  "How closely did the car keep to a path that a real car would take?",
);

/** One question about the whole, for a study whose answer is to be one number. */
export const QUALITY_SCALES = [READY_SCALES["Seven labels, Extremely Poor to Excellent"]];

/** One clip from each half of the lap. */
export function roundCircuit(scheme: Scheme): DriveRecipeInput[] {
  return [onCircuit(scheme), onCircuit(scheme, 0.5, 2)];
}
