import { itemAt } from "@/lib/arrays";
import type { CarMotion, Point } from "@/lib/clip/clip";
import { blankPose, poseAt } from "@/lib/clip/pose-at";
import type { Body } from "./contact";
import { unitAt } from "./exact";
import type { LapLine } from "./lap-line";

export interface OtherCar extends Body {
  /** Metres from the start line, counting laps. */
  along: number;
}

/** A jump is no speed, so the step before it stands in. */
function velocityAt({ poses, jumps }: CarMotion, stepSeconds: number, seconds: number): Point {
  const next = Math.min(poses.length - 1, Math.floor(seconds / stepSeconds) + 1);
  const step = jumps.includes(next) ? next - 1 : next;
  if (step < 1 || jumps.includes(step)) return { x: 0, y: 0 };
  const [from, to] = [itemAt(poses, step - 1), itemAt(poses, step)];
  return { x: (to.x - from.x) / stepSeconds, y: (to.y - from.y) / stepSeconds };
}

/** Gives a baked car at each time, in rising order. It starts within half a lap of `near`. */
export function followCar(
  motion: CarMotion,
  stepSeconds: number,
  line: LapLine,
  near: number,
): (seconds: number) => OtherCar {
  const place = line.tracker(near);
  const pose = blankPose();
  return (seconds) => {
    const { x, y, heading } = poseAt(motion, stepSeconds, seconds, pose);
    const velocity = velocityAt(motion, stepSeconds, seconds);
    return { x, y, forwards: unitAt(heading), velocity, along: place(pose).along };
  };
}
