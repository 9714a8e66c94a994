import { itemAt } from "@/lib/arrays";
import { clamp } from "./numbers";
import { sum } from "./summary";

export interface Unknown {
  start: number;
  least: number;
  most: number;
}

/** One miss, with its derivative by each unknown. */
export interface Residual {
  value: number;
  slopes: readonly number[];
}

const MOST_STEPS = 200;
const SWEEPS = 40;
const FIRST_DAMPING = 0.01;
const MOST_DAMPING = 1e8;
/** A step that removes less than this share of the squares is the last. */
const SETTLED = 1e-7;

const squaresOf = (residuals: readonly Residual[]): number => sum(residuals.map(({ value }) => value * value));

/** A damped Gauss-Newton step. Solving for one unknown at a time keeps each within its bounds. */
function stepFrom(
  values: readonly number[],
  unknowns: readonly Unknown[],
  residuals: readonly Residual[],
  damping: number,
): number[] {
  const size = values.length;
  const gradient = new Float64Array(size);
  const curvature = new Float64Array(size * size);
  for (const { value, slopes } of residuals) {
    for (let row = 0; row < size; row++) {
      const slope = slopes[row] ?? 0;
      if (slope === 0) continue;
      gradient[row] = (gradient[row] ?? 0) + slope * value;
      for (let column = 0; column < size; column++)
        curvature[row * size + column] = (curvature[row * size + column] ?? 0) + slope * (slopes[column] ?? 0);
    }
  }
  const moves = new Float64Array(size);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let row = 0; row < size; row++) {
      const own = (curvature[row * size + row] ?? 0) * (1 + damping);
      if (own === 0) continue;
      let pull = gradient[row] ?? 0;
      for (let column = 0; column < size; column++)
        if (column !== row) pull += (curvature[row * size + column] ?? 0) * (moves[column] ?? 0);
      const { least, most } = itemAt(unknowns, row);
      const value = values[row] ?? 0;
      moves[row] = clamp(-pull / own, least - value, most - value);
    }
  }
  return unknowns.map(({ least, most }, at) => clamp(itemAt(values, at) + itemAt(moves, at), least, most));
}

/** The values, within their bounds, at which the squared residuals have a least sum, by Levenberg and Marquardt's method. */
export function boundedLeastSquares(
  unknowns: readonly Unknown[],
  residualsAt: (values: readonly number[]) => Residual[],
): number[] {
  let values = unknowns.map(({ start }) => start);
  let residuals = residualsAt(values);
  let damping = FIRST_DAMPING;
  for (let step = 0; step < MOST_STEPS && damping < MOST_DAMPING; step++) {
    const tried = stepFrom(values, unknowns, residuals, damping);
    const after = residualsAt(tried);
    const [squares, left] = [squaresOf(residuals), squaresOf(after)];
    if (!(left <= squares)) {
      damping *= 8;
      continue;
    }
    [values, residuals, damping] = [tried, after, damping / 4];
    if (squares - left <= SETTLED * squares) break;
  }
  return values;
}
