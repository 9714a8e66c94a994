import { itemAt } from "../arrays";
import { clamp } from "../maths/numbers";
import type { Point } from "./clip";

export function distanceBetween(first: Point, second: Point): number {
  return Math.hypot(second.x - first.x, second.y - first.y);
}

export function directionOf(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The shorter turn from one angle to another, positive anticlockwise. */
export function turnBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

/** The point `ahead` of another along a heading, and to the `left` of that line. */
export function shifted(point: Point, heading: number, ahead: number, left = 0): Point {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return { x: point.x + ahead * cos - left * sin, y: point.y + ahead * sin + left * cos };
}

/** Points, with the distance along the line to each. */
export interface Path {
  points: Point[];
  distances: number[];
  length: number;
}

export function pathThrough(points: Point[]): Path {
  let length = 0;
  const distances = points.map((point, index) => {
    length += distanceBetween(points[index - 1] ?? point, point);
    return length;
  });
  return { points, distances, length };
}

/** Stops at the path's ends. */
export function pointAlong({ points, distances }: Path, distance: number): Point {
  let [low, high] = [0, points.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (itemAt(distances, middle) <= distance) low = middle;
    else high = middle;
  }
  const [from, to] = [itemAt(points, low), itemAt(points, high)];
  const span = itemAt(distances, high) - itemAt(distances, low);
  const share = span > 0 ? clamp((distance - itemAt(distances, low)) / span, 0, 1) : 0;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The middle and half-extents of the points' box, in axes turned to a heading. */
export function boxAround(points: Point[], heading = 0): { middle: Point; halfLength: number; halfWidth: number } {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  let [back, front, right, left] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y } of points) {
    back = Math.min(back, x * cos + y * sin);
    front = Math.max(front, x * cos + y * sin);
    right = Math.min(right, y * cos - x * sin);
    left = Math.max(left, y * cos - x * sin);
  }
  return {
    middle: shifted({ x: 0, y: 0 }, heading, (back + front) / 2, (right + left) / 2),
    halfLength: (front - back) / 2,
    halfWidth: (left - right) / 2,
  };
}
