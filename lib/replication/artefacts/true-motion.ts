import { magnitude, mix, wrapAngle } from "../state";
import { at, type Series, stepLength } from "../traces/motion/series";
import type { Poses } from "./footage";

/** A server ticks at least this often, in seconds. A true car that stands for longer has stopped. */
const LONGEST_TICK = 0.12;
/** Nothing is measured across a longer time between frames, in seconds. */
const LONGEST_GAP = 0.5;
const RESPAWN = { metres: 2, timesFaster: 4, settlingSeconds: 1.5 };

export function posesBetween({ x, y, z, heading }: Poses, from: number, upTo: number): Poses {
  const part = (values: Series) => values.subarray(from, upTo);
  return { x: part(x), y: part(y), z: z && part(z), heading: part(heading) };
}

export function blankPoses(length: number, hasHeight: boolean): Poses {
  const blank = () => new Float64Array(length);
  return { x: blank(), y: blank(), z: hasHeight ? blank() : null, heading: blank() };
}

/** Sets a frame of `out` to the pose that is a share of the way between two frames. */
export function mixFrames(poses: Poses, from: number, to: number, share: number, out: Poses, frame: number): void {
  const { x, y, z, heading } = poses;
  out.x[frame] = mix(at(x, from), at(x, to), share);
  out.y[frame] = mix(at(y, from), at(y, to), share);
  if (z && out.z) out.z[frame] = mix(at(z, from), at(z, to), share);
  out.heading[frame] = at(heading, from) + wrapAngle(at(heading, to) - at(heading, from)) * share;
}

/** A true car that is logged more often than it is simulated moves in stairs, which no viewer saw. */
export function withoutStairs(time: Series, truth: Poses): Poses {
  const { x, y, z, heading } = truth;
  let even = truth;
  let tick = 0;
  for (let frame = 1; frame < time.length; frame++) {
    if (x[frame] === x[tick] && y[frame] === y[tick]) continue;
    const seconds = at(time, frame) - at(time, tick);
    for (let held = tick + 1; held < frame && seconds <= LONGEST_TICK; held++) {
      if (even === truth) even = { x: x.slice(), y: y.slice(), z: z?.slice() ?? null, heading: heading.slice() };
      mixFrames(truth, tick, frame, (at(time, held) - at(time, tick)) / seconds, even, held);
    }
    tick = frame;
  }
  return even;
}

/**
 * The stretches in which a car was there and drove on, each as its first frame and the one after its last. When the true
 * car is put somewhere else its replica must jump too, so the moments after that are left out.
 */
export function unbrokenStretches(time: Series, truth: Poses): [number, number][] {
  const speedTo = (frame: number) => stepLength(truth, frame - 1) / (at(time, frame) - at(time, frame - 1)) || 0;
  const isRespawn = (frame: number) =>
    magnitude(at(truth.x, frame) - at(truth.x, frame - 1), at(truth.y, frame) - at(truth.y, frame - 1)) >
      RESPAWN.metres && speedTo(frame) > RESPAWN.timesFaster * Math.max(speedTo(frame - 1), speedTo(frame + 1));
  const stretches: [number, number][] = [];
  let from = 0;
  let settledAt = Number.NEGATIVE_INFINITY;
  for (let frame = 1; frame <= time.length; frame++) {
    const isGap = frame === time.length || at(time, frame) - at(time, frame - 1) > LONGEST_GAP;
    if (!isGap && isRespawn(frame)) settledAt = at(time, frame) + RESPAWN.settlingSeconds;
    if (!isGap && at(time, frame) >= settledAt) continue;
    if (frame - from > 1) stretches.push([from, frame]);
    from = frame;
  }
  return stretches;
}
