import { magnitude } from "../../state";

// A file may hold millions of rows, so a drive is kept as one array of numbers for each quantity, not an object a row.

export type Series = Float64Array<ArrayBuffer>;

export type Positions = { x: Series; y: Series };

/** `time` is in seconds after the first sample, and `line` is where a row stands in the file. */
export type Timed = { time: Series; line: Series };

export type Samples = Timed & Positions;

/**
 * The value at a whole index, or NaN beyond either end. The engine reads it without boxing only while this is given one
 * kind of array and never reads out of bounds, and always inlines it only while it is this short.
 */
export function at(values: Series, index: number): number {
  return index >>> 0 < values.length ? (values[index] as number) : NaN;
}

export function lastOf(values: Series): number {
  return at(values, values.length - 1);
}

export function numbersFrom(length: number, valueAt: (index: number) => number): Series {
  const values = new Float64Array(length);
  for (let index = 0; index < length; index++) values[index] = valueAt(index);
  return values;
}

/** Collects numbers whose count is not known beforehand. */
export class NumberList {
  length = 0;
  #values = new Float64Array(1024);

  push(value: number): void {
    if (this.length === this.#values.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[this.length++] = value;
  }

  values(): Series {
    return this.#values.subarray(0, this.length);
  }
}

/** The rows, counted from 0, that pass a test. */
export function samplesWhere(length: number, test: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) if (test(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

export function eachColumn<Columns extends Timed>(series: Columns, change: (values: Series) => Series): Columns {
  return Object.fromEntries(Object.entries(series).map(([key, values]) => [key, values && change(values)])) as Columns;
}

/** `rows` rise, as `samplesWhere` gives them. */
export function pickRows<Columns extends Timed>(series: Columns, rows: Uint32Array): Columns {
  if (rows.length === series.time.length) return series;
  return eachColumn(series, (values) => numbersFrom(rows.length, (index) => at(values, rows[index] ?? 0)));
}

export function stepsOf(values: Series): Series {
  return numbersFrom(Math.max(0, values.length - 1), (index) => at(values, index + 1) - at(values, index));
}

/** Sorts its argument. */
export function quantileOf(values: Series, share: number): number {
  return values.sort()[Math.floor(share * (values.length - 1))] ?? 0;
}

export function usualStep(times: Series): number {
  return quantileOf(stepsOf(times), 0.5);
}

/** From a row to the next. */
export function stepLength({ x, y }: Positions, row: number): number {
  return magnitude(at(x, row + 1) - at(x, row), at(y, row + 1) - at(y, row));
}

/** The distance along the path to each row. */
export function distancesAlong(positions: Positions): Series {
  const distances = new Float64Array(positions.x.length);
  for (let row = 1; row < distances.length; row++)
    distances[row] = at(distances, row - 1) + stepLength(positions, row - 1);
  return distances;
}

/** From the least to the most, of the values that are not missing. */
export function extentOf(values: Series): number {
  let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  return Math.max(0, highest - lowest);
}
