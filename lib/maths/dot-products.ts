const COLUMNS_AT_ONCE = 5;

/**
 * This loop is most of the work of a large study, and reading numbers costs more than multiplying them. So it takes
 * two rows and five columns at once, and uses each number that it reads several times.
 */
function twoByFive(first: Int32Array, second: Int32Array, columns: readonly Float64Array[]): [number[], number[]] {
  const [a = new Float64Array(first.length), b = a, c = a, d = a, e = a] = columns;
  let firstA = 0;
  let firstB = 0;
  let firstC = 0;
  let firstD = 0;
  let firstE = 0;
  let secondA = 0;
  let secondB = 0;
  let secondC = 0;
  let secondD = 0;
  let secondE = 0;
  for (let at = 0; at < first.length; at++) {
    const ofFirst = first[at] as number;
    const ofSecond = second[at] as number;
    const ofA = a[at] as number;
    const ofB = b[at] as number;
    const ofC = c[at] as number;
    const ofD = d[at] as number;
    const ofE = e[at] as number;
    firstA += ofFirst * ofA;
    firstB += ofFirst * ofB;
    firstC += ofFirst * ofC;
    firstD += ofFirst * ofD;
    firstE += ofFirst * ofE;
    secondA += ofSecond * ofA;
    secondB += ofSecond * ofB;
    secondC += ofSecond * ofC;
    secondD += ofSecond * ofD;
    secondE += ofSecond * ofE;
  }
  return [
    [firstA, firstB, firstC, firstD, firstE].slice(0, columns.length),
    [secondA, secondB, secondC, secondD, secondE].slice(0, columns.length),
  ];
}

/** For each of two rows, its dot product with every column. All are of one length. */
export function dotProducts(
  first: Int32Array,
  second: Int32Array,
  columns: readonly Float64Array[],
): [number[], number[]] {
  const products: [number[], number[]] = [[], []];
  for (let start = 0; start < columns.length; start += COLUMNS_AT_ONCE) {
    const [ofFirst, ofSecond] = twoByFive(first, second, columns.slice(start, start + COLUMNS_AT_ONCE));
    products[0].push(...ofFirst);
    products[1].push(...ofSecond);
  }
  return products;
}
