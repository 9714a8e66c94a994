import { type Cell, csvCell } from "@/lib/tables/write-csv";

export interface WrittenColumn<Row> {
  cell: (row: Row) => Cell | undefined;
  /** Rows for which this gives the same value have the same cell, which is then worked out only once. */
  sharedBy?: (row: Row) => unknown;
}

/** Neighbouring columns that are shared by the same thing, and any other column by itself. */
function inRuns<Row>(columns: readonly WrittenColumn<Row>[]): WrittenColumn<Row>[][] {
  const runs: WrittenColumn<Row>[][] = [];
  for (const column of columns) {
    const last = runs.at(-1);
    if (last && column.sharedBy && last[0]?.sharedBy === column.sharedBy) last.push(column);
    else runs.push([column]);
  }
  return runs;
}

/** Gives a row's text for these columns, and `end` after it. */
function runWriter<Row>(run: readonly WrittenColumn<Row>[], end: string): (row: Row) => string {
  const [{ cell, sharedBy }] = run as [WrittenColumn<Row>];
  if (!sharedBy) return (row) => csvCell(cell(row)) + end;
  const texts = new Map<unknown, string>();
  let lastKey: unknown;
  let text: string | undefined;
  return (row) => {
    const key = sharedBy(row);
    if (key !== lastKey) text = texts.get(key);
    lastKey = key;
    if (text === undefined) {
      text = run.map((column, at) => csvCell(column.cell(row)) + (at === run.length - 1 ? end : "")).join();
      texts.set(key, text);
    }
    return text;
  };
}

/** Writes rows as `csvLine` would. It keeps what rows share, so each page of an export gets a writer of its own. */
export function linesWriter<Row>(
  columns: readonly WrittenColumn<Row>[],
  end = "\r\n",
): (rows: readonly Row[]) => string {
  const runs = inRuns(columns);
  const writers = runs.map((run, at) => runWriter(run, at === runs.length - 1 ? end : ","));
  return (rows) => {
    const parts: string[] = [];
    for (const row of rows) for (const write of writers) parts.push(write(row));
    return parts.join("");
  };
}
