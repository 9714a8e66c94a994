import { at, eachColumn, lastOf, type Series, type Timed } from "../motion/series";
import type { DriveColumn } from "../reading/cells";
import { type DriveTable, mayCorrect } from "../reading/table";

function isRunningTotal(values: Series): boolean {
  let [last, rises] = [Number.NaN, 0];
  for (const value of values) {
    if (value < last) return false;
    if (value > last) rises++;
    if (!Number.isNaN(value)) last = value;
  }
  return rises > 1;
}

function countsInOrder(table: DriveTable, { role, index, values }: DriveColumn, { time, line }: Timed): Series {
  const isTotal = isRunningTotal(values);
  if (isTotal) table.warnings.push(`The ${role} column never falls, and was read as a running total.`);
  let total = Number.NaN;
  for (let row = 0; row < values.length; row++) {
    const value = at(values, row);
    if (value < 0 || Math.floor(value) < value) throw table.grid.error(`${value} is not a count`, line[row], index);
    values[row] = (isTotal ? value - total : value) || 0;
    if (!Number.isNaN(value)) total = value;
    // Of the rows that share a time only one is kept, so it takes the counts of all.
    if (row > 0 && time[row] === time[row - 1]) values[row] = at(values, row) + at(values, row - 1);
  }
  for (let row = time.length - 2; row >= 0; row--) if (time[row] === time[row + 1]) values[row] = at(values, row + 1);
  return values;
}

/** Makes one car's part of a column a count for each row, in place, whether it holds that or a running total. */
export function toCounts(table: DriveTable, column: DriveColumn, rows: Timed): Series {
  const isReversedTotal = at(rows.time, 0) > lastOf(rows.time) && isRunningTotal(column.values.toReversed());
  if (!isReversedTotal || !mayCorrect(table, `The ${column.role} column is a running total, newest first`))
    return countsInOrder(table, column, rows);
  const oldestFirst = eachColumn(rows, (values) => values.toReversed());
  return countsInOrder(table, { ...column, values: column.values.reverse() }, oldestFirst).reverse();
}
