import { cached } from "@/lib/tables/cached";
import type { RowVisitor } from "@/lib/tables/grid-source";
import { restoreInertText } from "@/lib/tables/inert-text";
import { isMissing } from "@/lib/tables/numbers";
import { type GridOptions, quoted, readGrid } from "@/lib/tables/read-grid";
import { counted, listSome } from "../wording";
import { exportedScales, isOwnExport } from "./own-export";
import { type ColumnMapping, findColumn, knownColumns, namedColumn } from "./rating-columns";

export interface RowOptions extends Pick<GridOptions, "sheet" | "decimal"> {
  columns?: ColumnMapping;
  /** Keep only the rows that have each value in its column. */
  where?: readonly (readonly [column: string, value: string])[];
}

const TRUE = /^(?:true|yes|y|1)$/i;
const FALSE = /^(?:false|no|n|0)$/i;

/** A column's value in a row. Without the column, it is that of an empty cell. */
function columnReader<Value>(column: number | undefined, read: (cell: string, line: number, column: number) => Value) {
  if (column === undefined) {
    const absent = read("", 0, 0);
    return () => absent;
  }
  const readCell = cached(read);
  return (cells: readonly string[], line: number) => readCell(cells[column] ?? "", line, column);
}

/** What tables of ratings and tables of pairs share: names, the optional fields, filters and a list of what was skipped. */
export async function openRows(
  bytes: Uint8Array,
  name: string,
  options: RowOptions,
  answers: "rating" | "chosen" = "rating",
) {
  const stated = options.columns ?? {};
  const grid = await readGrid(bytes, name, { ...options, isKnownColumn: knownColumns(stated) });
  const scales = stated.rating === undefined && stated.chosen === undefined ? exportedScales(grid, answers) : [];
  const mapping = scales.length > 0 ? { ...stated, rating: scales[0] } : stated;
  const [family, level, kind, clip, excluded, trial] = (
    ["family", "level", "kind", "clip", "excluded", "trial"] as const
  ).map((field) => findColumn(grid, field, mapping));
  const filters = (options.where ?? []).map(([column, value]) => ({ column: namedColumn(grid, column), value }));
  const skipped = new Map<string, number[]>();
  const skip = (why: string, line: number) => {
    if (!skipped.get(why)?.push(line)) skipped.set(why, [line]);
  };
  // Our own export's names are exact. Elsewhere an accent may be typed in two ways, and NA is R's empty cell.
  const exact = isOwnExport(grid);
  const nameIn = (cell: string) => restoreInertText(exact ? cell : cell.normalize("NFC"));
  const optionalName = (cell: string) => (cell === "" || (cell === "NA" && !exact) ? null : nameIn(cell));
  const filtered =
    (visit: RowVisitor): RowVisitor =>
    (cells, line) => {
      if (filters.every(({ column, value }) => nameIn(cells[column] ?? "") === value)) visit(cells, line);
      else skip("row outside the filter", line);
    };

  return {
    grid,
    mapping,
    optionalColumns: { family, level, kind, clip, excluded, trial },
    skip,
    nameIn,
    family: columnReader(family, optionalName),
    clip: columnReader(clip, optionalName),
    kind: columnReader(kind, (cell) => cell.toLowerCase() || "test"),
    level: columnReader(family === undefined ? undefined : level, (cell, line, column) => {
      const value = grid.number(cell, line, column);
      if (value === null && !isMissing(cell)) throw grid.error(`${quoted(cell)} is not a number`, line, column);
      return value;
    }),
    trial: columnReader(trial, (cell) => (/^\d{1,9}(?:[.,]0+)?$/.test(cell) ? Number.parseInt(cell, 10) : undefined)),
    excluded: columnReader(excluded, (cell, line, column) => {
      if (TRUE.test(cell) || FALSE.test(cell) || isMissing(cell)) return TRUE.test(cell);
      throw grid.error(`${quoted(cell)} is neither true nor false`, line, column);
    }),
    /** For a column that every row must fill. */
    nameReader: (what: string) =>
      cached((cell, line, column) => {
        if (cell === "") throw grid.error(`the ${what} has no name`, line, column);
        return nameIn(cell);
      }),
    eachRow: (visit: RowVisitor) => grid.eachRow(filters.length > 0 ? filtered(visit) : visit),
    warnings: () => [
      ...grid.warnings,
      ...(scales.length > 1
        ? [`The scale ${scales[0]} was read. For ${listSome(scales.slice(1))}, name its column (--scale).`]
        : []),
      ...[...skipped].map(([why, lines]) => {
        const [noun = "", ...rest] = why.split(" ");
        const distinct = [...new Set(lines)];
        const place = `${distinct.length === 1 ? "line" : "lines"} ${listSome(distinct)}`;
        return `Skipped ${counted(lines.length, noun)} ${rest.join(" ")} (${place}).`;
      }),
    ],
  };
}

export type Rows = Awaited<ReturnType<typeof openRows>>;
