import { randomStream } from "@/lib/maths/random";
import { itemAt } from "../../arrays";
import type { CarMotion, Pose } from "../clip";
import type { FilmedRun } from "../compose";
import { blankPose } from "../pose-at";

export const CAMERA_KINDS = ["fixed", "trackside", "chase", "driver"] as const;

export function motion(steps: number, poseAtStep: (step: number) => Partial<Pose>, jumps: number[] = []): CarMotion {
  return { poses: Array.from({ length: steps + 1 }, (_, step) => ({ ...blankPose(), ...poseAtStep(step) })), jumps };
}

/** A hard case for size: a winding 5 km road with a point every metre, and a shaking replica that jumps often. */
export function windingRun(stepHz = 60, seconds = 20): FilmedRun {
  const random = randomStream(1, "shake");
  const shake = (size: number) => (random() - 0.5) * size;
  const roadAt = (x: number) => ({ x, y: 80 * Math.sin(x / 90) + 15 * Math.sin(x / 31) });
  const steps = stepHz * seconds;
  const truth = motion(steps, (step) => {
    const [here, next] = [roadAt((40 * step) / stepHz), roadAt((40 * step) / stepHz + 0.01)];
    return { ...here, heading: Math.atan2(next.y - here.y, next.x - here.x) };
  });
  const replica = motion(
    steps,
    (step) => ({
      x: itemAt(truth.poses, step).x - (step % 12) * 0.2 + shake(0.02),
      y: itemAt(truth.poses, step).y + (step % 12) * 0.1 + shake(0.02),
      z: shake(0.02),
      heading: itemAt(truth.poses, step).heading + shake(0.01),
      pitch: shake(0.01),
      roll: shake(0.01),
      steering: shake(0.1),
    }),
    Array.from({ length: Math.floor(steps / 12) }, (_, index) => 12 * (index + 1)),
  );
  const road = { centreLine: Array.from({ length: 5000 }, (_, x) => roadAt(x)), closed: false, width: 12 };
  const obstacles = [{ x: 30, y: -4, radius: 1.5, height: 2 }];
  return { stepSeconds: 1 / stepHz, world: { road, obstacles }, cars: [{ truth, replica }] };
}
