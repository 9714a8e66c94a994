import { at, type Series } from "../../traces/motion/series";
import { defineArtefact } from "../artefact";
import { IN_TURNS } from "../demands";
import type { Poses } from "../footage";
import { SLOWEST, type Take } from "../take";

/** The speed to a car's own left, averaged so that a shiver or a wobble comes to nothing. */
function sidewaysSpeeds({ time, smoothed }: Take, { x, y }: Poses, cos: Series, sin: Series): Series {
  const speeds = new Float64Array(time.length);
  for (let frame = 0; frame < time.length; frame++) {
    const from = Math.max(frame - 1, 0);
    const to = Math.min(frame + 1, time.length - 1);
    // Each of the two steps is taken against the heading halfway through it.
    const leftward =
      (at(y, frame) - at(y, from)) * (at(cos, from) + at(cos, frame)) -
      (at(x, frame) - at(x, from)) * (at(sin, from) + at(sin, frame)) +
      (at(y, to) - at(y, frame)) * (at(cos, frame) + at(cos, to)) -
      (at(x, to) - at(x, frame)) * (at(sin, frame) + at(sin, to));
    speeds[frame] = leftward / (2 * (at(time, to) - at(time, from)));
  }
  return smoothed(speeds);
}

export const sliding = defineArtefact({
  key: "sliding",
  label: "Sliding",
  unit: "rad",
  description: "The mean angle between where the car points and where it goes, beyond the true car's own slip.",
  momentUnit: "rad",
  limits: { rise: 0.02, moment: 0.2 },
  growsWith: IN_TURNS,
  needs: "headings",
  pooling: "mean",
  find(take) {
    const { replica, due, facing, velocity, footage } = take;
    if (!footage.hasHeadings) return null;
    const { length } = take.time;
    const [cos, sin] = [new Float64Array(length), new Float64Array(length)];
    for (let frame = 0; frame < length; frame++) {
      cos[frame] = Math.cos(at(replica.heading, frame));
      sin[frame] = Math.sin(at(replica.heading, frame));
    }
    const values = sidewaysSpeeds(take, replica, cos, sin);
    const slips = sidewaysSpeeds(take, due, facing.cos, facing.sin);
    for (let frame = 0; frame < length; frame++) {
      const speed = Math.max(at(velocity.speed, frame), SLOWEST);
      const shown = Math.min(Math.abs(at(values, frame)) / speed, 1);
      const slip = Math.abs(at(slips, frame)) / speed;
      // The difference of the two angles whose sines those are.
      values[frame] =
        shown > slip ? Math.asin(shown * Math.sqrt(1 - slip * slip) - slip * Math.sqrt(1 - shown * shown)) : 0;
    }
    return { values };
  },
});
