import { distanceBetween } from "@/lib/clip/geometry";
import { randomStream } from "@/lib/maths/random";
import { parabola, turnAndAccelerate } from "../predictors/extrapolate";
import type { Predict } from "../predictors/predictor";
import { rotating } from "../predictors/rotating";
import type { Course } from "../traces/motion/motion";

const SECONDS_BETWEEN_STARTS = 0.2;

export const FORMULAS: Record<string, Predict> = {
  rotating: rotating.create(
    { compensateLatency: true },
    { stepSeconds: 0.02, random: randomStream(1, "predictor"), world: { road: null, obstacles: [] } },
    undefined,
  ),
  "second-order": parabola,
  "turn-accel": turnAndAccelerate,
};

/** The mean distance from the prediction to the car at each horizon, over starts spread evenly through the drives. */
export function predictionErrors(predict: Predict, drives: readonly Course[], horizons: readonly number[]): number[] {
  let sums = horizons.map(() => 0);
  let starts = 0;
  for (const { seconds, stateAt } of drives) {
    for (let time = 0; time + Math.max(...horizons) <= seconds; time += SECONDS_BETWEEN_STARTS, starts++) {
      const forecast = predict(stateAt(time));
      sums = horizons.map((age, index) => (sums[index] ?? 0) + distanceBetween(forecast(age), stateAt(time + age)));
    }
  }
  return sums.map((sum) => sum / starts);
}
