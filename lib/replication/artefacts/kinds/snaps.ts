import { magnitude } from "../../state";
import { defineArtefact } from "../artefact";
import { weightOfLeap } from "../leaps";

export const snaps = defineArtefact({
  key: "snaps",
  label: "Snaps",
  unit: "m/s",
  description: "The distance that the car jumps in a second, in leaps from one frame to the next.",
  momentUnit: "m",
  limits: { rise: 0.03, moment: 0.3 },
  growsWithDriving: true,
  pooling: "per second",
  find: ({ leaps }) =>
    leaps.map(({ frame, x, y }) => {
      const size = magnitude(x, y);
      return { from: frame, to: frame, size, weight: weightOfLeap(size), direction: { x, y, z: 0 } };
    }),
});
