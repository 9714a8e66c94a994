export function countRows(lines: ArrayLike<number>): string {
  return lines.length === 1 ? `1 row (line ${lines[0]})` : `${lines.length} rows (the first on line ${lines[0]})`;
}
