import { itemAt } from "@/lib/arrays";
import type { Point } from "@/lib/clip/clip";
import type { Path } from "@/lib/clip/geometry";
import { clamp, magnitude } from "../state";

/** Makes the function that says how far along a path its nearest point to another is. */
export function nearestFinder({ points, distances }: Path): (point: Point) => number {
  const segments = points.slice(1).map((to, index) => {
    const { x, y } = itemAt(points, index);
    const from = itemAt(distances, index);
    return { x, y, runX: to.x - x, runY: to.y - y, from, length: itemAt(distances, index + 1) - from };
  });
  // Segments are grouped in circles, so that most need not be looked at.
  const size = Math.ceil(Math.sqrt(segments.length) / 2);
  const groups = Array.from({ length: Math.ceil(segments.length / size) }, (_, index) => {
    const members = segments.slice(index * size, (index + 1) * size);
    const { x, y } = itemAt(members, members.length >> 1);
    const ends = points.slice(index * size, (index + 1) * size + 1);
    return { x, y, radius: Math.max(...ends.map((end) => magnitude(end.x - x, end.y - y))), members };
  });
  return ({ x, y }) => {
    let bound = Number.POSITIVE_INFINITY;
    for (const group of groups) bound = Math.min(bound, magnitude(group.x - x, group.y - y));
    let least = Number.POSITIVE_INFINITY;
    let along = 0;
    for (const group of groups) {
      if (magnitude(group.x - x, group.y - y) - group.radius > bound) continue;
      for (const segment of group.members) {
        const [offX, offY] = [x - segment.x, y - segment.y];
        const share = clamp((offX * segment.runX + offY * segment.runY) / segment.length ** 2, 0, 1);
        const gap = magnitude(offX - share * segment.runX, offY - share * segment.runY);
        if (gap < least) {
          least = gap;
          along = segment.from + share * segment.length;
        }
      }
    }
    return along;
  };
}
