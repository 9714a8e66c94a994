import { itemAt } from "@/lib/arrays";
import { isMissing } from "@/lib/tables/numbers";
import { type Grid, quoted, readGrid } from "@/lib/tables/read-grid";
import { at, NumberList, type Series } from "../motion/series";
import type { TableSettings } from "../settings";
import { clockSeconds } from "./clock";
import { type ColumnRole, dimensionOf, flagOf, isKnownColumn, isLabel, readHeader, titleOf } from "./columns";
import { DIMENSIONS, plainly, sizeOf, UNITS, unitSpelled } from "./units";

/** A file that is being read as a drive, and what has been learnt on the way. */
export interface DriveTable {
  grid: Grid;
  settings: TableSettings;
  /** The columns that were read, each with the unit that it was taken to have. */
  used: Partial<Record<ColumnRole, { header: string; unit: string }>>;
  warnings: string[];
  /** For a log whose cars face backwards or aside: the heading offset that would turn them along their path. */
  suggestedHeadingOffset?: number;
}

export interface DriveColumn {
  role: ColumnRole;
  index: number;
  /** NaN where a cell is empty. */
  values: Series;
  /** As the header, or a row of units under it, writes it. */
  unit: string;
  /** For a column of labels, whose values are places in this list. It is in order of first appearance. */
  names: string[];
}

const MOST_HEADERS_LISTED = 12;
const SPREADSHEET_ERROR = /^#[A-Z/]+[!?\d]*$/;
const TRUTH_WORDS = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));

export async function openTable(bytes: Uint8Array, name: string, settings: TableSettings): Promise<DriveTable> {
  const named = Object.values(settings.columns).map((header) => plainly(header ?? ""));
  const isKnown = (cell: string) => isKnownColumn(cell) || (/\p{L}/u.test(cell) && named.includes(plainly(cell)));
  const grid = await readGrid(bytes, name, { ...settings, isKnownColumn: isKnown });
  return { grid, settings, used: {}, warnings: [...grid.warnings] };
}

/** Whether a file has a replica's column. One that cannot be read is left for its reader to explain. */
export async function looksLikeLog(bytes: Uint8Array, name: string): Promise<boolean> {
  const table = await openTable(bytes, name, { columns: {}, units: {} }).catch(() => null);
  return table !== null && has(table, "replicaX");
}

export function listHeaders({ grid }: DriveTable): string {
  const headers = grid.header.filter(Boolean).map(quoted);
  return `${headers.slice(0, MOST_HEADERS_LISTED).join(", ")}${headers.length > MOST_HEADERS_LISTED ? " and more" : ""}`;
}

export function howToName(role: ColumnRole): string {
  return `${flagOf(role)}, or columns.${role} in a recipe`;
}

/** The columns that could be a role's: the one that the settings name, or else those with a usual name. */
function candidates(table: DriveTable, role: ColumnRole): number[] {
  const { header } = table.grid;
  const where = (test: (cell: string) => boolean) => header.flatMap((cell, index) => (test(cell) ? [index] : []));
  const named = table.settings.columns[role];
  if (named === undefined) return where((cell) => readHeader(cell, role).matches);
  const found = [
    where((cell) => cell === named),
    /^[1-9]\d*$/.test(named) && Number(named) <= header.length ? [Number(named) - 1] : [],
    where((cell) => plainly(cell) === plainly(named)),
  ].find((indices) => indices.length > 0);
  if (found) return found;
  throw table.grid.error(`there is no column ${quoted(named)}: the columns are ${listHeaders(table)}`);
}

export function has(table: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.every((role) => candidates(table, role).length > 0);
}

function findColumn(table: DriveTable, role: ColumnRole): number {
  const { grid } = table;
  const found = candidates(table, role);
  if (found.length === 1) return itemAt(found, 0);
  const listed = found.map((index) => `${quoted(itemAt(grid.header, index))} (column ${index + 1})`);
  const cause =
    found.length > 1
      ? `${listed.join(" and ")} could each be the ${titleOf(role)}`
      : `none of the columns ${listHeaders(table)} is known as the ${titleOf(role)}`;
  throw grid.error(`${cause}: choose its column (${howToName(role)})`);
}

function readCell({ grid }: DriveTable, column: Omit<DriveColumn, "values">, cell: string, line: number): number {
  const number = grid.number(cell, line, column.index);
  if (number !== null) return number;
  if (isMissing(cell)) return Number.NaN;
  const truth = dimensionOf(column.role) ? undefined : TRUTH_WORDS.get(cell.toLowerCase());
  if (truth !== undefined) return truth;
  const seconds = column.role === "time" ? clockSeconds(cell) : null;
  const expected = column.role === "time" ? "a number, a time of day or an ISO 8601 date" : "a number";
  if (seconds === null) throw grid.error(`${quoted(cell)} is not ${expected}`, line, column.index);
  column.unit = "s";
  return seconds;
}

