import { itemAt } from "@/lib/arrays";
import { dot, type Matrix, positiveInverse, times } from "./matrix";

/** A value that is not finite marks a point as out of bounds. */
export type Objective = (point: Float64Array) => { value: number; gradient: Float64Array };

const MOST_STEPS = 300;
const MOST_HALVINGS = 40;
const LONGEST_STEP = 4;
/** Of the fall that one more step promises. */
const SETTLED = 1e-11;
const ROUNDING = 1e-13;
const NUDGE = 1e-6;

/** The second derivatives, from differences of the gradient. */
export function curvatureAt(objective: Objective, point: Float64Array): Matrix {
  const here = objective(point).gradient;
  const rows = Array.from(point, (value, index) =>
    objective(point.with(index, value + NUDGE)).gradient.map((slope, other) => (slope - (here[other] ?? 0)) / NUDGE),
  );
  return rows.map((row, index) => row.map((value, other) => (value + (rows[other]?.[index] ?? 0)) / 2));
}

/** Far from a minimum the curvature need not be positive, and a ridge makes it so. */
function dampedInverse(curvature: Matrix): Float64Array[] | null {
  for (let ridge = 1e-3; ridge < 1e9; ridge *= 10) {
    const inverse = positiveInverse(curvature.map((row, index) => row.with(index, (row[index] ?? 0) + ridge)));
    if (inverse) return [...inverse];
  }
  return null;
}

function learnFromStep(inverse: Float64Array[], step: Float64Array, change: Float64Array): void {
  const along = dot(step, change);
  if (!(along > 0)) return;
  const expected = times(inverse, change);
  const stretch = 1 + dot(change, expected) / along;
  for (const [index, row] of inverse.entries()) {
    const [ownStep, ownExpected] = [itemAt(step, index), itemAt(expected, index)];
    for (let other = 0; other < row.length; other++) {
      const added = (stretch * ownStep - ownExpected) * (step[other] ?? 0) - ownStep * (expected[other] ?? 0);
      row[other] = (row[other] ?? 0) + added / along;
    }
  }
}

/** BFGS, for parameters of about unit size. A good guess at the curvature saves most of the steps. */
export function minimise(
  objective: Objective,
  start: Float64Array,
  curvature = curvatureAt(objective, start),
): { point: Float64Array; value: number; converged: boolean } {
  const inverse = dampedInverse(curvature);
  let here = { point: start, ...objective(start) };
  const stepDown = (uphill: Float64Array, fall: number) => {
    let length = Math.min(1, LONGEST_STEP / Math.max(...uphill.map(Math.abs)));
    for (let halving = 0; halving < MOST_HALVINGS; halving++, length /= 2) {
      const point = here.point.map((value, index) => value - length * (uphill[index] ?? 0));
      const there = objective(point);
      const enough = here.value - 1e-4 * length * fall + ROUNDING * Math.abs(here.value);
      if (Number.isFinite(there.value) && there.value <= enough) return { point, ...there };
    }
    return null;
  };
  for (let step = 0; inverse && step < MOST_STEPS; step++) {
    const { point, value, gradient } = here;
    const uphill = times(inverse, gradient);
    const fall = dot(uphill, gradient);
    if (fall < SETTLED) return { point, value, converged: true };
    const next = stepDown(uphill, fall);
    if (!next) break;
    learnFromStep(
      inverse,
      next.point.map((moved, index) => moved - (point[index] ?? 0)),
      next.gradient.map((slope, index) => slope - (gradient[index] ?? 0)),
    );
    here = next;
  }
  return { point: here.point, value: here.value, converged: false };
}
