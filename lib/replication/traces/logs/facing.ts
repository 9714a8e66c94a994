import { itemAt } from "@/lib/arrays";
import { at, type Positions, type Series, stepLength } from "../motion/series";
import type { Axes } from "../reading/axes";
import type { DriveColumn } from "../reading/cells";
import { measured } from "../reading/measured";
import type { DriveTable } from "../reading/table";
import { sizeOf } from "../reading/units";

/** The mean cosine between the body and the motion, under which the headings are not believed. */
const LEAST_AGREEMENT = 0.7;
const CHECK_AXES = "check the axes (--axes) and the heading offset (--heading-offset)";

/** How well headings point along the path, weighted by distance: `along` counts reversing too, and `ahead` does not. */
function agreement(path: Positions, headingAt: (row: number) => number): { along: number; ahead: number } {
  const { x, y } = path;
  let [along, ahead, length] = [0, 0, 0];
  for (let row = 1; row < x.length; row++) {
    const slip = Math.atan2(at(y, row) - at(y, row - 1), at(x, row) - at(x, row - 1)) - headingAt(row);
    const step = stepLength(path, row - 1);
    along += step * Math.cos(2 * slip);
    ahead += step * Math.cos(slip);
    length += step;
  }
  return length > 0 ? { along: along / length, ahead: ahead / length } : { along: 1, ahead: 1 };
}

const QUARTER_TURN = Math.PI / 2;
/** A model is built facing along one of its axes, so it is out by a whole number of quarter turns. */
const MISFACINGS = [
  { turn: Math.PI, moves: "backwards, as in a log of Godot's VehicleBody3D, which faces +z", cure: "half a turn" },
  { turn: QUARTER_TURN, moves: "sideways, to its left", cure: "a quarter turn to the left" },
  { turn: -QUARTER_TURN, moves: "sideways, to its right", cure: "a quarter turn to the right" },
];

/** Says what is wrong if the true car does not point along its path, and suggests the turn where one would mend it. */
function findMisfacing(table: DriveTable, truth: Positions, headings: Series, offset: number): string | null {
  const turned = (turn: number) => agreement(truth, (row) => at(headings, row) + turn);
  const { along, ahead } = turned(0);
  if (along >= LEAST_AGREEMENT && ahead >= 0) return null;
  const found = MISFACINGS.find(({ turn }) => turned(turn).along >= LEAST_AGREEMENT && turned(turn).ahead > 0);
  if (!found) return `mostly moves sideways or backwards: ${CHECK_AXES}`;
  const quarters = Math.round((offset + found.turn) / QUARTER_TURN);
  table.suggestedHeadingOffset = Number((itemAt([0, 1, 2, -1], quarters & 3) * QUARTER_TURN).toFixed(5));
  return `mostly moves ${found.moves}: give both cars ${found.cure} (--heading-offset ${table.suggestedHeadingOffset})`;
}

/** The rows of one car, by which a file's headings are judged. */
export interface HeadedPath {
  noun: string;
  path: Positions;
  yaws: Series;
}

/**
 * The size in radians of a column's unit. A heading with no unit has the one in which the car keeps its angle to its
 * path. Warns of a car that faces aside, or refuses it if no axes were chosen.
 */
export function headingUnit(
  table: DriveTable,
  column: DriveColumn,
  { noun, path, yaws }: HeadedPath,
  axes: Axes,
  offset: number,
): number {
  const headingsIn = (size: number) => yaws.map((yaw) => axes.heading(yaw * size) + offset);
  const fit = (headings: Series) => agreement(path, (row) => at(headings, row)).along;
  const size = unitSize(table, column, () => {
    const [deg, rad] = [fit(headingsIn(sizeOf("angle", "deg"))), fit(headingsIn(1))];
    const isAside = Math.max(deg, rad) < LEAST_AGREEMENT && Math.min(deg, rad) <= -LEAST_AGREEMENT;
    return (isAside ? deg < rad : deg > rad) ? "deg" : "rad";
  });
  const headings = headingsIn(size);
  const misfacing = findMisfacing(table, path, headings, offset);
  if (misfacing && !table.settings.axes && fit(headings) < LEAST_AGREEMENT) {
    throw table.grid.error(`the ${noun} does not point the way that it moves: ${CHECK_AXES}`, undefined, column.index);
  }
  if (misfacing) table.warnings.push(`The ${noun} ${misfacing}.`);
  return size;
}

/** The size of a column's unit, without the cost of converting its values. */
export function unitSize(table: DriveTable, column: DriveColumn, assume: () => string): number {
  return at(measured(table, { ...column, values: Float64Array.of(1) }, assume), 0);
}
