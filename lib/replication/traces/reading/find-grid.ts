import { isInputError } from "@/lib/input-error";
import { csvSources } from "@/lib/tables/csv-sources";
import { isZip, sourcesOf } from "@/lib/tables/formats";
import { type GridRow, type GridSource, HEAD_ROWS } from "@/lib/tables/grid-source";
import { type Grid, readGrid } from "@/lib/tables/read-grid";
import { DRIVE_FORMATS } from "../formats";
import { sourceOf } from "../formats/format";
import type { TableSettings } from "../settings";
import { COLUMN_ROLES, dimensionOf, isKnownColumn, readHeader, readLongerHeader } from "./columns";
import { plainly } from "./units";

/** How much of a file tells its format, and how far down its header may lie. */
const START_BYTES = 512 * 1024;
const MOST_LINES_ABOVE = 5000;
const ROWS_OF_A_TABLE = 5;
const NUMBER = /^[-+]?[.,]?\d[\d.,]*(?:e[-+]?\d+)?$/i;
const PLACE_ROLES = COLUMN_ROLES.filter((role) => dimensionOf(role) === "position" || /^l\w+itude$/.test(role));

const isUsualPlace = (cell: string) => /^\D/.test(cell) && PLACE_ROLES.some((role) => readHeader(cell, role).matches);
const isPlace = (cell: string) => isUsualPlace(cell) || PLACE_ROLES.some((role) => readLongerHeader(cell, role));

/** The same rows, from a file whose first `skipped` lines were cut off. */
function lowered(source: GridSource, skipped: number): GridSource {
  return {
    ...source,
    head: source.head.map(({ cells, line }) => ({ cells, line: line + skipped })),
    eachRow: (visit) => source.eachRow((cells, line) => visit(cells, line + skipped)),
  };
}

/**
 * The first line that names two columns of a position, however long the preamble and whatever is in it. Failing that,
 * and beyond the lines in which any table's header is sought, it is the line of names that rows of numbers follow.
 */
function findHeaderLine(bytes: Uint8Array, isWanted: (cell: string) => boolean) {
  const start = bytes.subarray(0, START_BYTES);
  const decoder = new TextDecoder();
  let aboveNumbers = { from: 0, skipped: 0, width: 0 };
  let rowsOfNumbers = 0;
  for (let [from, skipped] = [0, 0]; from < start.length && skipped < MOST_LINES_ABOVE; skipped++) {
    const end = start.indexOf(10, from);
    if (end < 0) break;
    const cells = decoder
      .decode(start.subarray(from, end))
      .split(/[,;\t|]/, 2000)
      .map((cell) => cell.replaceAll('"', "").trim());
    const names = cells.filter((cell) => /^\D/.test(cell) && !NUMBER.test(cell));
    if (names.length >= 2 && [...new Set(names)].filter(isWanted).length >= 2) return { from, skipped };
    if (rowsOfNumbers < ROWS_OF_A_TABLE && cells.length >= 3) {
      const isRow = cells.filter((cell) => NUMBER.test(cell)).length >= 3;
      rowsOfNumbers = isRow ? rowsOfNumbers + 1 : 0;
      if (!isRow && cells.length !== aboveNumbers.width) aboveNumbers = { from, skipped, width: cells.length };
    }
    from = end + 1;
  }
  return rowsOfNumbers >= ROWS_OF_A_TABLE && aboveNumbers.skipped >= HEAD_ROWS / 2 ? aboveNumbers : null;
}

/** Whether the line that was taken for a header is a row like the next. */
function isData({ header, head: [next] }: Grid): boolean {
  const numbers = header.filter((cell) => NUMBER.test(cell));
  const isAlike = header.every((cell, column) => !NUMBER.test(next?.cells[column] ?? "") || !cell || NUMBER.test(cell));
  return numbers.length >= 2 && isAlike;
}

/** As pandas heads a table that has no names. */
function isNumbering(header: readonly string[]): boolean {
  const numbers = header[0] === "" ? header.slice(1) : header;
  return [0, 1].some((first) => numbers.every((cell, column) => cell === String(first + column)));
}

export interface FoundGrid {
  grid: Grid;
  /** The same table with its first line as a row, if that line is not a header. */
  headerless?: Grid;
}

/** Finds a drive's rows and their header, in a file of any format. */
export async function findGrid(bytes: Uint8Array, name: string, settings: TableSettings): Promise<FoundGrid> {
  const named = Object.values(settings.columns).map((header) => plainly(header ?? ""));
  const isNamed = (cell: string) => /\p{L}/u.test(cell) && named.includes(plainly(cell));
  const isKnown = (cell: string) => isKnownColumn(cell) || isNamed(cell);
  const gridOf = (sources: GridSource[], isKnownColumn = isKnown) =>
    readGrid(bytes, name, { ...settings, sources, isKnownColumn });

  const text = isZip(bytes) ? "" : new TextDecoder().decode(bytes.subarray(0, START_BYTES));
  const start = bytes.length > START_BYTES ? text.slice(0, text.lastIndexOf("\n") + 1) || text : text;
  const format = DRIVE_FORMATS.find(({ recognises }) => recognises(start));
  if (format) {
    const rows = await format.read(bytes, name, start);
    const grid = await gridOf([sourceOf(rows)]);
    return { grid: { ...grid, warnings: [...grid.warnings, ...(rows.warnings ?? [])] } };
  }

  let sources: GridSource[] = [];
  let grid: Grid | Error;
  try {
    sources = await sourcesOf(bytes, name);
    grid = await gridOf(sources);
    if (grid.header.filter((cell) => isUsualPlace(cell) || isNamed(cell)).length >= 2) return { grid };
  } catch (error) {
    if (!isInputError(error)) throw error;
    grid = error;
  }
  const isWanted = (cell: string) => isPlace(cell) || isNamed(cell);
  const isAnyKnown = (cell: string) => isWanted(cell) || readHeader(cell, "time").matches;
  if (isZip(bytes)) {
    const hasNames = sources.some(({ head }) => head.some(({ cells }) => cells.filter(isWanted).length >= 2));
    if (hasNames) return { grid: await gridOf(sources, isAnyKnown) };
  } else {
    const found = findHeaderLine(bytes, isWanted);
    if (found && (grid instanceof Error || grid.headerLine !== found.skipped + 1)) {
      const below = csvSources(bytes.subarray(found.from), name).map((source) => lowered(source, found.skipped));
      const deep = await gridOf(below, isAnyKnown);
      const above =
        found.skipped > 0 ? [`The header is on line ${deep.headerLine}; what is above it was not read.`] : [];
      return { grid: { ...deep, warnings: above } };
    }
  }
  if (grid instanceof Error) throw grid;
  if (!isData(grid)) return { grid };

  const { header, headerLine } = grid;
  if (isNumbering(header)) {
    const doubt = `Line ${headerLine} numbers the columns, and was taken as the header. If it is a row, put a header above it.`;
    return { grid: { ...grid, warnings: [...grid.warnings, doubt] } };
  }
  const isFirstRow = ({ cells }: GridRow) => cells === header;
  const source = sources.find(({ head }) => head.some(isFirstRow));
  const unnamed = { line: headerLine - 1, cells: header.map(() => "") };
  const headerless = source && (await gridOf([{ ...source, header: unnamed }]));
  const above =
    headerLine > 1 && source?.head[0]?.line !== headerLine ? [`What is above line ${headerLine} was not read.`] : [];
  const otherSheets = grid.warnings.filter((warning) => !warning.startsWith("The header"));
  return { grid, headerless: headerless && { ...headerless, warnings: [...above, ...otherSheets] } };
}
