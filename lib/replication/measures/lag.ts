import { itemAt } from "@/lib/arrays";
import type { Point } from "@/lib/clip/clip";
import { clamp, magnitude } from "../state";

const MOST_ROUNDS = 12;
const CLOSE_ENOUGH_STEPS = 1e-3;

/** Compares the replica with the truth `steps` earlier, and says how many more steps would fit better. */
function compareAt(truth: readonly Point[], replica: readonly Point[], steps: number) {
  const whole = Math.floor(steps);
  const fraction = steps - whole;
  let errorSum = 0;
  let ahead = 0;
  let travelSquared = 0;
  for (let step = whole + 1; step < replica.length; step++) {
    const later = itemAt(truth, step - whole);
    const earlier = itemAt(truth, step - whole - 1);
    const shown = itemAt(replica, step);
    const travelX = later.x - earlier.x;
    const travelY = later.y - earlier.y;
    const gapX = later.x - travelX * fraction - shown.x;
    const gapY = later.y - travelY * fraction - shown.y;
    errorSum += magnitude(gapX, gapY);
    ahead += gapX * travelX + gapY * travelY;
    travelSquared += travelX * travelX + travelY * travelY;
  }
  return { meanError: errorSum / (replica.length - whole - 1), more: travelSquared > 0 ? ahead / travelSquared : 0 };
}

/** The constant lag, up to half the clip, that best explains a replica (Gauss-Newton), and the error that is left. */
export function fitLag(truth: readonly Point[], replica: readonly Point[]): { steps: number; meanError: number } {
  let steps = 0;
  for (let round = 1; ; round++) {
    const { meanError, more } = compareAt(truth, replica, steps);
    const next = clamp(steps + more, 0, (truth.length - 1) / 2);
    if (round === MOST_ROUNDS || Math.abs(next - steps) < CLOSE_ENOUGH_STEPS) return { steps, meanError };
    steps = next;
  }
}
