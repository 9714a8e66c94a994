import { itemAt } from "@/lib/arrays";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { at, NumberList, numbersFrom, type Series } from "../motion/series";
import type { TableSettings } from "../settings";
import { type ColumnPlace, ColumnReader, type DriveColumn } from "./cells";
import {
  type ColumnRole,
  countsFrames,
  dimensionOf,
  flagOf,
  isLabel,
  readHeader,
  readLongerHeader,
  titleOf,
} from "./columns";
import { countRows } from "./count-rows";
import { findGrid } from "./find-grid";
import { agreedClock } from "./two-clocks";
import { DIMENSIONS, plainly, sizeOf, UNITS, unitSpelled } from "./units";

export interface ListedCar {
  name: string;
  rows: number;
}

export interface ListedLap {
  name: string;
  seconds: number;
  length: number;
  whole: boolean;
}

/** A file that is being read as a drive, and what has been learnt on the way. */
export interface DriveTable {
  grid: Grid;
  settings: TableSettings;
  /** The columns that were read, each with the unit that it was taken to have. */
  used: Partial<Record<ColumnRole, { header: string; index: number; unit: string }>>;
  /** The columns that the positions were compared with. */
  compared: ColumnPlace[];
  warnings: string[];
  /** What the file's own clock reads in its first row, in seconds. */
  clockStart?: number;
  /** Whether the file shows that it cannot be meant as it is written. */
  needsCorrections: boolean;
  /** Listed if there are several, even when the file is then refused. */
  cars?: ListedCar[];
  laps?: ListedLap[];
  /** For a log whose cars face backwards or aside: the heading offset that would turn them along their path. */
  suggestedHeadingOffset?: number;
}

const MOST_HEADERS_LISTED = 12;
const MOST_CLOCKS = 6;
const SUMMARY = /^(?:totals?|sum|mean|average):?$/i;
const SPREADSHEET_ERROR = /^#[A-Z/]+[!?\d]*$/;
const NUMBER = /^[-+.,]?\d[\d.,]*$/;

/**
 * Says what the file shows to be wrong, and whether to act on it. A recipe that was frozen without corrections must
 * keep its clips, so every departure from what is written, in a file that could be read without it, asks here.
 */
export function mayCorrect(table: DriveTable, finding: string, correction?: string): boolean {
  table.needsCorrections = true;
  const may = table.settings.corrections !== false;
  if (!may) table.warnings.push(`${finding}. Corrections are off, so it was read as written.`);
  else if (correction) table.warnings.push(`${finding}, so ${correction}.`);
  return may;
}

export async function openTable(bytes: Uint8Array, name: string, settings: TableSettings): Promise<DriveTable> {
  const { grid, headerless } = await findGrid(bytes, name, settings);
  const table: DriveTable = { grid, settings, used: {}, compared: [], warnings: [], needsCorrections: false };
  if (
    headerless &&
    mayCorrect(table, `Line ${grid.headerLine} holds numbers, and is not a header`, "it was read as the first row")
  ) {
    table.grid = headerless;
  }
  table.warnings.unshift(...table.grid.warnings);
  return table;
}

/** Whether a file has a replica's column. One that cannot be read is left for its reader to explain. */
export async function looksLikeLog(bytes: Uint8Array, name: string): Promise<boolean> {
  const table = await openTable(bytes, name, { columns: {}, units: {} }).catch(() => null);
  return table !== null && has(table, "replicaX");
}

export function listHeaders({ grid }: DriveTable): string {
  const headers = grid.header.filter(Boolean).map(quoted);
  if (headers.length === 0) return `1 to ${grid.header.length}, which have no header`;
  return `${headers.slice(0, MOST_HEADERS_LISTED).join(", ")}${headers.length > MOST_HEADERS_LISTED ? " and more" : ""}`;
}

/** A column as a message names it. */
export function columnCalled({ grid }: DriveTable, index: number): string {
  return grid.header[index] ? quoted(grid.header[index]) : `column ${index + 1}`;
}

