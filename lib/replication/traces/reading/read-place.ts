import { isInputError } from "@/lib/input-error";
import { at, numbersFrom, type Positions, pickRows, type Series, samplesWhere } from "../motion/series";
import type { Axes } from "./axes";
import type { DriveColumn } from "./cells";
import { epochUnit, likelyTimeUnit, usualTick } from "./clock-units";
import type { ColumnRole } from "./columns";
import { type Fixes, readFixes } from "./ground";
import { measured, statedUnit } from "./measured";
import { groundAxis, looksLikeDegrees, warnOfHeight } from "./misplaced";
import { type DriveRows, keepRows } from "./read-rows";
import { type Doubts, isBorneOut, settleUnits, type UnitReading } from "./settle-units";
import { columnCalled, type DriveTable, mayCorrect } from "./table";
import { type Testimony, takeTestimony } from "./testimony";
import { isFrameCount } from "./times";
import { sizeOf } from "./units";

/** How the clock is to be read as far as the settings and the file say, and what they leave in doubt. */
function writtenClock(
  table: DriveTable,
  clock: DriveColumn | null,
): Pick<UnitReading, "time" | "frameRate"> & Omit<Doubts, "position" | "time"> & { isDoubted: boolean } {
  const { frameRate } = table.settings;
  if (!clock || frameRate) return { frameRate, frames: null, isDoubted: false };
  if (isFrameCount(table, clock)) return { frames: "named", isDoubted: true };
  const stated = statedUnit(table, clock) ?? epochUnit(clock.values);
  if (stated) return { time: stated, frames: null, isDoubted: false };
  const countsInOnes = clock.values.every(Number.isInteger) && usualTick(clock.values) === 1;
  return { time: likelyTimeUnit(clock.values), frames: countsInOnes ? "possible" : null, isDoubted: true };
}

function testimonyOf(
  table: DriveTable,
  rows: DriveRows,
  path: Positions & Partial<Fixes>,
  clock: Series | null,
  written: UnitReading,
): Testimony {
  const tick = written.frameRate
    ? 1 / written.frameRate
    : sizeOf("time", written.time ?? "") || Number.POSITIVE_INFINITY;
  const fixed = samplesWhere(rows.lines.length, path.hasFix ?? (() => true));
  const kept = pickRows({ x: path.x, y: path.y, time: clock ?? rows.lines, line: rows.lines }, fixed);
  return takeTestimony(table, keepRows(rows, fixed).extras, kept, clock && kept.time, tick);
}

/** Degrees that were written as x and y. x is the longitude, unless the numbers or the speed say otherwise. */
function fixesFromPlane(
  table: DriveTable,
  rows: DriveRows,
  x: DriveColumn,
  y: DriveColumn,
  fits: (fixes: Fixes) => boolean,
): Fixes | null {
  const read = (north: DriveColumn, east: DriveColumn, into = { ...table, used: {} }) =>
    readFixes(
      into,
      rows.lines,
      { ...north, role: "latitude", unit: "deg" },
      { ...east, role: "longitude", unit: "deg" },
    );
  const isLatitude = ({ values }: DriveColumn) => values.every((value) => Math.abs(value) <= 90);
  const isSwapped = !isLatitude(y) || (isLatitude(x) && !fits(read(y, x)) && fits(read(x, y)));
  const [north, east] = isSwapped ? [x, y] : [y, x];
  const finding = `${columnCalled(table, x.index)} and ${columnCalled(table, y.index)} move like degrees, not metres`;
  const correction = `${columnCalled(table, north.index)} was read as the latitude and ${columnCalled(table, east.index)} as the longitude`;
  return mayCorrect(table, finding, correction) ? read(north, east, table) : null;
}

/** The unit of a latitude and longitude that give none. It is degrees, unless only another agrees with the speed. */
function angleUnit(
  table: DriveTable,
  rows: DriveRows,
  north: DriveColumn,
  east: DriveColumn,
  fits: (fixes: Fixes) => boolean,
): string {
  const isWithin = (most: number) => north.values.every((value) => Math.abs(value) <= most);
  const units = isWithin(Math.PI / 2) ? ["deg", "rad"] : isWithin(90) ? [] : ["ddmm", "degE7", "semicircles", "arcmin"];
  const [only, other] = units.filter((unit) => {
    try {
      return fits(readFixes({ ...table, used: {} }, rows.lines, { ...north, unit }, { ...east, unit }));
    } catch (error) {
      if (!isInputError(error)) throw error;
      return false;
    }
  });
  // Loggers that write minutes of arc differ in whether east or west is positive.
  if (!only || other || only === "deg" || only === "arcmin") return "deg";
  const finding = `The latitude and longitude agree with the file's speed or distance only in ${only}`;
  return mayCorrect(table, finding, "they were read that way") ? only : "deg";
}

