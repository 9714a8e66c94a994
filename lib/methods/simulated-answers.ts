import { clamp } from "@/lib/maths/numbers";
import type { Random } from "@/lib/maths/random";
import type { ScaleRange } from "@/lib/protocol/scales";
import type { Response } from "./analysis";

/** Bias and noise are shares of the scale. */
export interface RaterTraits {
  bias: number;
  noise: number;
  random: Random;
}

/** A quality runs from 0, the bottom of any scale, to 1, which is a true drive's. */
interface SeenTrial {
  /** Of each clip, in the order shown. */
  qualities: number[];
  /** Of the trial's condition, and where that came. */
  quality: number;
  side: number | null;
  range: ScaleRange;
}

/** How a simulated rater answers, and how a pilot's answers are turned back into qualities. */
export interface SimulatedAnswers {
  description: string;
  answer(trial: SeenTrial, rater: RaterTraits): number;
  pilot:
    | { qualityOf(value: number, range: ScaleRange): number }
    /** By condition, where no one answer tells a quality. */
    | { qualities(responses: readonly Response[]): Map<string, number> };
}

/** Choices show only differences over noise, so any noise will do that keeps the qualities between 0 and 1. */
export const CHOICE_NOISE_PERCENT = 8;

export function anyWhole(min: number, max: number, random: Random): number {
  return min + Math.floor(random() * (max - min + 1));
}

export function clampQuality(quality: number): number {
  return clamp(quality, 0, 1);
}