export function howToName(role: ColumnRole): string {
  return `${flagOf(role)}, or columns.${role} in a recipe`;
}

export function columnsWhere({ grid }: DriveTable, test: (header: string) => boolean): number[] {
  return grid.header.flatMap((cell, index) => (test(cell) ? [index] : []));
}

/** The column that the settings name for a role, or else those with a usual name. */
function usualColumns(table: DriveTable, role: ColumnRole): number[] {
  const named = table.settings.columns[role];
  if (named === undefined) return columnsWhere(table, (cell) => readHeader(cell, role).matches);
  const found = [
    columnsWhere(table, (cell) => cell === named),
    /^[1-9]\d*$/.test(named) && Number(named) <= table.grid.header.length ? [Number(named) - 1] : [],
    columnsWhere(table, (cell) => cell !== "" && plainly(cell) === plainly(named)),
  ].find((indices) => indices.length > 0);
  if (found) return found;
  throw table.grid.error(`there is no column ${quoted(named)}: the columns are ${listHeaders(table)}`);
}

export function hasUsual(table: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.every((role) => usualColumns(table, role).length > 0);
}

const PLACES: ColumnRole[][] = [
  ["x", "y"],
  ["x", "z"],
  ["latitude", "longitude"],
];

/** The columns that could be a role's. A longer name never competes with a usual one, nor a frame's number with a time. */
export function columnsFor(table: DriveTable, role: ColumnRole): number[] {
  const { columns, frameRate } = table.settings;
  const frames = role === "time" && columns.time === undefined ? columnsWhere(table, countsFrames) : [];
  if (frameRate !== undefined && frames.length > 0) return frames;
  const usual = usualColumns(table, role);
  if (usual.length > 0) return usual;
  if (PLACES.flat().includes(role) && PLACES.some((pair) => hasUsual(table, ...pair))) return [];
  const longer = columnsWhere(table, (cell) => readLongerHeader(cell, role) !== null && !countsFrames(cell));
  return longer.length > 0 ? longer : frames;
}

export function has(table: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.every((role) => columnsFor(table, role).length > 0);
}

function readClocks(table: DriveTable, indices: readonly number[]): DriveColumn[] {
  const clocks = indices.slice(0, MOST_CLOCKS).map((index) => ({ role: "time" as const, index }));
  return readRows({ ...table, warnings: [] }, [], [], clocks).extras;
}

/** A clock of whole seconds, which many rows would share, gives way to a finer one with a less usual name. */
function finerClock(table: DriveTable, index: number): number | undefined {
  const firstTimes = table.grid.head.map(({ cells }) => cells[index]);
  const isCoarse = new Set(firstTimes).size < 0.7 * firstTimes.length;
  if (!isCoarse || table.settings.columns.time !== undefined || has(table, "car")) return undefined;
  const others = columnsWhere(table, (cell) => readLongerHeader(cell, "time") !== null);
  const indices = [...new Set([index, ...others])];
  return indices.length > 1 ? agreedClock(readClocks(table, indices)) : undefined;
}

export function findColumn(table: DriveTable, role: ColumnRole): number {
  const { grid } = table;
  const found = columnsFor(table, role);
  if (role === "time" && found.length === 1) return finerClock(table, itemAt(found, 0)) ?? itemAt(found, 0);
  // Of columns such as `id` and `driver`, any tells the cars apart.
  if (found.length === 1 || (found.length > 1 && isLabel(role))) return itemAt(found, 0);
  const areClocks = role === "time" && found.length > 1 && found.length <= MOST_CLOCKS;
  const agreed = areClocks ? agreedClock(readClocks(table, found)) : undefined;
  if (agreed !== undefined) return agreed;
  const listed = found
    .slice(0, MOST_HEADERS_LISTED)
    .map((index) => `${quoted(itemAt(grid.header, index))} (column ${index + 1})`);
  const cause =
    found.length > 1
      ? `${listed.join(" and ")} could each be the ${titleOf(role)}${areClocks ? ", and they disagree" : ""}`
      : `none of the columns ${listHeaders(table)} is known as the ${titleOf(role)}`;
  throw grid.error(`${cause}: choose its column (${howToName(role)})`);
}