/** The ground's two columns in the unit of the first, and the reading that is written for them. */
function writtenPlane(table: DriveTable, first: DriveColumn, second: DriveColumn, axes: Axes) {
  const stated = statedUnit(table, first) ?? statedUnit(table, second);
  const position = stated ?? axes.unit;
  const scale = sizeOf("position", statedUnit(table, second) ?? position) / sizeOf("position", position);
  const path = { x: first.values, y: scale === 1 ? second.values : second.values.map((value) => value * scale) };
  return { path, position, isStated: Boolean(stated) };
}

/** Positions in metres, and how the clock is to be read: both as the file's own speed and distance bear out. */
export function readPlace(
  table: DriveTable,
  rows: DriveRows,
  place: [ColumnRole, ColumnRole],
  axes: Axes,
  clock: DriveColumn | null,
) {
  const { isDoubted, frames, ...ofClock } = writtenClock(table, clock);
  const ticks = clock?.values ?? (table.settings.frameRate ? numbersFrom(rows.lines.length, (row) => row) : null);
  const [first, chosen] = [rows.column(place[0]), rows.column(place[1])];
  const stated = statedUnit(table, first) ?? statedUnit(table, chosen);
  const doubts = { position: false, time: isDoubted, frames };

  const inMetres = { ...ofClock, position: "m" };
  const fits = (fixes: Fixes) => isBorneOut(testimonyOf(table, rows, fixes, ticks, inMetres), inMetres);
  const findFixes = (): Fixes | null => {
    if (place[0] === "latitude") {
      if (stated || first.unit || chosen.unit) return readFixes(table, rows.lines, first, chosen);
      const unit = angleUnit(table, rows, first, chosen, fits);
      return readFixes(table, rows.lines, { ...first, unit }, { ...chosen, unit });
    }
    const areDegrees =
      /^(?:deg|°)/i.test(first.unit) || (!stated && looksLikeDegrees({ x: first.values, y: chosen.values }));
    return areDegrees ? fixesFromPlane(table, rows, first, chosen, fits) : null;
  };
  const fixes = findFixes();
  if (fixes) {
    return {
      ...fixes,
      reading: settleUnits(table, testimonyOf(table, rows, fixes, ticks, inMetres), inMetres, doubts),
    };
  }

  const examine = (second: DriveColumn) => {
    const { path, position } = writtenPlane(table, first, second, axes);
    const written = { ...ofClock, position };
    return { path, written, testimony: testimonyOf(table, rows, path, ticks, written) };
  };
  const isEven = ({ witnesses }: Testimony) => witnesses.some((witness) => witness.isEven);
  const isGround = (column: DriveColumn) => {
    const { testimony, written } = examine(column);
    return isEven(testimony) && isBorneOut(testimony, written);
  };
  const third = rows.extras.find(({ role }) => role === "z");
  const second = groundAxis(table, first, chosen, third, isGround);
  const { path, written, testimony } = examine(second);
  if (!isEven(testimony)) warnOfHeight(table, path, second, testimony.witnesses.length > 0);
  const reading = settleUnits(table, testimony, written, { ...doubts, position: !stated });
  const x = measured(table, first, () => (stated ? axes.unit : reading.position));
  const y = measured(table, second, () => table.used[first.role]?.unit ?? axes.unit);
  return { x, y: axes.sign === 1 ? y : y.map((value) => -value), hasFix: () => true, reading };
}

/**
 * Checks one car of a log as a trace is checked. Its other columns and cars share its units, so a unit of position
 * that is found becomes one of the table's settings.
 */
export function settleLog(
  table: DriveTable,
  rows: DriveRows,
  ground: [ColumnRole, ColumnRole],
  axes: Axes,
): Partial<UnitReading> {
  const [first, second, clock] = [rows.column(ground[0]), rows.column(ground[1]), rows.column("time")];
  const { path, position, isStated } = writtenPlane(table, first, second, axes);
  if (!isStated && looksLikeDegrees(path)) {
    const cause = `${columnCalled(table, first.index)} and ${columnCalled(table, second.index)} move like degrees`;
    if (mayCorrect(table, cause)) {
      throw table.grid.error(
        `${cause}: convert a log's positions to metres, or if they are lengths, choose their unit (--position-unit)`,
      );
    }
  }
  if (rows.extras.length === 0) return {};
  const { isDoubted, frames, ...ofClock } = writtenClock(table, clock);
  const written = { ...ofClock, position };
  const cars = rows.columns.find(({ role }) => role === "car")?.values;
  const hasFix = (row: number) => Object.is(cars?.[row], cars?.[0]) && !Number.isNaN(at(path.x, row) + at(path.y, row));
  const testimony = testimonyOf(table, rows, { ...path, hasFix }, clock.values, written);
  const reading = settleUnits(table, testimony, written, { position: !isStated, time: isDoubted, frames });
  const { settings } = table;
  if (reading.position !== position)
    table.settings = { ...settings, units: { ...settings.units, position: reading.position } };
  return reading;
}
