import type { Point } from "@/lib/clip/clip";
import { wrapAngle } from "../../state";
import { at, extentOf, type Positions, type Series } from "../motion/series";
import { AXES, type Axes } from "./axes";
import type { DriveColumn } from "./cells";
import type { ColumnRole } from "./columns";
import { has, placesOf } from "./find-columns";
import { measured, statedUnit } from "./measured";
import { looksLikeDegrees } from "./misplaced";
import { type DriveRows, readRows } from "./read-rows";
import type { DriveTable } from "./table";
import { findZeroPackets } from "./zero-packets";

export interface AxisRoles {
  x: ColumnRole;
  y: ColumnRole;
  z: ColumnRole;
}

const WGS84 = { radius: 6378137, eccentricitySquared: 6.69437999014e-3 };
/** A drive far from the origin is moved by a multiple of this, in metres, since a GPU draws with few digits. */
const ORIGIN_GRID = 4000;
const BOUNCE_SHARE = 0.02;

function movesInZ(table: DriveTable, { x, y, z }: AxisRoles, read?: DriveRows): boolean {
  const rows = read ?? readRows({ ...table, warnings: [] }, placesOf(table, [x]), placesOf(table, [y, z]));
  const [first, second, third] = [rows.column(x).values, rows.column(y).values, rows.column(z).values];
  // An altitude in metres outdoes any degrees.
  if (looksLikeDegrees({ x: first, y: second })) return false;
  const zeros = findZeroPackets({ x: first, y: third }, null);
  const extent = (values: Series) =>
    extentOf(zeros ? values.filter((_, row) => !zeros[row] || second[row] !== 0) : values);
  // A log's car may go straight along x, and bounce as it goes.
  const bounce = read ? BOUNCE_SHARE * extent(first) : 0;
  return extent(third) > extent(second) + bounce;
}

/** No file says which way its axes turn, so one whose ground is x and z is never guessed at. `read` saves a pass. */
export function chooseAxes(table: DriveTable, { x, y, z }: AxisRoles, read?: DriveRows): Axes {
  const { axes, columns } = table.settings;
  if (axes) return AXES[axes];
  if (columns[y] !== undefined || !has(table, z)) return AXES.map;
  if (!has(table, y) || movesInZ(table, { x, y, z }, read)) {
    const cause = "the car moves in x and z, and engines differ in which way those turn";
    throw table.grid.error(`${cause}: choose the axes, unity or godot (--axes, or axes in a recipe)`);
  }
  table.warnings.push("The axes were taken as a map's, with z up. A file from Unreal needs its axes chosen.");
  return AXES.map;
}

/** The roles of the two columns that lie on the ground. A column that is named as y is the second, whatever the axes. */
export function groundRoles(table: DriveTable, roles: AxisRoles, axes: Axes): [ColumnRole, ColumnRole] {
  const useZ = axes.second === "z" && table.settings.columns[roles.y] === undefined && has(table, roles.z);
  return [roles.x, useZ ? roles.z : roles.y];
}

export function readPoints(
  table: DriveTable,
  rows: DriveRows,
  [first, second]: [ColumnRole, ColumnRole],
  axes: Axes,
): Positions {
  const x = measured(table, rows.column(first), () => axes.unit);
  const y = measured(table, rows.column(second), () => table.used[first]?.unit ?? axes.unit);
  return { x, y: axes.sign === 1 ? y : y.map((value) => -value) };
}

/** Moves paths, in place and all alike, so that the first starts close to the origin. */
export function moveNearOrigin(first: Positions, ...others: Positions[]): void {
  for (const axis of ["x", "y"] as const) {
    const shift = Math.round(at(first[axis], 0) / ORIGIN_GRID) * ORIGIN_GRID;
    for (const { [axis]: values } of [first, ...others]) {
      for (let row = 0; row < values.length; row++) values[row] = at(values, row) - shift;
    }
  }
}

/** A small step in metres east and north, scaled at its own latitude so that speeds hold on a long drive. */
function groundStep(latitude: number, northwards: number, eastwards: number): Point {
  const squash = 1 - WGS84.eccentricitySquared * Math.sin(latitude) ** 2;
  const across = WGS84.radius / Math.sqrt(squash);
  const along = (across * (1 - WGS84.eccentricitySquared)) / squash;
  return { x: across * Math.cos(latitude) * wrapAngle(eastwards), y: along * northwards };
}

/** As NMEA writes 47° 30.5′, which is 4730.5. */
function unpackDegrees(packed: number): number {
  const minutes = packed % 100;
  return Math.abs(minutes) < 60 ? Math.trunc(packed / 100) + minutes / 60 : Number.NaN;
}

export type Fixes = Positions & { hasFix(row: number): boolean };

/** Metres from the first fix. A receiver with no fix writes 0°, 0°: such a row stays where the last one was. */
export function readFixes(table: DriveTable, lines: Series, north: DriveColumn, east: DriveColumn): Fixes {
  const read = (column: DriveColumn, mostDegrees: number) => {
    const values = statedUnit(table, column) === "ddmm" ? column.values.map(unpackDegrees) : column.values;
    const angles = measured(table, { ...column, values }, () => "deg");
    const wrong = angles.findIndex((angle) => !((Math.abs(angle) * 180) / Math.PI <= mostDegrees + 1e-9));
    if (wrong < 0) return angles;
    const cause = `${column.values[wrong]} is not a ${column.role} in ${statedUnit(table, column)?.replace(/^deg$/, "") || "decimal degrees"}`;
    throw table.grid.error(
      `${cause}: convert it, or choose its unit, such as ddmm, degE7 or semicircles (--angle-unit)`,
      lines[wrong],
      column.index,
    );
  };
  const [latitudes, longitudes] = [read(north, 90), read(east, 360)];
  const hasFix = (row: number) => latitudes[row] !== 0 || longitudes[row] !== 0;
  const [x, y] = [new Float64Array(latitudes.length), new Float64Array(latitudes.length)];
  let last: number | undefined;
  for (let row = 0; row < latitudes.length; row++) {
    const to = hasFix(row) ? row : last;
    if (to === undefined) continue;
    last ??= to;
    const [from, latitude] = [at(latitudes, last), at(latitudes, to)];
    const step = groundStep((latitude + from) / 2, latitude - from, at(longitudes, to) - at(longitudes, last));
    x[row] = at(x, last) + step.x;
    y[row] = at(y, last) + step.y;
    last = to;
  }
  return { x, y, hasFix };
}