function isUnitsRow(cells: readonly string[]): boolean {
  const isUnit = (cell: string) =>
    /^\[?[-–]\]?$/.test(cell) || DIMENSIONS.some((dimension) => unitSpelled(dimension, cell));
  return cells.some(isUnit) && !cells.some((cell) => NUMBER.test(cell));
}

/** Such as a row of sources, a header that comes again, or a closing remark. */
const isText = (cells: readonly string[]): boolean =>
  !cells.some((cell) => /^[-+]?[.,]?\d[\d.,e+-]*°? ?[NSEW]?$/i.test(cell));

export interface DriveRows {
  lines: Series;
  /** The lines that were left out for an empty cell. */
  incomplete: number[];
  column(role: ColumnRole): DriveColumn;
  labels(role: ColumnRole): Pick<DriveColumn, "values" | "names">;
  /** Those of the roles, and those that were asked for beside them. */
  columns: DriveColumn[];
  extras: DriveColumn[];
}

function rowsOf(lines: Series, incomplete: number[], columns: DriveColumn[], extras: DriveColumn[]): DriveRows {
  const column = (role: ColumnRole) =>
    itemAt(
      columns,
      columns.findIndex((each) => each.role === role),
    );
  return { lines, incomplete, column, labels: column, extras, columns };
}

/** `kept` rise, as `samplesWhere` gives them. */
export function keepRows(rows: DriveRows, kept: Uint32Array): DriveRows {
  if (kept.length === rows.lines.length) return rows;
  const pick = (values: Series) => numbersFrom(kept.length, (index) => at(values, kept[index] ?? 0));
  const picked = (columns: DriveColumn[]) => columns.map((column) => ({ ...column, values: pick(column.values) }));
  return rowsOf(pick(rows.lines), rows.incomplete, picked(rows.columns), picked(rows.extras));
}

const HEMISPHERES: Partial<Record<ColumnRole, string[]>> = { latitude: ["N", "S"], longitude: ["E", "W"] };

/** The letter that makes a fix negative, where the next column holds its hemisphere. */
function negativeLetter(table: DriveTable, { role, index }: ColumnPlace): string | undefined {
  const letters = HEMISPHERES[role] ?? [];
  const isBeside = table.grid.head.some(({ cells }) => letters.includes(cells[index + 1] ?? ""));
  const finding = `The hemisphere of the ${role} is in ${columnCalled(table, index + 1)}`;
  return isBeside && mayCorrect(table, finding) ? letters[1] : undefined;
}

/**
 * Reads the rows that have all of the `needed` columns. The `optional` ones may have empty cells. The `extras` are read
 * if they can be, and are otherwise all NaN.
 */
