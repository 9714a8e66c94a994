import { intervalOf } from "@/lib/maths/search";
import { median } from "@/lib/maths/summary";
import { clamp, magnitude, mix } from "../state";
import { at, lastOf, type Series } from "../traces/motion/series";
import type { CarFootage, Footage, Places, Poses } from "./footage";
import { findLeaps, type Leap } from "./leaps";
import { movingMean } from "./moving-mean";
import { blankPoses, mixFrames, posesBetween, unbrokenStretches, withoutStairs } from "./true-motion";

/** An unbroken stretch of one car's frames, with what several artefacts need worked out once. */
export interface Take {
  footage: Footage;
  car: CarFootage;
  time: Series;
  /** The time that each frame stands for. */
  seconds: Series;
  replica: Poses;
  camera: Places | null;
  /** The delay at which the replica usually follows the true car. */
  usualLag: number;
  /** The true car that much earlier: where the replica is due, had it no fault but its lag. */
  due: Poses;
  /** Of the due car. */
  velocity: { x: Series; y: Series; speed: Series };
  facing: { cos: Series; sin: Series };
  leaps: Leap[];
  smoothed(values: Series): Series;
}

/** In m/s. A car that is slower has no direction of travel to speak of. */
export const SLOWEST = 2;
const LAG = { longest: 2, samples: 60, rounds: 8, closeEnough: 1e-5 };
/** Velocity is taken over this many seconds on either side. */
const VELOCITY_REACH = 0.1;
const FEWEST_FRAMES = 6;

/** A median, so that a freeze does not change what the rest of the take is compared with. */
function findUsualLag(time: Series, truth: Poses, replica: Poses): number {
  const longest = Math.min(LAG.longest, (lastOf(time) - at(time, 0)) / 3);
  const valueAt = (values: Series, frame: number, when: number) =>
    mix(at(values, frame), at(values, frame + 1), (when - at(time, frame)) / (at(time, frame + 1) - at(time, frame)));
  let lag = 0;
  for (let round = 0; round < LAG.rounds; round++) {
    const more: number[] = [];
    const samples = Math.min(time.length, Math.max(LAG.samples, time.length >> 5));
    for (let sample = 1; sample <= samples; sample++) {
      // Spread by the golden ratio, so as not to keep step with the packets.
      const frame = Math.floor(((sample * 0.6180339887) % 1) * time.length);
      const when = at(time, frame) - lag;
      if (when < at(time, 0)) continue;
      const before = intervalOf(time, when);
      const seconds = at(time, before + 1) - at(time, before);
      const vx = (at(truth.x, before + 1) - at(truth.x, before)) / seconds;
      const vy = (at(truth.y, before + 1) - at(truth.y, before)) / seconds;
      if (magnitude(vx, vy) < SLOWEST) continue;
      const gapX = valueAt(truth.x, before, when) - at(replica.x, frame);
      const gapY = valueAt(truth.y, before, when) - at(replica.y, frame);
      more.push((gapX * vx + gapY * vy) / (vx * vx + vy * vy));
    }
    const next = more.length > 0 ? clamp(lag + median(more), 0, longest) : lag;
    if (Math.abs(next - lag) < LAG.closeEnough) break;
    lag = next;
  }
  return lag;
}

function delayed(time: Series, truth: Poses, lag: number, first: number): Poses {
  if (lag === 0) return truth;
  const due = blankPoses(time.length - first, truth.z !== null);
  let before = 0;
  for (let frame = first; frame < time.length; frame++) {
    const when = at(time, frame) - lag;
    while (before < time.length - 2 && at(time, before + 1) <= when) before++;
    const share = (when - at(time, before)) / (at(time, before + 1) - at(time, before));
    mixFrames(truth, before, before + 1, share, due, frame - first);
  }
  return due;
}

function velocityOf(time: Series, poses: Poses): Take["velocity"] {
  const { length } = time;
  const [x, y, speed] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
  let [from, to] = [0, 0];
  for (let frame = 0; frame < length; frame++) {
    while (at(time, from + 1) <= at(time, frame) - VELOCITY_REACH) from++;
    while (to < length - 1 && at(time, to) < at(time, frame) + VELOCITY_REACH) to++;
    const seconds = at(time, to) - at(time, from);
    x[frame] = (at(poses.x, to) - at(poses.x, from)) / seconds;
    y[frame] = (at(poses.y, to) - at(poses.y, from)) / seconds;
    speed[frame] = magnitude(at(x, frame), at(y, frame));
  }
  return { x, y, speed };
}

function takeOf(footage: Footage, car: CarFootage, wholeTruth: Poses, [from, upTo]: [number, number]): Take[] {
  const times = car.time.subarray(from, upTo);
  const truth = posesBetween(wholeTruth, from, upTo);
  const usualLag = findUsualLag(times, truth, posesBetween(car.replica, from, upTo));
  // The first frames show a time from before the true car's first.
  const first = times.findIndex((when) => when - usualLag >= at(times, 0));
  const time = times.subarray(first);
  const { length } = time;
  if (length < FEWEST_FRAMES) return [];
  const part = (values: Series) => values.subarray(from + first, upTo);
  const replica = posesBetween(car.replica, from + first, upTo);
  const due = delayed(times, truth, usualLag, first);
  const [seconds, cos, sin] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
  for (let frame = 0; frame < length; frame++) {
    seconds[frame] = (at(time, Math.min(frame + 1, length - 1)) - at(time, Math.max(frame - 1, 0))) / 2;
    cos[frame] = Math.cos(at(due.heading, frame));
    sin[frame] = Math.sin(at(due.heading, frame));
  }
  const { camera } = car;
  return [
    {
      footage,
      car,
      time,
      seconds,
      replica,
      camera: camera ? { x: part(camera.x), y: part(camera.y), z: camera.z && part(camera.z) } : null,
      usualLag,
      due,
      velocity: velocityOf(time, due),
      facing: { cos, sin },
      leaps: findLeaps(time, replica, posesBetween(truth, first, times.length)),
      smoothed: movingMean(time),
    },
  ];
}

export function takesOf(footage: Footage, car: CarFootage): Take[] {
  const truth = withoutStairs(car.time, car.truth);
  return unbrokenStretches(car.time, truth).flatMap((stretch) => takeOf(footage, car, truth, stretch));
}

/** The replica's speed into a frame, along the way that the due car goes, as a share of that car's. NaN if it is too slow. */
export function paceAt({ time, replica, velocity }: Take, frame: number): number {
  const speed = at(velocity.speed, frame);
  if (speed < SLOWEST) return Number.NaN;
  const x = at(replica.x, frame) - at(replica.x, frame - 1);
  const y = at(replica.y, frame) - at(replica.y, frame - 1);
  const seconds = at(time, frame) - at(time, frame - 1);
  return (x * at(velocity.x, frame) + y * at(velocity.y, frame)) / (speed * speed * seconds);
}
