import { itemAt } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import { at, lastOf, type Positions, type Series, stepLength } from "../motion/series";
import { AXES, type Axes } from "../reading/axes";
import type { ColumnRole } from "../reading/columns";
import { countRows } from "../reading/count-rows";
import { has, placesOf } from "../reading/find-columns";
import { type AxisRoles, chooseAxes, groundRoles, readPoints } from "../reading/ground";
import { measured } from "../reading/measured";
import { settleLog } from "../reading/read-place";
import { type DriveRows, readRows } from "../reading/read-rows";
import { checkSpeeds } from "../reading/sense";
import type { DriveTable } from "../reading/table";
import { witnessColumns } from "../reading/testimony";
import { inTimeOrder, timesOf, unpackClock } from "../reading/times";
import { withoutZeroPackets } from "../reading/zero-packets";
import { countCarsThroughMidnight } from "./car-clocks";
import { type CarRows, gatherCars, ONLY_CAR, refuseMissingFrames } from "./cars";
import { toCounts } from "./counts";
import { headingUnit, unitSize } from "./facing";
import { COUNT_ROLES, type Counts, type Sighting } from "./frames";
import { axesOfLog } from "./stated-axes";

/** The columns that hold one side's cars. */
export interface Side extends AxisRoles {
  noun: string;
  heading?: ColumnRole;
  /** Whether the log is still read if this has empty cells. It comes last among the sides. */
  isOptional?: boolean;
}

export interface FileCar extends Counts {
  name: string;
  /** One for each side that was asked for, all at the same times. */
  sightings: Sighting[];
}

export interface LogFile {
  cars: FileCar[];
  /** What the file's own clock reads at time 0, in seconds. */
  clockStart: number;
}

interface SideRoles {
  ground: [ColumnRole, ColumnRole];
  height: ColumnRole | null;
  heading: ColumnRole | null;
}

function rolesOf(table: DriveTable, side: Side, axes: Axes): SideRoles {
  const ground = groundRoles(table, side, axes);
  const up = ground[1] === side.z ? side.y : side.z;
  const { columns } = table.settings;
  // A column that was named as y may well be the one whose header says z.
  const isTaken = columns[side.y] !== undefined && columns[side.z] === undefined;
  return {
    ground,
    height: !isTaken && has(table, up) ? up : null,
    heading: side.heading && has(table, side.heading) ? side.heading : null,
  };
}

const isEmpty = (values: Series): boolean => values.every(Number.isNaN);

/** A replica may be missing before it appears and after it goes. A hole between would have to be made up. */
function wholeRows({ grid }: DriveTable, rows: DriveRows, car: CarRows, needed: readonly ColumnRole[]): CarRows {
  const columns = needed.map((role) => rows.column(role));
  const emptyIn = (row: number) => columns.find(({ values }) => Number.isNaN(at(values, row)));
  let { from, to } = car;
  while (from < to && emptyIn(from)) from++;
  while (from < to && emptyIn(to - 1)) to--;
  if (to - from < 2) {
    const cause = `car ${quoted(car.name)} is missing: it has ${from < to ? "only one row" : "no row"} with every position`;
    throw grid.error(cause, rows.lines[car.from], emptyIn(car.from)?.index);
  }
  for (const { values, index } of columns) {
    for (let row = from; row < to; row++) {
      if (Number.isNaN(at(values, row))) throw grid.error(`${EMPTY_CELL} (here, column ${index + 1})`, rows.lines[row]);
    }
  }
  return { ...car, from, to };
}

const EMPTY_CELL = "a cell is empty: each row of a log needs the time and the car's poses";

function refuseUntimedRows({ grid }: DriveTable, { lines, incomplete }: DriveRows): void {
  const hole = incomplete.find((line) => line > at(lines, 0) && line < lastOf(lines));
  if (hole) throw grid.error(EMPTY_CELL, hole);
}

function refuseCutOff({ grid }: DriveTable, { lines }: DriveRows, car: CarRows, whole: CarRows): void {
  if (whole.to === car.to) return;
  const cause = `car ${quoted(car.name)} has an empty cell in this row and in any after it`;
  throw grid.error(`${cause}: is the file cut off, or did its replica go missing?`, lines[whole.to]);
}

/** Roughly, from a sample of its steps. */
function travelOf(path: Positions): number {
  let length = 0;
  const stride = Math.ceil(path.x.length / 1000);
  for (let row = 0; row + 1 < path.x.length; row += stride) length += stride * stepLength(path, row);
  return length;
}

/** Sixteen cars would give the same warning sixteen times, each with its own numbers. */
function dropRepeats(warnings: string[]): void {
  const kinds = warnings.map((warning) => warning.replace(/\d[\d.]*/g, ""));
  warnings.splice(0, warnings.length, ...warnings.filter((_, at) => kinds.indexOf(itemAt(kinds, at)) === at));
}

