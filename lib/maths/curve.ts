import { type Numbers, TOLERANCE } from "./summary";

/** How ratings move as the level grows. */
export type Direction = "falling" | "rising";

/** Why a level cannot be read off a curve. */
export type NoAnswer = "below-range" | "above-range" | "flat-curve";

const TIE = 1e-12;

/** A strictly monotone line through points. A position is a level, or its logarithm. */
export interface Curve {
  positions: number[];
  values: number[];
  /** 1 where the values rise, and -1 where they fall. */
  sign: number;
}

export interface LevelAxis {
  kind: "log" | "linear";
  position(level: number): number;
  /** Keeps the infinities that stand for beyond the range. */
  level(position: number): number;
}

const LOG_AXIS: LevelAxis = {
  kind: "log",
  position: Math.log,
  level: (position) => (Number.isFinite(position) ? Math.exp(position) : position),
};
const LINEAR_AXIS: LevelAxis = { kind: "linear", position: (level) => level, level: (position) => position };

export function axisFor(levels: readonly number[]): LevelAxis {
  return levels.every((level) => level > 0) ? LOG_AXIS : LINEAR_AXIS;
}

/** Centred isotonic regression, over ascending positions. A point of no weight is skipped. */
export function fitCurve(positions: Numbers, values: Numbers, weights: Numbers, direction: Direction): Curve {
  const sign = direction === "rising" ? 1 : -1;
  const curve: Curve = { positions: [], values: [], sign };
  const poolWeights: number[] = [];
  for (let index = 0; index < positions.length; index++) {
    let weight = weights[index] ?? 0;
    if (weight === 0) continue;
    let position = positions[index] ?? 0;
    let value = values[index] ?? 0;
    while (poolWeights.length > 0 && sign * (value - (curve.values[poolWeights.length - 1] ?? 0)) <= TIE) {
      const earlier = poolWeights.pop() ?? 0;
      weight += earlier;
      position += (((curve.positions.pop() ?? 0) - position) * earlier) / weight;
      value += (((curve.values.pop() ?? 0) - value) * earlier) / weight;
    }
    curve.positions.push(position);
    curve.values.push(value);
    poolWeights.push(weight);
  }
  return curve;
}

/** Linear, and constant beyond the ends. `from` is monotone in the direction of `sign`. NaN without any point. */
export function interpolate(from: readonly number[], to: readonly number[], at: number, sign = 1): number {
  let next = 0;
  while (next < from.length && sign * (from[next] ?? 0) < sign * at) next++;
  if (next === 0) return to[0] ?? Number.NaN;
  const before = to[next - 1] ?? 0;
  if (next === from.length) return before;
  const start = from[next - 1] ?? 0;
  return before + (((to[next] ?? 0) - before) * (at - start)) / ((from[next] ?? 0) - start);
}

export function valueAt(curve: Curve, position: number): number {
  return interpolate(curve.positions, curve.values, position);
}

/** Where the curve has a value: an infinity beyond either end, and NaN where a flat curve has it everywhere. */
export function positionOf({ positions, values, sign }: Curve, value: number): number {
  if (values.length === 0 || Number.isNaN(value)) return Number.NaN;
  if (sign * (value - (values[0] ?? 0)) < -TOLERANCE) return Number.NEGATIVE_INFINITY;
  if (sign * (value - (values[values.length - 1] ?? 0)) > TOLERANCE) return Number.POSITIVE_INFINITY;
  return values.length === 1 ? Number.NaN : interpolate(values, positions, value, sign);
}

/** The level at which a curve has a value, or why there is none. It never extrapolates. */
export function readOff(
  curve: Curve,
  axis: LevelAxis,
  value: number,
): { level: number | null; reason: NoAnswer | null } {
  if (curve.values.length < 2) return { level: null, reason: "flat-curve" };
  const position = positionOf(curve, value);
  if (Number.isFinite(position)) return { level: axis.level(position), reason: null };
  return { level: null, reason: position < 0 ? "below-range" : "above-range" };
}
