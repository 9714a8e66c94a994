import { type Curve, positionOf } from "./curve";
import { clamp } from "./numbers";

/** Between two levels, a `curved` interval allows for a bend. A `straight` one takes the line as exact. */
export const INTERVAL_METHODS = ["curved", "straight"] as const;
export type IntervalMethod = (typeof INTERVAL_METHODS)[number];

export const USUAL_INTERVALS: IntervalMethod = "curved";
/** Protocols and exports that name no method date from when this was the only one. */
export const UNNAMED_INTERVALS: IntervalMethod = "straight";

// With both its sides scaled to 1, a bent piece of a curve is the parabola t + bend · t (1 − t).

/** Any more, and the piece would turn against the curve's direction. */
const MOST_BEND = 1;

/** That of the parabola through the piece that starts at the point `start`, and through the point `third`. */
function bendThrough({ positions, values }: Curve, start: number, third: number): number {
  if (third < 0 || third >= positions.length) return 0;
  const [position, value] = [positions[start] ?? 0, values[start] ?? 0];
  const along = ((positions[third] ?? 0) - position) / ((positions[start + 1] ?? 0) - position);
  const risen = ((values[third] ?? 0) - value) / ((values[start + 1] ?? 0) - value);
  return clamp((risen - along) / (along * (1 - along)), -MOST_BEND, MOST_BEND);
}

/** How far along a bent piece it has made this share of its rise. */
function alongBent(risen: number, bend: number): number {
  if (risen <= 0) return 0;
  return (2 * risen) / (1 + bend + Math.sqrt(Math.max(0, (1 + bend) ** 2 - 4 * bend * risen)));
}

/**
 * The first and the last position at which a curve may have a value: on the straight line between two points, or on the
 * parabola through them and either neighbour. With no neighbour it may bend either way. Off the curve, as `positionOf`.
 */
export function bentPositions(curve: Curve, value: number): [first: number, last: number] {
  const { positions } = curve;
  const straight = positionOf(curve, value);
  if (!Number.isFinite(straight)) return [straight, straight];
  let start = 0;
  while (start < positions.length - 2 && (positions[start + 1] ?? 0) < straight) start++;
  const from = positions[start] ?? 0;
  const length = (positions[start + 1] ?? 0) - from;
  const isAlone = positions.length === 2;
  const before = isAlone ? MOST_BEND : bendThrough(curve, start, start - 1);
  const after = isAlone ? -MOST_BEND : bendThrough(curve, start, start + 2);
  const risen = (straight - from) / length;
  return [
    Math.min(straight, from + length * alongBent(risen, Math.max(before, after))),
    Math.max(straight, from + length * alongBent(risen, Math.min(before, after))),
  ];
}

export function positionsUnder(
  intervals: IntervalMethod | undefined,
  curve: Curve,
  value: number,
): [first: number, last: number] {
  if (intervals === "curved") return bentPositions(curve, value);
  const position = positionOf(curve, value);
  return [position, position];
}
