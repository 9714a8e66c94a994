/** `cells` are trimmed. `line` counts from 1: the line on which the row starts, or the row of a sheet. */
export type RowVisitor = (cells: readonly string[], line: number) => void;

export interface GridRow {
  line: number;
  cells: readonly string[];
}

/** One way to see a file as rows: its text split at one delimiter, or one of its sheets. Empty rows are passed over. */
export interface GridSource {
  delimiter: string | null;
  sheet: string | null;
  /** The first rows, among which the header is. */
  head: GridRow[];
  /** Where the format settles it. Its line is 0 if the file itself has none. */
  header?: GridRow;
  eachRow(visit: RowVisitor): void;
}

export const HEAD_ROWS = 100;
