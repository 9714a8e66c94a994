import { magnitude } from "../state";
import { at } from "../traces/motion/series";
import type { Cause } from "./artefact";
import type { Leap } from "./leaps";
import type { Take } from "./take";

/** In metres. A short loss can need a correction of this much in any direction. */
const SMALL_CORRECTION = 1;

export function causeOfLeap({ replica, due, velocity }: Take, { frame, x, y }: Leap): Cause | undefined {
  const [offX, offY] = [at(replica.x, frame) - at(due.x, frame), at(replica.y, frame) - at(due.y, frame)];
  if (magnitude(offX, offY) > magnitude(offX - x, offY - y)) return "unprovoked";
  const ahead = (x * at(velocity.x, frame) + y * at(velocity.y, frame)) / at(velocity.speed, frame);
  return magnitude(x, y) < SMALL_CORRECTION || ahead > 0.8 * magnitude(x, y) ? "recovery" : undefined;
}
