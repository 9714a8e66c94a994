const DENOMINATORS = [1, 2, 3, 4, 6, 12];
/** Up to this, every whole number is exact. */
const MOST_EXACT = 2 ** 53;

/** Where one column stands, as a digit of the packed column `host`. Its values are `(digit + least) / denominator`. */
interface Digit {
  host: number;
  unit: number;
  radix: number;
  least: number;
  denominator: number;
}

/** The smallest of the usual denominators that makes every value whole, and the range of those whole numbers. */
function asFractions(column: Float64Array): { denominator: number; least: number; most: number } | null {
  const denominator = DENOMINATORS.find((each) => column.every((value) => Math.round(value * each) / each === value));
  if (denominator === undefined) return null;
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < column.length; at++) {
    least = Math.min(least, column[at] ?? 0);
    most = Math.max(most, column[at] ?? 0);
  }
  return { denominator, least: Math.round(least * denominator), most: Math.round(most * denominator) };
}

/**
 * A mean of a few ratings is a small fraction, so several columns fit side by side in one, and a single product serves
 * them all with no rounding. That holds for a row of counts that add up to their number, as those of a resample do.
 * `unpack` takes the products with the packed columns, and gives those with the columns that were passed.
 */
export function packColumns(columns: readonly Float64Array[]) {
  const hosts: { values: Float64Array; used: number }[] = [];
  const digits = columns.map((column): Digit | number => {
    const fractions = asFractions(column);
    const radix = fractions ? column.length * (fractions.most - fractions.least) + 1 : MOST_EXACT;
    if (!fractions || !(radix < MOST_EXACT)) return hosts.push({ values: column, used: MOST_EXACT }) - 1;
    const { least, denominator } = fractions;
    const host = hosts.find(({ used }) => used * radix < MOST_EXACT) ?? {
      values: new Float64Array(column.length),
      used: 1,
    };
    if (!hosts.includes(host)) hosts.push(host);
    const { values, used: unit } = host;
    for (let at = 0; at < column.length; at++)
      values[at] = (values[at] ?? 0) + unit * (Math.round((column[at] ?? 0) * denominator) - least);
    host.used *= radix;
    return { host: hosts.indexOf(host), unit, radix, least, denominator };
  });
  const rows = columns[0]?.length ?? 0;
  const unpack = (products: readonly number[]): number[] =>
    digits.map((digit) => {
      if (typeof digit === "number") return products[digit] ?? 0;
      const product = products[digit.host] ?? 0;
      const own = ((product - (product % digit.unit)) / digit.unit) % digit.radix;
      return (own + rows * digit.least) / digit.denominator;
    });
  return { packed: hosts.map(({ values }) => values), unpack };
}
