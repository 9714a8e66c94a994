import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import { directionOf, distanceBetween, pathThrough, shifted, turnBetween } from "@/lib/clip/geometry";
import { hermite } from "@/lib/maths/cubic";
import { intervalOf } from "@/lib/maths/search";
import { nearestFinder } from "../measures/nearest";
import { clamp } from "../state";
import { aroundLoop, type PathPoint } from "./loop";

export interface RoadPlace {
  /** From the line's first point. */
  along: number;
  /** To the left of the line. */
  left: number;
}

/** A smooth line through a road's points. A closed one repeats, and an open one carries straight on. */
export interface RoadMap {
  length: number;
  at(along: number): PathPoint;
  /** The nearest place on the line. */
  locate(point: Point): RoadPlace;
}

const REFINEMENTS = 2;

export function mapRoad({ centreLine, closed }: Pick<Road, "centreLine" | "closed">): RoadMap {
  const { points, distances, length } = pathThrough(closed ? [...centreLine, itemAt(centreLine, 0)] : centreLine);
  const nearestAlong = nearestFinder({ points, distances, length });
  const last = points.length - 1;
  const headings = points.map((point, index) => {
    const before = points[index - 1] ?? (closed ? itemAt(points, last - 1) : point);
    return directionOf(before, points[index + 1] ?? (closed ? itemAt(points, 1) : point));
  });

  function at(along: number): PathPoint {
    const within = closed ? aroundLoop(along, length) : clamp(along, 0, length);
    const index = intervalOf(distances, within);
    const [from, to] = [itemAt(points, index), itemAt(points, index + 1)];
    const [start, end] = [itemAt(headings, index), itemAt(headings, index + 1)];
    const span = Math.max(distanceBetween(from, to), Number.EPSILON);
    const share = clamp((within - itemAt(distances, index)) / span, 0, 1);
    const turn = turnBetween(start, end);
    const heading = start + turn * share;
    const x = hermite(from.x, span * Math.cos(start), to.x, span * Math.cos(end), share);
    const y = hermite(from.y, span * Math.sin(start), to.y, span * Math.sin(end), share);
    if (closed || along === within) return { x, y, heading, curvature: turn / span };
    return { ...shifted({ x, y }, heading, along - within), heading, curvature: 0 };
  }

  function locate(point: Point): RoadPlace {
    let along = nearestAlong(point);
    let left = 0;
    for (let round = 0; round < REFINEMENTS; round++) {
      const { x, y, heading } = at(along);
      along += (point.x - x) * Math.cos(heading) + (point.y - y) * Math.sin(heading);
      left = (point.y - y) * Math.cos(heading) - (point.x - x) * Math.sin(heading);
    }
    return { along, left };
  }

  return { length, at, locate };
}