function isUnitsRow(cells: readonly string[]): boolean {
  const isUnit = (cell: string) =>
    /^\[?[-–]\]?$/.test(cell) || DIMENSIONS.some((dimension) => unitSpelled(dimension, cell));
  return cells.some(isUnit) && !cells.some((cell) => /^[-+.,]?\d[\d.,]*$/.test(cell));
}

export function countRows(lines: ArrayLike<number>): string {
  return lines.length === 1 ? `1 row (line ${lines[0]})` : `${lines.length} rows (the first on line ${lines[0]})`;
}

export interface DriveRows {
  lines: Series;
  /** The lines that were left out for an empty cell. */
  incomplete: number[];
  column(role: ColumnRole): DriveColumn;
  labels(role: ColumnRole): Pick<DriveColumn, "values" | "names">;
}

/** Reads the rows that have all of the `needed` columns. The `optional` ones may have empty cells. */
export function readRows(
  table: DriveTable,
  needed: readonly ColumnRole[],
  optional: readonly ColumnRole[] = [],
): DriveRows {
  const { grid } = table;
  const roles = [...needed, ...optional];
  const columns = roles.map((role) => {
    const index = findColumn(table, role);
    const { unit } = readHeader(itemAt(grid.header, index), role);
    const names: string[] = [];
    return {
      role,
      index,
      list: new NumberList(),
      unit,
      names,
      codes: isLabel(role) ? new Map<string, number>() : null,
    };
  });
  const row = new Float64Array(columns.length);
  const lines = new NumberList();
  const incomplete: number[] = [];
  const comments: number[] = [];
  grid.eachRow((cells, line) => {
    if (cells[0]?.startsWith("#") && !SPREADSHEET_ERROR.test(cells[0])) return void comments.push(line);
    if (lines.length === 0 && isUnitsRow(cells)) {
      for (const column of columns)
        column.unit = plainly(cells[column.index] ?? "") ? itemAt(cells, column.index) : column.unit;
      return;
    }
    let [position, complete] = [0, true];
    for (const column of columns) {
      const cell = cells[column.index] ?? "";
      if (column.codes && cell && !column.codes.has(cell)) column.codes.set(cell, column.names.push(cell) - 1);
      const value = column.codes ? (column.codes.get(cell) ?? Number.NaN) : readCell(table, column, cell, line);
      if (Number.isNaN(value) && position < needed.length) complete = false;
      row[position++] = value;
    }
    if (!complete) return void incomplete.push(line);
    lines.push(line);
    position = 0;
    for (const { list } of columns) list.push(at(row, position++));
  });
  if (comments.length > 0) table.warnings.push(`Passed over ${countRows(comments)} of comments.`);
  if (incomplete.length > 0) table.warnings.push(`Left out ${countRows(incomplete)} with an empty cell.`);
  if (lines.length < 2) {
    throw grid.error(
      `a drive needs two rows or more with ${needed.map(titleOf).join(", ")}; there are ${lines.length}`,
    );
  }
  const read = columns.map(({ list, ...column }) => ({ ...column, values: list.values() }));
  const column = (role: ColumnRole) => itemAt(read, roles.indexOf(role));
  return { lines: lines.values(), incomplete, column, labels: column };
}

/**
 * A column in seconds, metres or radians: its own array, if it needs no conversion. `assume` gives the unit where
 * neither the settings nor the file do.
 */
export function measured(table: DriveTable, column: DriveColumn, assume: () => string): Series {
  const { role, index, values } = column;
  const header = itemAt(table.grid.header, index);
  const dimension = dimensionOf(role);
  if (!dimension) {
    table.used[role] = { header, unit: "" };
    return values;
  }
  const unit = table.settings.units[dimension] ?? (column.unit ? unitSpelled(dimension, column.unit) : assume());
  if (!unit) {
    const known = Object.keys(UNITS[dimension]).join(", ");
    const fix = `choose one of ${known} (--${dimension}-unit, or units.${dimension} in a recipe)`;
    throw table.grid.error(`${quoted(column.unit)} is not a known unit of ${dimension}: ${fix}`, undefined, index);
  }
  table.used[role] = { header, unit };
  const size = sizeOf(dimension, unit);
  return size === 1 ? values : values.map((value) => value * size);
}
