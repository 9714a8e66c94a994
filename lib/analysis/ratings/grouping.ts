/** Puts each row in one of `count` groups. */
export interface Grouping {
  of: Int32Array;
  count: number;
}

const knownSizes = new WeakMap<Grouping, Float64Array>();

/** Nearly every statistic asks, so a grouping's sizes are counted once, and must not be changed. */
export function groupSizes(grouping: Grouping): Float64Array {
  const sizes = knownSizes.get(grouping) ?? countRows(grouping);
  knownSizes.set(grouping, sizes);
  return sizes;
}

function countRows({ of, count }: Grouping): Float64Array {
  const sizes = new Int32Array(count);
  for (let row = 0; row < of.length; row++) {
    const group = of[row] ?? 0;
    sizes[group] = (sizes[group] ?? 0) + 1;
  }
  return new Float64Array(sizes);
}

/** Where each group would start if the rows were sorted by group, and last the number of rows. */
export function groupStarts(grouping: Grouping): Int32Array {
  const sizes = groupSizes(grouping);
  const starts = new Int32Array(sizes.length + 1);
  for (let group = 0; group < sizes.length; group++) starts[group + 1] = (starts[group] ?? 0) + (sizes[group] ?? 0);
  return starts;
}

function groupSums({ of, count }: Grouping, values: Float64Array): Float64Array {
  const sums = new Float64Array(count);
  for (let row = 0; row < of.length; row++) {
    const group = of[row] ?? 0;
    sums[group] = (sums[group] ?? 0) + (values[row] ?? 0);
  }
  return sums;
}

export function groupMeans(grouping: Grouping, values: Float64Array): Float64Array {
  const sizes = groupSizes(grouping);
  return groupSums(grouping, values).map((total, group) => total / (sizes[group] ?? 0));
}

/** Each value less the mean of its group. `result` may be `values` itself. */
export function centred(
  grouping: Grouping,
  values: Float64Array,
  result: Float64Array = new Float64Array(values.length),
): Float64Array {
  const means = groupMeans(grouping, values);
  const { of } = grouping;
  for (let row = 0; row < result.length; row++) result[row] = (values[row] ?? 0) - (means[of[row] ?? 0] ?? 0);
  return result;
}

/** For each group, the sum of `first` times `second` over its rows. */
export function groupProducts({ of, count }: Grouping, first: Float64Array, second: Float64Array): Float64Array {
  const sums = new Float64Array(count);
  for (let row = 0; row < of.length; row++) {
    const group = of[row] ?? 0;
    sums[group] = (sums[group] ?? 0) + (first[row] ?? 0) * (second[row] ?? 0);
  }
  return sums;
}

export function pick(values: Float64Array, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) picked[index] = values[rows[index] ?? 0] ?? 0;
  return picked;
}

/** `picked` may be `rows` itself. */
export function pickGroups(
  { of, count }: Grouping,
  rows: Int32Array,
  picked: Int32Array = new Int32Array(rows.length),
): Grouping {
  for (let index = 0; index < rows.length; index++) picked[index] = of[rows[index] ?? 0] ?? 0;
  return { of: picked, count };
}

export function everyRow(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

export function rowsWhere(length: number, keep: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(length);
  let kept = 0;
  for (let row = 0; row < length; row++) if (keep(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}

/** A stable counting sort by group of `rows`, which hold each row of the grouping once. */
export function sortByGroup(rows: Int32Array, grouping: Grouping): Int32Array {
  const next = groupStarts(grouping);
  const { of } = grouping;
  const sorted = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] ?? 0;
    const group = of[row] ?? 0;
    const place = next[group] ?? 0;
    sorted[place] = row;
    next[group] = place + 1;
  }
  return sorted;
}

/**
 * Groups the things at `positions` by their keys. Groups are numbered in the order of `keys`, so that their numbers do
 * not depend on the order of the things.
 */
export function rankKeys<Key>(
  all: readonly Key[],
  positions: Iterable<number>,
  compare: (first: Key, second: Key) => number,
): Grouping & { keys: Key[] } {
  const of = new Int32Array(all.length);
  const keys: Key[] = [];
  for (const position of [...positions].sort((first, second) => compare(all[first] as Key, all[second] as Key))) {
    const key = all[position] as Key;
    if (keys.length === 0 || compare(keys[keys.length - 1] as Key, key) !== 0) keys.push(key);
    of[position] = keys.length - 1;
  }
  return { of, count: keys.length, keys };
}

/** Groups rows by their value. Groups are numbered as their values first appear. */
export function groupByValue(values: Float64Array): Grouping & { values: number[] } {
  const numbers = new Map<number, number>();
  const of = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row] ?? 0;
    let number = numbers.get(value);
    if (number === undefined) {
      number = numbers.size;
      numbers.set(value, number);
    }
    of[row] = number;
  }
  return { of, count: numbers.size, values: [...numbers.keys()] };
}
