import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { TABLE_LIMIT_COLUMNS } from "@/lib/limits";
import { HEAD_ROWS } from "@/lib/tables/grid-source";
import type { Grid } from "@/lib/tables/read-grid";
import { plainName } from "../names";

/** The column that says which file a row is from. */
const FILE_COLUMN = "source file";

/** Lines are numbered on through the files, with this many to each. */
export const LINES_PER_FILE = 2 ** 32;

export function fileOf(line: number): number {
  return Math.floor(line / LINES_PER_FILE);
}

/** Each file's name without its folders and its extension, or with as much of them as tells the files apart. */
export function shortNames(names: readonly string[]): string[] {
  const bare = names.map((name) => name.replace(/\.\w{1,6}$/, ""));
  const choices = [bare.map((name) => name.split(/[\\/]/).at(-1) || name), bare, [...names]];
  return choices.find((each) => new Set(each).size === names.length) ?? names.map((name, at) => `${name} ${at + 1}`);
}

/** The rows of several files as one table, in which columns are matched by name. */
export function joinGrids(
  parts: readonly { grid: Grid; label: string }[],
  name: string,
  isKnownColumn: (cell: string) => boolean,
): Grid {
  const header: string[] = [];
  const places = new Map<string, number>();
  const files = parts.map(({ grid, label }) => {
    const seen = new Map<string, number>();
    const columns = grid.header.map((cell) => {
      const spelling = isKnownColumn(cell) ? plainName(cell) : cell;
      seen.set(spelling, (seen.get(spelling) ?? 0) + 1);
      const key = `${seen.get(spelling)} ${spelling}`;
      if (!places.has(key)) places.set(key, header.push(cell) - 1);
      return places.get(key) ?? 0;
    });
    return { grid, label, columns };
  });
  if (header.length > TABLE_LIMIT_COLUMNS)
    throw new InputError(`${name}: together they are over the limit of ${TABLE_LIMIT_COLUMNS} columns`);
  header.push(FILE_COLUMN);

  const rowOf = ({ columns, label }: (typeof files)[number], cells: readonly string[]) => {
    const row = new Array<string>(header.length).fill("");
    for (const [own, column] of columns.entries()) row[column] = cells[own] ?? "";
    row[header.length - 1] = label;
    return row;
  };
  const head = files
    .slice(0, HEAD_ROWS)
    .flatMap((file, index) => file.grid.head.map((row) => ({ ...row, file, index })))
    .slice(0, 4 * HEAD_ROWS)
    .map(({ cells, line, file, index }) => ({ cells: rowOf(file, cells), line: index * LINES_PER_FILE + line }));
  const first = itemAt(files, 0).grid;
  return {
    header,
    headerLine: first.headerLine,
    delimiter: first.delimiter,
    head,
    firstRow: head[0]?.cells ?? [],
    warnings: [],
    eachRow: (visit) => {
      for (const [index, file] of files.entries())
        file.grid.eachRow((cells, line) => visit(rowOf(file, cells), index * LINES_PER_FILE + line));
    },
    number: (cell, line, column) => {
      const { grid, columns } = itemAt(files, fileOf(line));
      return grid.number(cell, line % LINES_PER_FILE, columns.indexOf(column));
    },
    error: (message, line, column) => {
      if (line === undefined) return new InputError(`${name}: ${message}`);
      const { grid, columns } = itemAt(files, fileOf(line));
      const own = column === undefined ? -1 : columns.indexOf(column);
      const lacking = column === undefined || own >= 0 ? "" : `it has no column ${JSON.stringify(header[column])}, so `;
      return grid.error(lacking + message, line % LINES_PER_FILE, own < 0 ? undefined : own);
    },
  };
}
