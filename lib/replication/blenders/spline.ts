import { hermite, hermiteSlope } from "@/lib/maths/cubic";
import { defineBlender } from "./blender";
import { blendMs, transitions } from "./transition";

export const spline = defineBlender({
  kind: "spline",
  description: "Follows a cubic Bézier curve to where the car is predicted to be at the end of the blend.",
  source: "Gundevia",
  parameters: { blendMs },
  create(settings) {
    const seconds = settings.blendMs / 1000;
    return transitions(seconds, (from, { time, predictAt }) => {
      const to = predictAt(time + seconds);
      const xs = [from.x, from.vx * seconds, to.x, to.vx * seconds] as const;
      const ys = [from.y, from.vy * seconds, to.y, to.vy * seconds] as const;
      return (progress) => ({
        x: hermite(...xs, progress),
        y: hermite(...ys, progress),
        vx: hermiteSlope(...xs, progress) / seconds,
        vy: hermiteSlope(...ys, progress) / seconds,
      });
    });
  },
});
