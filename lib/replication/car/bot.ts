import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import { directionOf, distanceBetween, turnBetween } from "@/lib/clip/geometry";
import { aroundLoop } from "../drives/loop";
import { mapRoad, type RoadMap } from "../drives/road-map";
import { clamp, type Motion, magnitude, mix } from "../state";
import { type Controls, GRAVITY, type Vehicle, WHEELBASE } from "./vehicle";

export interface RacePlan {
  line: RoadMap;
  /** The highest speed from which every bend ahead can still be taken. */
  speedAt(along: number): number;
}

const SMOOTHING_PASSES = 30;
const SPEED_SPACING = 2;
const FASTEST_SPEED = 60;
/** Shares of the tyres' grip. */
const CORNERING_SHARE = 0.8;
const BRAKING_SHARE = 0.55;
const LOOK_AHEAD = { metres: 4, seconds: 0.45 };
const PEDAL_LOOK_AHEAD_SECONDS = 0.25;
/** The speed error, in m/s, that floors a pedal. */
const FULL_PEDAL_ERROR = 2.5;

/** Smoothing the centre line cuts each corner by a few metres, as a racing line does. */
function racingLine(centreLine: Point[]): RoadMap {
  let points = centreLine;
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    points = points.map((point, index, all) => {
      const [before, after] = [itemAt(all, (index || all.length) - 1), itemAt(all, (index + 1) % all.length)];
      return { x: (before.x + 2 * point.x + after.x) / 4, y: (before.y + 2 * point.y + after.y) / 4 };
    });
  }
  return mapRoad({ centreLine: points, closed: true });
}

/** Plans a closed road. */
export function planRace(road: Road, { grip }: Vehicle): RacePlan {
  const line = racingLine(road.centreLine);
  const count = Math.ceil(line.length / SPEED_SPACING);
  const spacing = line.length / count;
  const speeds = Array.from({ length: count }, (_, index) => {
    const curvature = Math.abs(line.at(index * spacing).curvature);
    return Math.min(FASTEST_SPEED, Math.sqrt((CORNERING_SHARE * grip * GRAVITY) / curvature));
  });
  // Backwards and twice round, so that braking for the first bend can begin before the start line.
  for (let index = 2 * count - 1; index >= 0; index--) {
    const brakingFrom = Math.sqrt(
      itemAt(speeds, (index + 1) % count) ** 2 + 2 * BRAKING_SHARE * grip * GRAVITY * spacing,
    );
    speeds[index % count] = Math.min(itemAt(speeds, index % count), brakingFrom);
  }
  return {
    line,
    speedAt(along) {
      const place = aroundLoop(along, line.length) / spacing;
      const index = Math.floor(place);
      return mix(itemAt(speeds, index % count), itemAt(speeds, (index + 1) % count), place - index);
    },
  };
}

/** The racing bot. It has no memory, so it can be shown a state that is stale or predicted. */
export function botControls({ line, speedAt }: RacePlan, observed: Motion): Controls {
  const { along } = line.locate(observed);
  const speed = magnitude(observed.vx, observed.vy);
  // Pure pursuit: steer onto the circle that passes through a point ahead on the line.
  const aim = line.at(along + LOOK_AHEAD.metres + LOOK_AHEAD.seconds * speed);
  const bearing = turnBetween(observed.heading, directionOf(observed, aim));
  const steering = Math.atan2(2 * WHEELBASE * Math.sin(bearing), distanceBetween(observed, aim));
  const pedal = clamp((speedAt(along + PEDAL_LOOK_AHEAD_SECONDS * speed) - speed) / FULL_PEDAL_ERROR, -1, 1);
  return { steering, throttle: Math.max(pedal, 0), brake: Math.max(-pedal, 0) };
}
