import { at } from "../../traces/motion/series";
import { defineArtefact } from "../artefact";
import { SLOWEST } from "../take";

export const lag = defineArtefact({
  key: "lag",
  label: "Mean lag",
  unit: "s",
  description: "How long ago the true car was where the replica is, along its path. Being ahead counts as none.",
  momentUnit: "s",
  limits: { rise: 0.02, moment: 0.25 },
  growsWith: [],
  pooling: "mean",
  find({ time, replica, due, velocity, usualLag }) {
    const values = new Float64Array(time.length);
    for (let frame = 0; frame < time.length; frame++) {
      const behind =
        (at(due.x, frame) - at(replica.x, frame)) * at(velocity.x, frame) +
        (at(due.y, frame) - at(replica.y, frame)) * at(velocity.y, frame);
      // A car that hardly moves shows no lag of its own, and keeps the usual one.
      values[frame] = Math.max(0, usualLag + behind / (at(velocity.speed, frame) ** 2 + SLOWEST ** 2));
    }
    return { values };
  },
});
