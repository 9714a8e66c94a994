import { magnitude, wrapAngle } from "../state";
import { at, numbersFrom, type Series } from "../traces/motion/series";
import type { Demand } from "./demands";
import type { Take } from "./take";
import { SLOT_SECONDS, type Slots } from "./tally";

/** How hard the true car was driven, in each slot. */
export type Driving = Record<Demand, Series>;

export function drivingOf(takes: readonly { take: Take; slotOf: Uint32Array }[], slots: Slots): Driving {
  const { length } = slots.starts;
  const blank = () => new Float64Array(length);
  const [vx, vy, cos, sin, z] = [blank(), blank(), blank(), blank(), blank()];
  const isJoined = new Uint8Array(length);
  for (const { take, slotOf } of takes) {
    const { velocity, facing, due, seconds } = take;
    for (let frame = 0; frame < seconds.length; frame++) {
      const slot = slotOf[frame] ?? 0;
      const share = at(seconds, frame) / (slots.seconds[slot] ?? 1);
      vx[slot] = at(vx, slot) + share * at(velocity.x, frame);
      vy[slot] = at(vy, slot) + share * at(velocity.y, frame);
      cos[slot] = at(cos, slot) + share * at(facing.cos, frame);
      sin[slot] = at(sin, slot) + share * at(facing.sin, frame);
      if (due.z) z[slot] = at(z, slot) + share * at(due.z, frame);
    }
    isJoined.fill(1, (slotOf[0] ?? 0) + 1, (slotOf[slotOf.length - 1] ?? 0) + 1);
  }
  /** Nothing changes across a break between takes. */
  const rateOf = (values: Series, wrap = (change: number) => change) =>
    numbersFrom(length, (slot) => (isJoined[slot] ? wrap(at(values, slot) - at(values, slot - 1)) / SLOT_SECONDS : 0));
  const sizeOf = (x: Series, y: Series) => numbersFrom(length, (slot) => magnitude(at(x, slot), at(y, slot)));
  const [ax, ay] = [rateOf(vx), rateOf(vy)];
  const heading = numbersFrom(length, (slot) => Math.atan2(at(sin, slot), at(cos, slot)));
  return {
    acceleration: sizeOf(ax, ay),
    jerk: sizeOf(rateOf(ax), rateOf(ay)).map((jerk, slot) => (isJoined[slot - 1] ? jerk : 0)),
    speed: sizeOf(vx, vy),
    turning: rateOf(heading, wrapAngle).map(Math.abs),
    climbing: rateOf(z).map(Math.abs),
  };
}
