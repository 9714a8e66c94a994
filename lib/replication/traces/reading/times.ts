import { significant } from "@/lib/maths/numbers";
import { at, eachColumn, lastOf, pickRows, type Series, samplesWhere, type Timed, usualStep } from "../motion/series";
import { LONGEST_SECONDS } from "../settings";
import type { DriveColumn } from "./cells";
import { countThroughMidnight, likelyTimeUnit, unpacked, unpackedIfEvident, usualTick } from "./clock-units";
import { countsFrames } from "./columns";
import { countRows } from "./count-rows";
import { measured, noteUse, statedUnit } from "./measured";
import { columnCalled, type DriveTable, mayCorrect } from "./table";
import { sizeOf } from "./units";

const MOST_REPEATED_SHARE = 0.25;
const GAP = { seconds: 1, steps: 5 };

/** Makes the first value 0, in place. */
export function countFromFirst(values: Series): void {
  const first = at(values, 0);
  for (let row = 0; row < values.length; row++) values[row] = at(values, row) - first;
}

/** Turns a clock that is packed as hhmmss into seconds, in place. */
export function unpackClock(table: DriveTable, column: DriveColumn): void {
  const { grid, settings } = table;
  const stated = statedUnit(table, column);
  if (stated === "hhmmss") {
    const seconds = unpacked(column.values);
    if (!seconds)
      throw grid.error(
        "its times are not all packed as hhmmss: choose their unit (--time-unit)",
        undefined,
        column.index,
      );
    column.values.set(seconds);
    return;
  }
  if (settings.units.time || settings.frameRate || (stated ?? "s") !== "s") return;
  const seconds = unpackedIfEvident(column.values);
  const finding = `The clock in ${columnCalled(table, column.index)} leaps from 59 to 100 at each minute`;
  if (!seconds || !mayCorrect(table, finding, "it was read as hhmmss")) return;
  column.values.set(seconds);
  column.unit = "hhmmss";
}

/** Whether a clock is the numbers of frames, by its name. */
export function isFrameCount(table: DriveTable, column: DriveColumn): boolean {
  const isNamedSo = countsFrames(table.grid.header[column.index] ?? "");
  return isNamedSo && statedUnit(table, column) === undefined && column.values.every(Number.isInteger);
}

/** Seconds from the first row, of a clock that is not packed. `found` is what the file's other columns say of it. */
export function timesOf(
  table: DriveTable,
  column: DriveColumn,
  found: { time?: string; frameRate?: number },
  countOn: (seconds: Series) => unknown = countThroughMidnight,
): Series {
  const { grid, settings } = table;
  const frameRate = settings.frameRate ?? found.frameRate;
  if (frameRate === undefined && isFrameCount(table, column)) {
    const cause = `${columnCalled(table, column.index)} counts frames, and the file does not settle how many there are to a second`;
    if (settings.columns.time === undefined || mayCorrect(table, cause)) {
      throw grid.error(`${cause}: give their rate (--frame-rate, or frameRate in a recipe)`);
    }
  }
  const likely = found.time ?? likelyTimeUnit(column.values);
  const first = at(column.values, 0);
  // Before the unit is applied, so that a large count loses no digits.
  countFromFirst(column.values);
  if (frameRate !== undefined) {
    noteUse(table, column, "frames");
    table.clockStart = first / frameRate;
    return column.values.map((frame) => frame / frameRate);
  }
  const seconds = measured(table, column, () => {
    if (likely) return likely;
    const cause = `steps of ${significant(usualTick(column.values), 3)} with no unit could be seconds or milliseconds`;
    throw grid.error(`${cause}: choose (--time-unit, or units.time in a recipe)`, undefined, column.index);
  });
  table.clockStart = first * sizeOf("time", table.used.time?.unit ?? "s");
  countOn(seconds);
  return seconds;
}

function linesOf({ line }: Timed, rows: Uint32Array): Series {
  return Float64Array.from(rows, (row) => at(line, row));
}

/** The samples, their times changed in place to rise from 0. A file that runs from newest to oldest is turned round. */
export function inTimeOrder<Series extends Timed>(table: DriveTable, inFile: Series): Series {
  const { grid, warnings } = table;
  const count = inFile.time.length;
  const stepTo = ({ time }: Timed, row: number) => (row === 0 ? Number.NaN : at(time, row) - at(time, row - 1));
  const newestFirst = 2 * samplesWhere(count, (row) => stepTo(inFile, row) < 0).length >= count - 1;
  if (newestFirst) warnings.push("The rows run from newest to oldest, and were read in reverse.");
  const samples = newestFirst ? eachColumn(inFile, (values) => values.toReversed()) : inFile;
  const [back] = samplesWhere(count, (row) => stepTo(samples, row) < 0);
  if (back !== undefined) {
    const fix = "sort the rows by time, and keep one car's single run in the file";
    const seconds = significant(-stepTo(samples, back), 3);
    throw grid.error(`the time goes back by ${seconds} s: ${fix}`, samples.line[back]);
  }
  const repeated = linesOf(
    samples,
    samplesWhere(count, (row) => stepTo(samples, row) === 0),
  );
  const kept = pickRows(
    samples,
    samplesWhere(count, (row) => stepTo(samples, row) !== 0),
  );
  countFromFirst(kept.time);
  if (repeated.length > MOST_REPEATED_SHARE * count) {
    const causes = "the file holds several cars (--car-column), or its clock has too few decimals (--time)";
    throw grid.error(`${countRows(repeated)} repeat the time of the row before: ${causes}`);
  }
  if (repeated.length > 0) warnings.push(`Left out ${countRows(repeated)} with the same time as the row before.`);
  if (!(lastOf(kept.time) <= LONGEST_SECONDS)) {
    throw grid.error("the drive lasts over 24 hours: check the unit of its times (--time-unit), or cut it");
  }
  const longStep = Math.max(GAP.seconds, GAP.steps * usualStep(kept.time));
  const gaps = samplesWhere(kept.time.length, (row) => stepTo(kept, row) > longStep);
  if (gaps.length > 0) {
    const where = countRows(linesOf(kept, gaps));
    warnings.push(`A gap of over ${significant(longStep, 2)} s comes before ${where}; the path there is a guess.`);
  }
  return kept;
}
