import { itemAt } from "@/lib/arrays";
import { hermite } from "@/lib/maths/cubic";
import { intervalOf } from "@/lib/maths/search";
import { FULL_TURN, magnitude } from "../state";
import { defineDrive } from "./drive";
import { halfExtents, type Loop, lapping, ovalParameters } from "./loop";

const SLICES = 512;
const SLICE_ANGLE = FULL_TURN / SLICES;

function ellipseLoop(long: number, short: number): Loop {
  const metresPerRadian = (angle: number) => magnitude(long * Math.cos(angle), short * Math.sin(angle));
  // Arc length has no closed form: tabulate it by Simpson's rule, and invert the table with cubics.
  const marks = [0];
  for (let slice = 0; slice < SLICES; slice++) {
    const rate = (offset: number) => metresPerRadian((slice + offset) * SLICE_ANGLE);
    marks.push(itemAt(marks, slice) + (SLICE_ANGLE * (rate(0) + 4 * rate(0.5) + rate(1))) / 6);
  }
  return {
    length: itemAt(marks, SLICES),
    at(along) {
      const slice = intervalOf(marks, along);
      const span = itemAt(marks, slice + 1) - itemAt(marks, slice);
      const from = slice * SLICE_ANGLE;
      const to = from + SLICE_ANGLE;
      const fraction = (along - itemAt(marks, slice)) / span;
      const angle = hermite(from, span / metresPerRadian(from), to, span / metresPerRadian(to), fraction);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const curvature = (long * short) / magnitude(long * cos, short * sin) ** 3;
      return { x: long * sin, y: -short * cos, heading: Math.atan2(short * sin, long * cos), curvature };
    },
  };
}

export const ellipse = defineDrive({
  kind: "ellipse",
  description: "An ellipse at a steady speed, from the middle of a long side.",
  source: "Kenny et al.",
  parameters: ovalParameters,
  create(settings) {
    const { long, short } = halfExtents(settings);
    const loop = ellipseLoop(long, short);
    return lapping(loop, loop.length / settings.lapSeconds, settings);
  },
});