export function readRows(
  table: DriveTable,
  needed: readonly ColumnRole[],
  optional: readonly ColumnRole[] = [],
  extras: readonly ColumnPlace[] = [],
): DriveRows {
  const { grid } = table;
  const ofRoles = [...needed, ...optional].map(
    (role) => new ColumnReader(grid, { role, index: findColumn(table, role) }, false),
  );
  const readers = [...ofRoles, ...extras.map((place) => new ColumnReader(grid, place, true))];
  const negatives = readers.map(({ place }) => negativeLetter(table, place));
  const row = new Float64Array(readers.length);
  const lines = new NumberList();
  const [incomplete, comments, texts, summaries]: [number[], number[], number[], number[]] = [[], [], [], []];
  const telling = (ofRoles.at(needed.length - 1) ?? readers[0])?.place.index ?? 0;
  grid.eachRow((cells, line) => {
    if (cells[0]?.startsWith("#") && !SPREADSHEET_ERROR.test(cells[0])) return void comments.push(line);
    if (lines.length === 0 && cells.every((cell) => /^[-=_+]{2,}$/.test(cell))) return;
    if (lines.length === 0 && isUnitsRow(cells)) {
      for (const reader of readers)
        if (plainly(cells[reader.place.index] ?? "")) reader.setUnit(itemAt(cells, reader.place.index));
      return;
    }
    if (SUMMARY.test(cells[0] ?? "")) return void summaries.push(line);
    // A look at one cell spares nearly every row the test of all.
    const last = cells[telling] ?? "";
    const code = last.charCodeAt(last.length - 1);
    const startsAsNumber = code >= 48 && code <= 57 && last.charCodeAt(0) <= 57 && !last.includes(" ");
    if (!startsAsNumber && cells.some((cell) => /\p{L}{2}/u.test(cell)) && isText(cells)) return void texts.push(line);
    let [position, complete] = [0, true];
    for (const reader of readers) {
      const value = reader.read(cells[reader.place.index] ?? "", line);
      if (Number.isNaN(value) && position < needed.length) complete = false;
      const isNegative = negatives[position] && cells[reader.place.index + 1] === negatives[position];
      row[position++] = isNegative ? -Math.abs(value) : value;
    }
    if (!complete) return void incomplete.push(line);
    lines.push(line);
    position = 0;
    for (const { list } of readers) list.push(at(row, position++));
  });
  if (comments.length > 0) table.warnings.push(`Passed over ${countRows(comments)} of comments.`);
  if (summaries.length > 0) table.warnings.push(`Passed over ${countRows(summaries)} of totals or means.`);
  if (texts.length > 0) table.warnings.push(`Passed over ${countRows(texts)} of text with no number.`);
  if (incomplete.length > 0) table.warnings.push(`Left out ${countRows(incomplete)} with an empty cell.`);
  if (lines.length < 2) {
    const columns = needed.length > 0 ? ` with ${needed.map(titleOf).join(", ")}` : "";
    const text = texts.length > 0 ? `, and ${countRows(texts)} with no number in any cell` : "";
    throw grid.error(`a drive needs two rows or more${columns}; there are ${lines.length}${text}`);
  }
  const columns = readers.map((reader) => reader.column());
  return rowsOf(lines.values(), incomplete, columns.slice(0, ofRoles.length), columns.slice(ofRoles.length));
}

export function noteUse(table: DriveTable, { role, index }: ColumnPlace, unit = ""): void {
  table.used[role] = { header: table.grid.header[index] || String(index + 1), index, unit };
}

/** The unit that the settings or the file give a column. Undefined if neither does, and null if it is not known. */
export function statedUnit(table: DriveTable, { role, unit }: DriveColumn): string | null | undefined {
  const dimension = dimensionOf(role);
  if (!dimension) return undefined;
  return table.settings.units[dimension] ?? (unit ? (unitSpelled(dimension, unit) ?? null) : undefined);
}

/**
 * A column in seconds, metres or radians: its own array, if it needs no conversion. `assume` gives the unit where
 * neither the settings nor the file do.
 */
export function measured(table: DriveTable, column: DriveColumn, assume: () => string): Series {
  const { role, index, values } = column;
  const dimension = dimensionOf(role);
  if (!dimension) {
    noteUse(table, column);
    return values;
  }
  const stated = statedUnit(table, column);
  if (stated === null) {
    const known = Object.keys(UNITS[dimension]).join(", ");
    const fix = `choose one of ${known} (--${dimension}-unit, or units.${dimension} in a recipe)`;
    throw table.grid.error(`${quoted(column.unit)} is not a known unit of ${dimension}: ${fix}`, undefined, index);
  }
  const unit = stated ?? assume();
  noteUse(table, column, unit);
  const size = sizeOf(dimension, unit);
  return size === 1 ? values : values.map((value) => value * size);
}
