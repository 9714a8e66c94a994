import { InputError } from "@/lib/input-error";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { DEFAULT_SEED } from "@/lib/maths/bootstrap";
import type { Direction } from "@/lib/maths/curve";
import { analyseFamilies, directionFinder, intervalMethod } from "../levels/families";
import { buildDataset } from "../ratings/dataset";
import type { AnalysisOptions, FamilyResult } from "../types";

export interface DetectionTrial {
  participant: string;
  family: string;
  level: number;
  /** Whether the participant told the replica from the true drive. A tie is 0.5. */
  correct: boolean | 0.5;
}

/** A flaw that lowers ratings is detected more often. */
export function detectionDirection(direction: Direction): Direction {
  return direction === "falling" ? "rising" : "falling";
}

/** From guessing to certainty, in a choice between two. Its middle is 75%. */
const CHANCE_TO_CERTAINTY = { min: 0.5, max: 1 };

/**
 * For each family, the share of right answers at each level (as `mos`), its curve, and as `threshold` the level that
 * is detected 75% of the time. A direction says how that share moves as the level grows: by default it rises.
 */
export function detectionThresholds(
  trials: readonly DetectionTrial[],
  options: Pick<AnalysisOptions, "seed" | "direction" | "directions" | "intervals"> = {},
): FamilyResult[] {
  const data = buildDataset(trials.map((trial) => ({ ...trial, stimulus: "", rating: Number(trial.correct) })));
  if (data.levels.length > CONDITIONS_LIMIT) {
    throw new InputError(`${data.levels.length} levels are over the limit of ${CONDITIONS_LIMIT}`);
  }
  return analyseFamilies(data, {
    seed: options.seed ?? DEFAULT_SEED,
    scale: CHANCE_TO_CERTAINTY,
    resampleClips: false,
    intervals: intervalMethod(options),
    directionOf: directionFinder(options, "rising"),
  }).families;
}
