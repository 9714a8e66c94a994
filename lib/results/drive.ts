import { itemAt } from "@/lib/arrays";
import { mean, sum, TOLERANCE } from "@/lib/maths/summary";
import type { Run } from "@/lib/replication/run";
import type { DriveFacts } from "./types";

// Stored positions are rounded, which would swamp an acceleration taken over single steps.
const SPAN_SECONDS = 0.1;

function motionOf({ cars, stepSeconds }: Run): { speeds: number[]; accelerations: number[] } {
  const { poses } = itemAt(cars, 0).truth;
  const span = Math.max(1, Math.round(SPAN_SECONDS / stepSeconds));
  const speeds = poses.slice(1).map(({ x, y }, step) => {
    const before = itemAt(poses, step);
    return Math.hypot(x - before.x, y - before.y) / stepSeconds;
  });
  const accelerations = poses.slice(2 * span).map((after, step) => {
    const [before, now] = [itemAt(poses, step), itemAt(poses, step + span)];
    return Math.hypot(after.x - 2 * now.x + before.x, after.y - 2 * now.y + before.y) / (span * stepSeconds) ** 2;
  });
  return { speeds, accelerations };
}

/** Of the true car, over one or more clips. */
export function summariseDrives(runs: readonly Run[]): DriveFacts {
  const motions = runs.map(motionOf);
  const accelerations = motions.flatMap((motion) => motion.accelerations);
  const total = sum(accelerations);
  return {
    meanSpeed: mean(motions.flatMap(({ speeds }) => speeds)),
    bendAcceleration: total > TOLERANCE ? sum(accelerations.map((value) => value * value)) / total : 0,
  };
}

/** The time-space threshold that sends when a spatial one does, in a bend of constant acceleration. */
export function closedFormEquivalent(spatialThreshold: number, acceleration: number): number {
  return (spatialThreshold / 3) * Math.sqrt((2 * spatialThreshold) / acceleration);
}
