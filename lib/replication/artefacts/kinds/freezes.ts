import { at, stepLength } from "../../traces/motion/series";
import { defineArtefact, runsWhere } from "../artefact";
import { SLOWEST } from "../take";

/** A car at under this share of the true speed stands still, to the eye. */
const STILL = 0.2;
/** In seconds. Shorter stalls fall between the frames of a slow log, and count as judder. */
const SHORTEST = 0.08;

export const freezes = defineArtefact({
  key: "freezes",
  label: "Freezes",
  unit: "%",
  description: "The share of time for which the car stands, for 80 ms or more, while the true car drives on.",
  momentUnit: "s",
  limits: { rise: 0.5, moment: 0.25 },
  growsWith: [],
  foreshadowedBy: "straying",
  isFoundByFrame: true,
  pooling: "percent of time",
  find({ time, replica, due, velocity: { speed } }) {
    const secondsTo = (frame: number) => at(time, frame) - at(time, frame - 1);
    const paceTo = (frame: number) => stepLength(replica, frame - 1) / (secondsTo(frame) * at(speed, frame));
    /** The part of a frame beside a freeze that was frozen. Where it also holds the leap that catches up, a half. */
    const partOf = (frame: number) => {
      const pace = paceTo(frame);
      return Number.isFinite(pace) ? secondsTo(frame) * (pace > 1.1 ? 0.5 : Math.max(0, 1 - pace)) : 0;
    };
    // The speed is a mean, and takes a moment to show that the true car has hit a wall.
    const isFrozen = (frame: number) =>
      at(speed, frame) >= SLOWEST && paceTo(frame) < STILL && stepLength(due, frame - 1) >= SLOWEST * secondsTo(frame);
    return runsWhere(1, time.length, isFrozen)
      .map(([from, to]) => ({ from, to, size: at(time, to) - at(time, from - 1) + partOf(from - 1) + partOf(to + 1) }))
      .filter(({ size }) => size >= SHORTEST);
  },
});
