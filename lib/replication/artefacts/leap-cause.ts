import { magnitude } from "../state";
import { at } from "../traces/motion/series";
import type { Cause } from "./artefact";
import type { Leap } from "./leaps";
import { paceAt, type Take } from "./take";

/** In metres. A short loss can need a correction of this much in any direction. */
const SMALL_CORRECTION = 1;
/** A leap is along the path if this share of it is. */
const ALONG = 0.8;
/** As a share of the true car's travel in a frame: the most that a stall loses, since the two speeds differ a little. */
const WHOLE_FRAME = 1.1;
/** In seconds. */
const MADE_UP_WITHIN = 0.25;

/** A stall that lasts for less than a frame looks like a leap back, but is soon made up. */
function isBriefStall(take: Take, frame: number, back: number): boolean {
  const { time, velocity } = take;
  const travelTo = (end: number) => at(velocity.speed, end) * (at(time, end) - at(time, end - 1));
  if (back > WHOLE_FRAME * travelTo(frame)) return false;
  let gained = 0;
  for (let next = frame + 1; at(time, next) <= at(time, frame) + MADE_UP_WITHIN; next++) {
    gained += (paceAt(take, next) - 1) * travelTo(next);
    if (gained > back / 2) return true;
  }
  return false;
}

export function causeOfLeap(take: Take, { frame, x, y }: Leap): Cause | undefined {
  const { replica, due, velocity } = take;
  const [size, speed] = [magnitude(x, y), at(velocity.speed, frame)];
  const ahead = (x * at(velocity.x, frame) + y * at(velocity.y, frame)) / speed;
  if (-ahead > ALONG * size && isBriefStall(take, frame, -ahead)) return "recovery";
  const [offX, offY] = [at(replica.x, frame) - at(due.x, frame), at(replica.y, frame) - at(due.y, frame)];
  if (magnitude(offX, offY) > magnitude(offX - x, offY - y)) return "unprovoked";
  return size < SMALL_CORRECTION || ahead > ALONG * size ? "recovery" : undefined;
}
