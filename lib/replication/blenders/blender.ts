import type { Pose, World } from "@/lib/clip/clip";
import { declarer, type PartContext, quantity } from "../declaration";
import { LEAD_IN_LIMIT_SECONDS } from "../drives/drive";
import type { Forecast } from "../predictors/predictor";
import type { Arrival } from "../state";
import { type Motion, mixPoses } from "../state";

/** A packet that has arrived, with what the receiver's predictor makes of it. */
export interface Message extends Arrival {
  forecast: Forecast;
}

/** What a receiver knows at a step. */
export interface BlenderView {
  time: number;
  /** The prediction for now, from the newest packet. */
  predicted: Motion;
  /** The same prediction, for any time. */
  predictAt(time: number): Motion;
  /** At a step that brings a newer packet, what the one before would have predicted; otherwise null. */
  superseded: Motion | null;
  /** Every packet that arrived in this step, even if it was overtaken. */
  arrivals: readonly Message[];
}

export interface DrawnPose {
  pose: Pose;
  /** If the blender snapped, where the replica would otherwise have been. */
  snappedFrom: Pose | null;
}

export type Blend = (view: BlenderView) => DrawnPose;

export interface BlenderContext extends PartContext {
  world: World;
  /** The usual one-way delay. */
  latencySeconds: number;
  /** The first step's prediction, where the replica begins. */
  start: Motion;
}

export interface BlenderTraits {
  /** Whether the past has no hold on it, so that it needs no lead-in. */
  memoryless?: boolean;
  /** Whether each packet takes it milliseconds. */
  costly?: boolean;
}

export const defineBlender = declarer<BlenderContext, Blend, BlenderTraits>();

/** A fifth of the longest lead-in, so that a blender has always settled when the clip opens. */
const LONGEST_TIME_CONSTANT_MS = (LEAD_IN_LIMIT_SECONDS * 1000) / 5;

export function duration(title: string, description: string, byDefault: number, max = LONGEST_TIME_CONSTANT_MS) {
  return quantity({ title, unit: "ms", description }, { min: 0, max, default: byDefault });
}

/** The share of a gap that is closed in each step, for a time constant. One under a step closes it all. */
export function shareEachStep(timeConstantMs: number, stepSeconds: number): number {
  return Math.min(1, (stepSeconds * 1000) / timeConstantMs);
}

/** Moves a share of the way to the prediction at each step. */
export function chasing(start: Pose, share: number): Blend {
  let pose = start;
  return ({ predicted, superseded }) => {
    pose = mixPoses(pose, predicted, share);
    return { pose, snappedFrom: share === 1 ? superseded : null };
  };
}
