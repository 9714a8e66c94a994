import type { CarMotion, Pose } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import { blankPose } from "@/lib/clip/pose-at";
import { InputError } from "@/lib/input-error";
import { intervalOf } from "@/lib/maths/search";
import { sum } from "@/lib/maths/summary";
import { quoted } from "@/lib/tables/read-grid";
import type { Traffic } from "../measures/measures";
import { type CarState, clamp, magnitude, mix, mixPoses, nearestShare, poseOf } from "../state";
import { LATE_SECONDS, listCars } from "./logs/cars";
import type { Frames, LoggedCar } from "./logs/frames";
import { findJumps } from "./logs/jumps";
import type { GameLog } from "./logs/read-log";
import { type Course, statesFrom } from "./motion/motion";
import { at, lastOf, type Series } from "./motion/series";
import type { ClipSpan } from "./motion/stretch";

/** One of a log's cars. Its times are the log's, and it stands still before its first frame and after its last. */
export interface LogCourse extends Course {
  name: string;
  frames: Frames;
  /** Not 0 for each frame that the replica reaches by a jump. */
  jumps: Series;
}

/** A logged replica at a clip's steps. Its totals are null where the log does not give them. */
export interface LoggedReplica {
  replica: CarMotion;
  jumpLengths: number[];
  traffic: Traffic;
}

/** A step this close to a frame, in seconds, is that frame: logs round their times. */
const SAME_FRAME_SECONDS = 6e-4;
/** The true car's path is searched this far before and after a frame, for the place that its replica has reached. */
const FURTHEST_LAG_SECONDS = 1;
const RATES = ["vx", "vy", "ax", "ay", "yawRate", "throttle", "brake"] as const;

/** The last frame that has come by a time, and how far the time is towards the next. */
function frameAt(times: Series, time: number): { index: number; share: number } {
  const index = intervalOf(times, time);
  const [from, to] = [at(times, index), at(times, index + 1)];
  const near = Math.min(SAME_FRAME_SECONDS, (to - from) / 10);
  if (to - time <= near) return { index: index + 1, share: 0 };
  return { index, share: time - from <= near ? 0 : clamp((time - from) / (to - from), 0, 1) };
}

export function logCourse({ name, frames }: LoggedCar): LogCourse {
  const stateOf = statesFrom(frames.time, frames, frames.heading);
  const stateAt = (time: number): CarState => {
    const { index, share } = frameAt(frames.time, time);
    const from = stateOf(index);
    const to = share > 0 ? stateOf(index + 1) : from;
    const state = { ...from, ...mixPoses(from, to, share) };
    for (const key of RATES) state[key] = mix(from[key], to[key], share);
    return state;
  };
  return { name, seconds: lastOf(frames.time), stateAt, frames, jumps: findJumps(frames) };
}

/** The car that the camera follows: the one that is named, or else the first of those that are there longest. */
export function followedCar({ cars }: GameLog, follow: string | undefined, file: string): LoggedCar {
  const stay = ({ frames: { time } }: LoggedCar) => lastOf(time) - at(time, 0);
  const longest = Math.max(...cars.map(stay));
  const car = cars.find((each) => (follow === undefined ? stay(each) > longest - LATE_SECONDS : each.name === follow));
  if (car) return car;
  throw new InputError(`${file} has no car ${quoted(follow ?? "")} to follow: the cars are ${listCars(cars)}`);
}

/** A clip has no way to show a car come or go. */
export function isThereThroughout({ frames: { time } }: LoggedCar, { from, to }: ClipSpan): boolean {
  return at(time, 0) <= from + LATE_SECONDS && lastOf(time) >= to - LATE_SECONDS;
}

/**
 * The scene's ground is flat, and a game's need not be. So a replica is drawn as far above or below the true car's path
 * as it was: one that only lags on a hill stays on the road.
 */
function heightAbovePath(frames: Frames, index: number): number {
  const { time, x, y, z, replicaX, replicaY, replicaZ } = frames;
  if (!z || !replicaZ) return 0;
  let [least, ground] = [Number.POSITIVE_INFINITY, 0];
  const [first, last] = [-1, 1].map((side) => intervalOf(time, at(time, index) + side * FURTHEST_LAG_SECONDS));
  for (let row = first ?? 0; row <= (last ?? 0); row++) {
    const [runX, runY] = [at(x, row + 1) - at(x, row), at(y, row + 1) - at(y, row)];
    const [offX, offY] = [at(replicaX, index) - at(x, row), at(replicaY, index) - at(y, row)];
    const share = nearestShare(offX, offY, runX, runY);
    const gap = magnitude(offX - share * runX, offY - share * runY);
    if (gap < least) [least, ground] = [gap, mix(at(z, row), at(z, row + 1), share)];
  }
  return at(replicaZ, index) - ground;
}

function replicaIn({ frames }: LogCourse, index: number): Pose {
  const { replicaX, replicaY, replicaHeading } = frames;
  const [x, y, z] = [at(replicaX, index), at(replicaY, index), heightAbovePath(frames, index)];
  return { ...blankPose(), x, y, z, heading: at(replicaHeading, index) };
}

/** Where the replica would be at `time`, had it carried on from a frame as it came into it. */
function carriedOn(course: LogCourse, index: number, time: number): Pose {
  if (index === 0 || course.jumps[index]) return replicaIn(course, index);
  const [from, to] = [at(course.frames.time, index - 1), at(course.frames.time, index)];
  return mixPoses(replicaIn(course, index - 1), replicaIn(course, index), (time - from) / (to - from));
}

/** A step on a frame has that frame's pose. One between frames lies on the line between them, unless that is a jump. */
export function loggedReplica(course: LogCourse, fromSeconds: number, stepHz: number, steps: number): LoggedReplica {
  const { frames, jumps } = course;
  const times = frames.time;
  const replica: CarMotion = { poses: [], jumps: [] };
  const jumpLengths: number[] = [];
  const firstFrame = frameAt(times, fromSeconds).index;
  let reached = firstFrame;
  for (let step = 0; step <= steps; step++) {
    const time = fromSeconds + step / stepHz;
    const { index, share } = frameAt(times, time);
    let pose = replicaIn(course, index);
    if (share > 0)
      pose = jumps[index + 1] ? carriedOn(course, index, time) : mixPoses(pose, replicaIn(course, index + 1), share);
    // The log has no steering. The true car's keeps the wheels from telling this clip from its benchmark.
    replica.poses.push(poseOf({ ...pose, steering: course.stateAt(time).steering }));
    const lengths: number[] = [];
    for (; reached < index; reached++) {
      if (!jumps[reached + 1]) continue;
      lengths.push(distanceBetween(carriedOn(course, reached, at(times, reached + 1)), replicaIn(course, reached + 1)));
    }
    if (lengths.length === 0) continue;
    replica.jumps.push(step);
    jumpLengths.push(Math.max(...lengths));
  }
  const total = (counts: Series | null) => counts && sum(counts.subarray(firstFrame + 1, reached + 1));
  const traffic = { packets: total(frames.packets), bytes: total(frames.bytes) };
  return { replica, jumpLengths, traffic };
}
