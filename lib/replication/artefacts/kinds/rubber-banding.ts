import { at } from "../../traces/motion/series";
import { type Cause, defineArtefact, type Episode, runsWhere } from "../artefact";
import { ON_THE_GROUND } from "../demands";
import { causeOfLeap } from "../leap-cause";
import { weightOfLeap } from "../leaps";
import { paceAt, SLOWEST } from "../take";

/** As shares of the true speed: a pull lasts while the car loses ground, and counts if it ever goes backwards. */
const LOSING = 0.9;
const BACKWARDS = -0.1;

export const rubberBanding = defineArtefact({
  key: "rubberBanding",
  label: "Rubber-banding",
  unit: "m/s",
  description: "The ground that the car loses in a second by being pulled back along its path, at once or gradually.",
  momentUnit: "m",
  limits: { rise: 0.03, moment: 0.5 },
  growsWith: ON_THE_GROUND,
  foreshadowedBy: "judder",
  isFoundByFrame: true,
  pooling: "per second",
  find(take) {
    const { time, velocity, leaps } = take;
    const pulls: Episode[] = [];
    const add = (from: number, to: number, size: number, cause?: Cause) => {
      const direction = { x: at(velocity.x, from), y: at(velocity.y, from), z: 0 };
      if (weightOfLeap(size) > 0) pulls.push({ from, to, size, weight: weightOfLeap(size), direction, cause });
    };
    // A frame's own travel hides a leap back in a slow log, so leaps are counted apart.
    const isLeap = new Uint8Array(time.length);
    for (const leap of leaps) {
      const { frame, x, y } = leap;
      isLeap[frame] = 1;
      const speed = at(velocity.speed, frame);
      const back = -(x * at(velocity.x, frame) + y * at(velocity.y, frame)) / speed;
      if (speed >= SLOWEST) add(frame, frame, back, causeOfLeap(take, leap));
    }
    for (const [from, to] of runsWhere(1, time.length, (frame) => !isLeap[frame] && paceAt(take, frame) < LOSING)) {
      let [lost, slowest] = [0, 1];
      for (let frame = from; frame <= to; frame++) {
        const pace = paceAt(take, frame);
        lost += (1 - pace) * at(velocity.speed, frame) * (at(time, frame) - at(time, frame - 1));
        slowest = Math.min(slowest, pace);
      }
      if (slowest < BACKWARDS) add(from, to, lost);
    }
    return pulls;
  },
});
