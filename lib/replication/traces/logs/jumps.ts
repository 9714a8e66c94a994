import type { Point } from "@/lib/clip/clip";
import { magnitude, nearestShare, wrapAngle } from "../../state";
import { at, numbersFrom, type Series } from "../motion/series";
import type { Frames } from "./frames";

/** In metres and radians. Anything smaller could be the log's rounding. */
const SMALLEST = { move: 0.02, turn: 0.02 };
/** Timestamps wobble, so a frame's travel may be off by this share. */
const TIMING_SHARE = 0.15;

/** How far a step's rate lies from anything between the rates of the steps on either side. */
function outlying(before: Point, rate: Point, after: Point): number {
  const [runX, runY] = [after.x - before.x, after.y - before.y];
  const share = nearestShare(rate.x - before.x, rate.y - before.y, runX, runY);
  return magnitude(before.x + share * runX - rate.x, before.y + share * runY - rate.y);
}

/**
 * Not 0 for each frame that the replica reaches by a jump. The log's own column decides, if it has one. Otherwise
 * a jump is a step that the steps on either side do not explain: a change of speed or course lasts, and a jump does not.
 */
export function findJumps({ time, jump, replicaX: x, replicaY: y, replicaHeading: heading }: Frames): Series {
  if (jump) return jump.with(0, 0);
  const secondsTo = (frame: number) => at(time, frame) - at(time, frame - 1);
  const move = (frame: number) => ({
    x: (at(x, frame) - at(x, frame - 1)) / secondsTo(frame),
    y: (at(y, frame) - at(y, frame - 1)) / secondsTo(frame),
  });
  const turn = (frame: number) => ({
    x: wrapAngle(at(heading, frame) - at(heading, frame - 1)) / secondsTo(frame),
    y: 0,
  });
  // The first and last steps have one side only, so two steps from that side stand in.
  const beside = (frame: number, side: number) => {
    const exists = (other: number) => other >= 1 && other < time.length;
    return exists(frame + side) ? frame + side : exists(frame - 2 * side) ? frame - 2 * side : frame;
  };
  const unexplained = (frame: number, rateTo: (frame: number) => Point) => {
    const before = rateTo(beside(frame, -1));
    const after = rateTo(beside(frame, 1));
    const usual = Math.min(magnitude(before.x, before.y), magnitude(after.x, after.y));
    return (outlying(before, rateTo(frame), after) - TIMING_SHARE * usual) * secondsTo(frame);
  };
  return numbersFrom(time.length, (frame) =>
    Number(frame > 0 && (unexplained(frame, move) > SMALLEST.move || unexplained(frame, turn) > SMALLEST.turn)),
  );
}
