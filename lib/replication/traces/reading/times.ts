import { at, eachColumn, lastOf, pickRows, type Series, samplesWhere, type Timed, usualStep } from "../motion/series";
import { LONGEST_SECONDS } from "../settings";
import { countRows, type DriveRows, type DriveTable, measured } from "./table";

/** A usual step longer than this, with no unit, could as well be milliseconds. */
const LONGEST_PLAIN_STEP = 5;
/** Counted from 1970, the present is about this many of each unit. */
const EPOCH_SIZES = { s: 1e9, ms: 1e12, us: 1e15, ns: 1e18 };
const MOST_REPEATED_SHARE = 0.25;
const GAP = { seconds: 1, steps: 5 };

/** Makes the first value 0, in place. */
function countFromFirst(values: Series): void {
  const first = at(values, 0);
  for (let row = 0; row < values.length; row++) values[row] = at(values, row) - first;
}

export function readTimes(table: DriveTable, rows: DriveRows): Series {
  const column = rows.column("time");
  const first = at(column.values, 0);
  // Before the unit is applied, so that a large count loses no digits.
  countFromFirst(column.values);
  return measured(table, column, () => {
    const epoch = Object.entries(EPOCH_SIZES).find(([, size]) => first >= size && first < 3 * size);
    if (epoch) return epoch[0];
    const step = Math.abs(usualStep(column.values));
    if (step < LONGEST_PLAIN_STEP) return "s";
    const cause = `steps of ${Number(step.toPrecision(3))} with no unit could be seconds or milliseconds`;
    throw table.grid.error(`${cause}: choose (--time-unit, or units.time in a recipe)`, undefined, column.index);
  });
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
    const seconds = Number((-stepTo(samples, back)).toPrecision(3));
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
    const causes = "the file holds several cars, or its times have too few decimals";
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
    warnings.push(
      `A gap of over ${Number(longStep.toPrecision(2))} s comes before ${where}; the path there is a guess.`,
    );
  }
  return kept;
}
