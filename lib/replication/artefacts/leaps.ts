import { clamp, magnitude } from "../state";
import { at, type Series } from "../traces/motion/series";
import type { Poses } from "./footage";

/** A move into a frame that the frames around it do not explain: a change of speed or course lasts, and a leap does not. */
export interface Leap {
  frame: number;
  x: number;
  y: number;
}

/** In metres. Rounded positions and times explain what is under the first, and a leap counts in full from the second. */
const SMALLEST = 0.05;
const IN_FULL = 0.15;
/** How many times a leap must exceed the unevenness of the frames on both sides of it, or on its steadier side. */
const STANDS_OUT = { ofBoth: 4, ofOne: 12 };
/** A correction that goes on into the next frame at more than this share of its rate is a blend. */
const MOST_CARRIED_ON = 0.15;

export function weightOfLeap(metres: number): number {
  return clamp((metres - SMALLEST) / (IN_FULL - SMALLEST), 0, 1);
}

function ratesOf(time: Series, values: Series): Series {
  const rates = new Float64Array(time.length);
  for (let frame = 1; frame < time.length; frame++)
    rates[frame] = (at(values, frame) - at(values, frame - 1)) / (at(time, frame) - at(time, frame - 1));
  return rates;
}

export function findLeaps(time: Series, replica: Poses, truth: Poses): Leap[] {
  const [vx, vy] = [ratesOf(time, replica.x), ratesOf(time, replica.y)];
  const apart = (one: number, other: number) => magnitude(at(vx, one) - at(vx, other), at(vy, one) - at(vy, other));
  /** How far the rate into `other` lies from that into `base` towards that into `frame`, as a share. */
  const towards = (base: number, frame: number, other: number) =>
    ((at(vx, other) - at(vx, base)) * (at(vx, frame) - at(vx, base)) +
      (at(vy, other) - at(vy, base)) * (at(vy, frame) - at(vy, base))) /
    apart(frame, base) ** 2;
  const trueRate = (values: Series, frame: number) =>
    (at(values, frame) - at(values, frame - 1)) / (at(time, frame) - at(time, frame - 1));
  const leaps: Leap[] = [];
  for (let frame = 3; frame < time.length - 2; frame++) {
    const seconds = at(time, frame) - at(time, frame - 1);
    const before = frame - 1;
    const after = frame + 1;
    const excess = Math.min(apart(frame, before), apart(frame, after));
    // A frame in which the car stands is a stall, however briefly.
    if (excess * seconds < SMALLEST / 2 || (vx[frame] === 0 && vy[frame] === 0)) continue;
    // A rate between those on either side is a change of speed within the frame.
    if (towards(before, frame, after) > 1 || towards(after, frame, before) > 1) continue;
    const [unevenBefore, unevenAfter] = [apart(before, frame - 2), apart(after, frame + 2)];
    let [one, other] = [before, after];
    if (excess < STANDS_OUT.ofBoth * (unevenBefore + unevenAfter)) {
      const [steady, rough] = unevenBefore <= unevenAfter ? [before, after] : [after, before];
      if (apart(frame, steady) < STANDS_OUT.ofOne * Math.min(unevenBefore, unevenAfter)) continue;
      if (towards(steady, frame, rough) > MOST_CARRIED_ON) continue;
      [one, other] = [steady, steady];
    }
    let x = (at(vx, frame) - (at(vx, one) + at(vx, other)) / 2) * seconds;
    let y = (at(vy, frame) - (at(vy, one) + at(vy, other)) / 2) * seconds;
    // A time that was logged a little early or late makes both cars seem to leap.
    const trueX = (trueRate(truth.x, frame) - (trueRate(truth.x, one) + trueRate(truth.x, other)) / 2) * seconds;
    const trueY = (trueRate(truth.y, frame) - (trueRate(truth.y, one) + trueRate(truth.y, other)) / 2) * seconds;
    if (magnitude(x - trueX, y - trueY) < magnitude(x, y) / 2) [x, y] = [x - trueX, y - trueY];
    if (magnitude(x, y) > SMALLEST) leaps.push({ frame, x, y });
  }
  return leaps;
}