/** The cars in one file, in metres, seconds and radians. A log is large, so its columns are changed in place. */
export function readLogFile(table: DriveTable, sides: readonly Side[], headingOffset: number, strict = false): LogFile {
  const { grid, warnings } = table;
  if (grid.firstRow.length === 0) throw grid.error("the log is empty: no row follows its header", grid.headerLine);
  table.settings = { ...table.settings, axes: axesOfLog(table) };
  const axes = AXES[table.settings.axes ?? "map"];
  const roles = sides.map((side) => rolesOf(table, side, axes));
  const lead = itemAt(sides, 0);
  if (!has(table, lead.y)) chooseAxes(table, lead);
  const counted = COUNT_ROLES.filter((role) => has(table, role));
  const measures = [
    ...roles.flatMap(({ ground, height, heading }) => [...ground, height ?? [], heading ?? []]).flat(),
    ...counted,
  ];
  const hasCars = has(table, "car");
  // A log's "distance" is most likely the replica's error.
  const speeds = witnessColumns(table).filter(({ role }) => role === "speed");
  const inFile = readRows(
    table,
    placesOf(table, ["time"]),
    placesOf(table, hasCars ? [...measures, "car"] : measures),
    speeds,
  );
  refuseUntimedRows(table, inFile);
  const { rows } = withoutZeroPackets(table, inFile, itemAt(roles, 0).ground);
  chooseAxes(table, lead, rows);
  unpackClock(table, rows.column("time"));
  const reading = settleLog(table, rows, itemAt(roles, 0).ground, axes);
  const filled = (role: ColumnRole | null) => (role && !isEmpty(rows.column(role).values) ? [role] : []);
  const required = roles.filter((_, index) => !sides[index]?.isOptional);
  const needed = required.flatMap(({ ground, heading }) => [...ground, ...filled(heading)]);
  const columns = [rows.column("time"), ...measures.map((role) => rows.column(role))].map(({ values }) => values);
  const all = hasCars ? gatherCars(table, rows, columns) : [{ name: ONLY_CAR, from: 0, to: rows.lines.length }];
  const spans = all.map((car) => wholeRows(table, rows, car, needed));
  if (strict) for (const [car, whole] of spans.entries()) refuseCutOff(table, rows, itemAt(all, car), whole);
  const leftOut = all.flatMap(({ from, to }, car) => [
    ...rows.lines.subarray(from, itemAt(spans, car).from),
    ...rows.lines.subarray(itemAt(spans, car).to, to),
  ]);
  if (leftOut.length > 0) warnings.push(`Left out ${countRows(leftOut)} with an empty cell.`);

  const times = timesOf(table, rows.column("time"), reading, (seconds) =>
    countCarsThroughMidnight(table, seconds, all),
  );
  const part = (values: Series, { from, to }: CarRows) => values.subarray(from, to);
  const earliest = (car: CarRows) => Math.min(at(times, car.from), at(times, car.to - 1));
  const start = Math.min(...spans.map(earliest));
  const isWhole = (role: ColumnRole, noun: string): boolean => {
    const { values, index } = rows.column(role);
    if (spans.every((car) => !part(values, car).some(Number.isNaN))) return true;
    warnings.push(`The column ${quoted(itemAt(grid.header, index))} has empty cells, so no ${noun} was read.`);
    return false;
  };
  const heightsOf = ({ ground, height }: SideRoles): Series | null => {
    const [role] = filled(height);
    if (!role || !isWhole(role, "height")) return null;
    return measured(table, rows.column(role), () => table.used[ground[0]]?.unit ?? axes.unit);
  };
  const readable = roles.filter(
    (side, index) => required.includes(side) || side.ground.every((role) => isWhole(role, itemAt(sides, index).noun)),
  );
  const whole = readable.map((side) => ({
    ...readPoints(table, rows, side.ground, axes),
    z: heightsOf(side),
    heading: filled(side.heading).map((role) => rows.column(role).values)[0] ?? null,
  }));
  const countColumns = counted.flatMap(filled).map((role) => rows.column(role));
  for (const column of countColumns) measured(table, column, () => "");

  const cars = spans.map((car): FileCar => {
    const joinsAt = earliest(car) - start;
    const inFile = { time: part(times, car), line: part(rows.lines, car) };
    const counts = countColumns.map((column) => [
      column.role,
      toCounts(table, { ...column, values: part(column.values, car) }, inFile),
    ]);
    const poses = whole.flatMap((side, index) =>
      Object.entries(side).map(([key, values]) => [key + index, values && part(values, car)]),
    );
    const named: Record<string, Series | null> = Object.fromEntries([...counts, ...poses]);
    const kept: typeof inFile & typeof named = inTimeOrder(table, Object.assign(named, inFile));
    const { time, line, jump = null, packets = null, bytes = null } = kept;
    for (let row = 0; row < time.length; row++) time[row] = at(time, row) + joinsAt;
    const sightings = whole.map((side, index) => {
      const own = Object.fromEntries(Object.keys(side).map((key) => [key, kept[key + index]])) as typeof side;
      return { ...own, time, line };
    });
    return { name: car.name, sightings, jump, packets, bytes };
  });
  dropRepeats(warnings);
  const leading = cars.map(({ name, sightings }) => ({ name, ...itemAt(sightings, 0) }));
  refuseMissingFrames(table, leading);

  // One car may stand in the pits throughout, so the file's units are judged by the one that goes furthest.
  const travels = leading.map(travelOf);
  const furthest = itemAt(cars, travels.indexOf(Math.max(...travels)));
  let unit: string | undefined;
  readable.forEach(({ heading: role }, index) => {
    const path = itemAt(furthest.sightings, index);
    if (!role || !path.heading) return;
    const [column, known] = [rows.column(role), unit];
    const size = known
      ? unitSize(table, column, () => known)
      : headingUnit(table, column, { noun: itemAt(sides, index).noun, path, yaws: path.heading }, axes, headingOffset);
    unit = table.used[role]?.unit;
    for (const { sightings } of cars) {
      const yaws = itemAt(sightings, index).heading;
      for (let row = 0; yaws && row < yaws.length; row++)
        yaws[row] = axes.heading(at(yaws, row) * size) + headingOffset;
    }
  });
  checkSpeeds(table, itemAt(furthest.sightings, 0));
  return { cars, clockStart: (table.clockStart ?? 0) + start };
}
