import { itemAt } from "../arrays";
import { clamp } from "../maths/numbers";
import type { CameraPose, CameraTrack, CarMotion, Clip, Pose, Position } from "./clip";
import { turnBetween } from "./geometry";

export function clipSeconds(clip: Pick<Clip, "cars" | "stepSeconds">): number {
  return (itemAt(clip.cars, 0).poses.length - 1) * clip.stepSeconds;
}

export function blankPose(): Pose {
  return { x: 0, y: 0, z: 0, heading: 0, pitch: 0, roll: 0, steering: 0 };
}

export function blankCameraPose(): CameraPose {
  return { position: { x: 0, y: 0, z: 0 }, target: { x: 0, y: 0, z: 0 } };
}

/** A time on a step must not round down to the step before. */
const STEP_TOLERANCE = 1e-9;

function mixPositions(from: Position, to: Position, share: number, out: Position): void {
  out.x = from.x + (to.x - from.x) * share;
  out.y = from.y + (to.y - from.y) * share;
  out.z = from.z + (to.z - from.z) * share;
}

function mixPoses(from: Pose, to: Pose, share: number, out: Pose): void {
  mixPositions(from, to, share, out);
  out.heading = from.heading + turnBetween(from.heading, to.heading) * share;
  out.pitch = from.pitch + turnBetween(from.pitch, to.pitch) * share;
  out.roll = from.roll + turnBetween(from.roll, to.roll) * share;
  out.steering = from.steering + (to.steering - from.steering) * share;
}

function mixCameraPoses(from: CameraPose, to: CameraPose, share: number, out: CameraPose): void {
  mixPositions(from.position, to.position, share, out.position);
  mixPositions(from.target, to.target, share, out.target);
}

function sample<Value>(
  values: Value[],
  breaks: number[],
  steps: number,
  mix: (from: Value, to: Value, share: number, out: Value) => void,
  out: Value,
): Value {
  const last = values.length - 1;
  const within = clamp(steps, 0, last);
  const step = Math.floor(within + STEP_TOLERANCE);
  const here = itemAt(values, step);
  const share = within - step;
  if (step < last && !breaks.includes(step + 1)) mix(here, itemAt(values, step + 1), share, out);
  // Just before a break the motion carries on: standing still for a step would be a second glitch.
  else if (step > 0 && !breaks.includes(step)) mix(here, itemAt(values, step - 1), -share, out);
  else mix(here, here, 0, out);
  return out;
}

/** Writes into `out`, so that a frame allocates nothing. Times outside the clip give its first or last pose. */
export function poseAt(car: CarMotion, stepSeconds: number, seconds: number, out: Pose): Pose {
  return sample(car.poses, car.jumps, seconds / stepSeconds, mixPoses, out);
}

export function cameraAt(camera: CameraTrack, stepSeconds: number, seconds: number, out: CameraPose): CameraPose {
  return sample(camera.poses, camera.cuts, seconds / stepSeconds, mixCameraPoses, out);
}
