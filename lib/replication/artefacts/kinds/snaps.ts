import { magnitude } from "../../state";
import { defineArtefact } from "../artefact";
import { ON_THE_GROUND } from "../demands";
import { causeOfLeap } from "../leap-cause";
import { weightOfLeap } from "../leaps";

export const snaps = defineArtefact({
  key: "snaps",
  label: "Snaps",
  unit: "m/s",
  description: "The distance that the car jumps in a second, in leaps from one frame to the next.",
  momentUnit: "m",
  limits: { rise: 0.03, moment: 0.5 },
  growsWith: ON_THE_GROUND,
  foreshadowedBy: "straying",
  isFoundByFrame: true,
  pooling: "per second",
  find: (take) =>
    take.leaps.map((leap) => {
      const { frame, x, y } = leap;
      const size = magnitude(x, y);
      return {
        from: frame,
        to: frame,
        size,
        weight: weightOfLeap(size),
        direction: { x, y, z: 0 },
        cause: causeOfLeap(take, leap),
      };
    }),
});
