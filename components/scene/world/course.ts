import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import { directionOf, distanceBetween, pathThrough, pointAlong, shifted, turnBetween } from "@/lib/clip/geometry";
import { PointGrid } from "./point-grid";

/** A place on the road's centre line. */
export interface Station extends Point {
  heading: number;
  /** From the start line; negative before it. */
  along: number;
  /** One over the radius, positive in a left bend, averaged over a stretch. */
  bend: number;
}

/** The road at even steps, in the units of the scenery's models. */
export interface RoadSamples {
  stations: Station[];
  spacing: number;
  halfWidth: number;
  /** The clear ground between the road's edge and the barriers. */
  runOff: number;
  /** The stations, for finding those up to a building's depth beyond the barriers. */
  grid: PointGrid<Station>;
}

const CLOSEST_STATIONS = 1.5;
const MOST_STATIONS = 6000;
const BEND_STRETCH = 9;
const DEEPEST_PROP = 5;
const ROAD_BEYOND_ENDS = 400;

/** An open road runs on into the distance, unless it would cross itself. */
function runOn(line: Point[], end: Point, inward: Point, width: number): Point[] {
  const heading = directionOf(inward, end);
  const inTheWay = line.some((point) => {
    const { x: ahead, y: left } = shifted({ x: 0, y: 0 }, -heading, point.x - end.x, point.y - end.y);
    return ahead > width && ahead < ROAD_BEYOND_ENDS && Math.abs(left) < 2 * width;
  });
  return inTheWay ? [] : [shifted(end, heading, ROAD_BEYOND_ENDS)];
}

export function layCourse(road: Road, scale: number): RoadSamples {
  const line = road.centreLine.map(({ x, y }) => ({ x: x / scale, y: y / scale }));
  const width = road.width / scale;
  const [first, last] = [itemAt(line, 0), itemAt(line, line.length - 1)];
  const before = road.closed ? [] : runOn(line, first, itemAt(line, 1), width);
  const after = road.closed ? [first] : runOn(line, last, itemAt(line, line.length - 2), width);
  const path = pathThrough([...before, ...line, ...after]);
  const count = Math.max(4, Math.min(MOST_STATIONS, Math.round(path.length / CLOSEST_STATIONS)));
  const spacing = Math.max(path.length, CLOSEST_STATIONS) / count;
  const lap = spacing * count;

  const at = (distance: number): Point => pointAlong(path, road.closed ? ((distance % lap) + lap) % lap : distance);
  const headingAt = (distance: number): number => {
    const inside = road.closed ? distance : Math.min(lap, Math.max(0, distance));
    return directionOf(at(inside - 2 * spacing), at(inside + 2 * spacing));
  };
  // A circuit's two ends meet half a lap from the start line, so that the grid lies just behind it.
  const from = road.closed ? -lap / 2 : 0;
  const startLine = distanceBetween(before[0] ?? first, first);
  const stations = Array.from({ length: count + 1 }, (_, index): Station => {
    const distance = from + index * spacing;
    const turn = turnBetween(headingAt(distance - BEND_STRETCH), headingAt(distance + BEND_STRETCH));
    return {
      ...at(distance),
      heading: headingAt(distance),
      along: distance - startLine,
      bend: turn / (2 * BEND_STRETCH),
    };
  });
  const [halfWidth, runOff] = [width / 2, Math.max(7, width * 0.53)];
  return { stations, spacing, halfWidth, runOff, grid: new PointGrid(halfWidth + runOff + DEEPEST_PROP, stations) };
}
