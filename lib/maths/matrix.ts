import { itemAt } from "@/lib/arrays";
import type { Numbers } from "./summary";

/** A list of rows. */
export type Matrix = readonly Float64Array[];

export function dot(first: Numbers, second: Numbers): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += (first[index] ?? 0) * (second[index] ?? 0);
  return total;
}

export function times(matrix: Matrix, vector: Numbers): Float64Array {
  const product = new Float64Array(matrix.length);
  for (let row = 0; row < matrix.length; row++) product[row] = dot(itemAt(matrix, row), vector);
  return product;
}

export function transposed(matrix: Matrix, columns = matrix[0]?.length ?? 0): Matrix {
  return Array.from({ length: columns }, (_, column) => Float64Array.from(matrix, (row) => row[column] ?? 0));
}

/** The inverse of a symmetric matrix, by Cholesky's method. Null unless it is positive definite. */
export function positiveInverse(matrix: Matrix): Matrix | null {
  const lower = matrix.map(() => new Float64Array(matrix.length));
  for (const [row, own] of lower.entries()) {
    for (let column = 0; column <= row; column++) {
      const other = itemAt(lower, column);
      const rest = (matrix[row]?.[column] ?? 0) - dot(own, other);
      if (column === row && !(rest > 0)) return null;
      own[column] = column === row ? Math.sqrt(rest) : rest / (other[column] ?? 0);
    }
  }
  const inverseColumns = lower.map((_, column) => {
    const solved = new Float64Array(matrix.length);
    for (let row = column; row < matrix.length; row++) {
      const own = itemAt(lower, row);
      solved[row] = (Number(row === column) - dot(own, solved)) / (own[row] ?? 0);
    }
    return solved;
  });
  return inverseColumns.map((column) => times(inverseColumns, column));
}
