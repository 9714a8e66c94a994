import type { Rotation } from "@dimforge/rapier3d-deterministic-compat";
import type { Point } from "@/lib/clip/clip";
import { magnitude, wrapAngle } from "../state";

// Browsers round Math.sin and its kin each in their own way. They agree on + − × ÷ and the square root, so all that
// moves a driven car is made from those.

const SERIES_TERMS = 14;

/** The unit vector at an angle, by the series of the sine and the cosine. */
export function unitAt(angle: number): Point {
  const turned = wrapAngle(angle);
  const square = turned * turned;
  let [cos, sin] = [1, 1];
  for (let order = 2 * SERIES_TERMS; order > 0; order -= 2) {
    cos = 1 - (cos * square) / (order * (order - 1));
    sin = 1 - (sin * square) / (order * (order + 1));
  }
  return { x: cos, y: sin * turned };
}

/** Level, and facing along a unit vector. */
export function facing({ x, y }: Point): Rotation {
  const half = (cos: number): number => Math.sqrt(Math.max(0, (1 + cos) / 2));
  return { x: 0, y: 0, z: y < 0 ? -half(-x) : half(-x), w: half(x) };
}

/** The unit vector on the ground along which a body faces. */
export function forwardsOf({ x, y, z, w }: Rotation): Point {
  const ahead = { x: 1 - 2 * (y * y + z * z), y: 2 * (w * z + x * y) };
  const length = magnitude(ahead.x, ahead.y) || 1;
  return { x: ahead.x / length, y: ahead.y / length };
}
