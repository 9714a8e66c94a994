import { itemAt } from "@/lib/arrays";
import { at, lastOf, type Positions, type Samples, type Series, stepLength, stepsOf } from "../motion/series";
import type { Axes } from "./axes";
import type { ColumnRole } from "./columns";
import { chooseAxes, groundRoles, moveNearOrigin, readPoints } from "./ground";
import { checkSpeeds } from "./read-trace";
import { type DriveRows, type DriveTable, has, measured, readRows } from "./table";
import { inTimeOrder, readTimes } from "./times";
import { sizeOf } from "./units";

/** A log's rows. `x`, `y` and `heading` are the true car's. The last three are null where there is no such column. */
export type Frames = Samples &
  Record<"heading" | "replicaX" | "replicaY" | "replicaHeading", Series> &
  Record<"jump" | "packets" | "bytes", Series | null>;

const TRUE_AXES = { x: "trueX", y: "trueY", z: "trueZ" } as const;
const REPLICA_AXES = { x: "replicaX", y: "replicaY", z: "replicaZ" } as const;
const OPTIONAL_ROLES = ["jump", "packets", "bytes"] as const;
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

/** A heading with no unit has the one in which the true car keeps its angle to its path. */
function readHeadings(
  table: DriveTable,
  rows: DriveRows,
  truth: Positions,
  axes: Axes,
  offset: number,
): [Series, Series] {
  const column = rows.column("trueHeading");
  const toHeading = (yaw: number) => axes.heading(yaw) + offset;
  const fit = (unit: string) => {
    const size = sizeOf("angle", unit);
    return agreement(truth, (row) => toHeading(at(column.values, row) * size)).along;
  };
  const likeliestUnit = () => {
    const [deg, rad] = [fit("deg"), fit("rad")];
    const isAside = Math.max(deg, rad) < LEAST_AGREEMENT && Math.min(deg, rad) <= -LEAST_AGREEMENT;
    return (isAside ? deg < rad : deg > rad) ? "deg" : "rad";
  };
  const trueHeadings = measured(table, column, likeliestUnit).map(toHeading);
  const misfacing = findMisfacing(table, truth, trueHeadings, offset);
  if (misfacing && !table.settings.axes && agreement(truth, (row) => at(trueHeadings, row)).along < LEAST_AGREEMENT) {
    throw table.grid.error(`the true car does not point the way that it moves: ${CHECK_AXES}`, undefined, column.index);
  }
  if (misfacing) table.warnings.push(`The true car ${misfacing}.`);
  const sameUnit = () => table.used.trueHeading?.unit ?? "rad";
  return [trueHeadings, measured(table, rows.column("replicaHeading"), sameUnit).map(toHeading)];
}

/** A count for each row, whether the column holds that or a running total. Null if it is missing or empty. */
function readCounts(table: DriveTable, rows: DriveRows, times: Series, role: ColumnRole): Series | null {
  if (!has(table, role) || rows.column(role).values.every(Number.isNaN)) return null;
  const column = rows.column(role);
  const values = measured(table, column, () => "");
  const wrong = values.findIndex((value) => value < 0 || value % 1 > 0);
  if (wrong >= 0) throw table.grid.error(`${values[wrong]} is not a count`, rows.lines[wrong], column.index);
  const rises = stepsOf(values.filter(Number.isFinite));
  const isTotal = rises.every((rise) => rise >= 0) && rises.filter((rise) => rise > 0).length > 1;
  if (isTotal) table.warnings.push(`The ${role} column never falls, and was read as a running total.`);
  let filled = 0;
  const counts = values.map((value) => (Number.isNaN(value) ? 0 : isTotal ? (rises[filled++ - 1] ?? 0) : value));
  // Of the rows that share a time only one is kept, so it takes the counts of all.
  for (let row = 1; row < times.length; row++) {
    if (times[row] === times[row - 1]) counts[row] = at(counts, row) + at(counts, row - 1);
  }
  for (let row = times.length - 2; row >= 0; row--)
    if (times[row] === times[row + 1]) counts[row] = at(counts, row + 1);
  return counts;
}

/** A replica may be missing before it appears and after it goes. A hole between would have to be made up. */
function refuseHoles({ grid }: DriveTable, { lines, incomplete }: DriveRows): void {
  const hole = incomplete.find((line) => line > at(lines, 0) && line < lastOf(lines));
  if (hole) throw grid.error("a cell is empty: each row of a log needs the time and both cars' poses", hole);
}

export function readLog(table: DriveTable, headingOffset: number): Frames {
  const axes = chooseAxes(table, TRUE_AXES);
  const [trueRoles, replicaRoles] = [groundRoles(table, TRUE_AXES, axes), groundRoles(table, REPLICA_AXES, axes)];
  const needed: ColumnRole[] = ["time", ...trueRoles, "trueHeading", ...replicaRoles, "replicaHeading"];
  const rows = readRows(
    table,
    needed,
    OPTIONAL_ROLES.filter((role) => has(table, role)),
  );
  refuseHoles(table, rows);
  const time = readTimes(table, rows);
  const truth = readPoints(table, rows, trueRoles, axes);
  const replica = readPoints(table, rows, replicaRoles, axes);
  const [heading, replicaHeading] = readHeadings(table, rows, truth, axes, headingOffset);
  const [jump = null, packets = null, bytes = null] = OPTIONAL_ROLES.map((role) => readCounts(table, rows, time, role));
  moveNearOrigin(truth, replica);
  const poses = { ...truth, heading, replicaX: replica.x, replicaY: replica.y, replicaHeading };
  const frames = inTimeOrder(table, { line: rows.lines, time, ...poses, jump, packets, bytes });
  checkSpeeds(table, frames);
  return frames;
}
