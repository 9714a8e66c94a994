import { at } from "../../traces/motion/series";
import { defineArtefact } from "../artefact";
import { ON_THE_GROUND } from "../demands";

export const straying = defineArtefact({
  key: "straying",
  label: "Straying",
  unit: "m",
  description: "The mean distance from the true car, once the usual lag is allowed for.",
  momentUnit: "m",
  limits: { rise: 0.2, moment: 2 },
  growsWith: ON_THE_GROUND,
  pooling: "mean",
  find({ time, replica, due }) {
    const directionAt = (frame: number) => ({
      x: at(replica.x, frame) - at(due.x, frame),
      y: at(replica.y, frame) - at(due.y, frame),
      z: replica.z && due.z ? at(replica.z, frame) - at(due.z, frame) : 0,
    });
    const values = new Float64Array(time.length);
    for (let frame = 0; frame < time.length; frame++) {
      const { x, y, z } = directionAt(frame);
      values[frame] = Math.sqrt(x * x + y * y + z * z);
    }
    return { values, directionAt };
  },
});
