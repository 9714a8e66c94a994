import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import { directionOf, distanceBetween, shifted, turnBetween } from "@/lib/clip/geometry";
import { intervalOf } from "@/lib/maths/search";
import { type Loop, type PathPoint, roadAlong } from "../drives/loop";

const START_LINE: Point = { x: -10, y: -70 };

/** Where the straights would meet, and the radius that rounds each corner. */
const CORNERS = [
  // The fast bend
  { x: 150, y: -70, radius: 85 },
  { x: 150, y: 70, radius: 35 },
  // The chicane
  { x: 55, y: 70, radius: 20 },
  { x: 35, y: 45, radius: 20 },
  // The hairpin
  { x: -150, y: 45, radius: 16 },
  { x: -150, y: 12, radius: 16 },
  { x: -70, y: 12, radius: 28 },
  { x: -70, y: -70, radius: 32 },
];

function centreLoop(): Loop {
  const pieces: PathPoint[] = [];
  const marks = [0];
  const add = (from: Point, heading: number, curvature: number, length: number) => {
    pieces.push({ x: from.x, y: from.y, heading, curvature });
    marks.push(itemAt(marks, marks.length - 1) + length);
  };
  let from = START_LINE;
  for (const [index, corner] of CORNERS.entries()) {
    const heading = directionOf(from, corner);
    const turn = turnBetween(heading, directionOf(corner, CORNERS[index + 1] ?? START_LINE));
    const cut = corner.radius * Math.tan(Math.abs(turn) / 2);
    add(from, heading, 0, distanceBetween(from, corner) - cut);
    add(shifted(corner, heading, -cut), heading, Math.sign(turn) / corner.radius, corner.radius * Math.abs(turn));
    from = shifted(corner, heading + turn, cut);
  }
  add(from, directionOf(from, START_LINE), 0, distanceBetween(from, START_LINE));
  return {
    length: itemAt(marks, pieces.length),
    at(along) {
      const index = intervalOf(marks, along);
      const piece = itemAt(pieces, index);
      const { heading, curvature } = piece;
      const run = along - itemAt(marks, index);
      const chord = curvature === 0 ? run : (2 * Math.sin((curvature * run) / 2)) / curvature;
      return {
        ...shifted(piece, heading + (curvature * run) / 2, chord),
        heading: heading + curvature * run,
        curvature,
      };
    },
  };
}

/** The road of the `circuit` drive. */
export function circuitRoad(width: number): Road {
  return roadAlong(centreLoop(), width);
}
