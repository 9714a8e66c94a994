import { InputError } from "@/lib/input-error";
import { TABLE_LIMIT_ROWS } from "@/lib/limits";
import { sourcesOf } from "./formats";
import type { GridRow, GridSource, RowVisitor } from "./grid-source";
import { type DecimalMark, numberReader } from "./numbers";

/** One that is `madeUp` is not in the file, and has the line before the table's first. */
export type Header = GridRow & { madeUp?: boolean };

export interface GridOptions {
  /** Whether a cell is a column name that the caller knows. The row with most of them is the header. */
  isKnownColumn?(cell: string): boolean;
  sheet?: string;
  /** The file's rows, from a caller that knows its format. */
  sources?: GridSource[];
  /** Has the last word on the header, given the row that was found and the first rows of the file. */
  chooseHeader?(found: GridRow, head: readonly GridRow[]): Header;
  /** Settles numbers such as 1,234 where the file's other numbers do not. */
  decimal?: DecimalMark;
}

export interface Grid {
  header: readonly string[];
  headerLine: number;
  /** Null for a sheet. */
  delimiter: string | null;
  /** The cells of the first row below the header, if there is one. */
  firstRow: readonly string[];
  /** The first rows below the header. */
  head: readonly GridRow[];
  /** What was passed over: rows above the header, and other sheets. */
  warnings: string[];
  /** The rows below the header, empty ones apart. A row may have fewer cells than the header, but not more. */
  eachRow(visit: RowVisitor): void;
  /** Null for a cell that is not a number. Throws if it is ambiguous. */
  number(cell: string, line: number, column: number): number | null;
  /** An error that names the file, the line and the column. */
  error(message: string, line?: number, column?: number): InputError;
}

interface Candidate {
  source: GridSource;
  header: Header;
  known: number;
  /** Rows as wide as the header: the right delimiter has most. */
  matching: number;
}

const MOST_CHARACTERS_QUOTED = 60;
/** Programs write a float's largest value for "none", and sums of its squares would overflow. */
const LARGEST_NUMBER = 1e30;

/** A cell as a message shows it. */
export function quoted(cell: string): string {
  return JSON.stringify(cell.length > MOST_CHARACTERS_QUOTED ? `${cell.slice(0, MOST_CHARACTERS_QUOTED)}…` : cell);
}

function findHeader(source: GridSource, { isKnownColumn }: GridOptions): Candidate[] {
  if (source.header) return [{ source, header: source.header, known: 0, matching: 0 }];
  const extent = ({ cells }: GridRow) => cells.findLastIndex(Boolean) + 1;
  const usual = source.head.map(extent).sort((first, second) => first - second)[source.head.length >> 1] ?? 0;
  // A title, or a line of details, is narrower than the table under it.
  const [best] = source.head
    .filter((row) => extent(row) > 1)
    .map((header) => ({ header, known: header.cells.filter((cell) => isKnownColumn?.(cell)).length }))
    .sort(
      (first, second) =>
        second.known - first.known || Math.min(extent(second.header), usual) - Math.min(extent(first.header), usual),
    );
  if (!best) return [];
  const matching = source.head.filter(({ cells }) => cells.length === best.header.cells.length).length;
  return [{ source, ...best, matching }];
}

function chooseSource(sources: GridSource[], name: string, options: GridOptions): Candidate {
  const sheets = sources.flatMap(({ sheet }) => (sheet === null ? [] : [sheet]));
  const offered = sources.filter(({ sheet }) => options.sheet === undefined || sheet === options.sheet);
  if (offered.length === 0) {
    const has = sheets.length > 0 ? `its sheets are ${sheets.map(quoted).join(", ")}` : "it is not a workbook";
    throw new InputError(`${name} has no sheet ${quoted(options.sheet ?? "")}: ${has}`);
  }
  if (offered.every(({ head }) => head.length === 0)) throw new InputError(`${name} is empty`);
  const [best, next] = offered
    .flatMap((source) => findHeader(source, options))
    .sort((first, second) => second.known - first.known || second.matching - first.matching);
  if (!best) throw new InputError(`${name} is not a table: no line has columns parted by commas, semicolons or tabs`);
  if (next?.source.sheet && next.known === best.known) {
    throw new InputError(`${name} has several sheets (${sheets.map(quoted).join(", ")}): choose one (--sheet)`);
  }
  return best;
}

function passedOver(sources: readonly GridSource[], { source, header }: Candidate): string[] {
  const above = source.head.filter(({ line }) => line < header.line).length;
  const others = sources.filter(({ sheet, head }) => sheet !== source.sheet && head.length > 0);
  const start = header.madeUp ? `The table starts on line ${header.line + 1}` : `The header is on line ${header.line}`;
  return [
    ...(above > 0 ? [`${start}; what is above it was not read.`] : []),
    ...others.map(({ sheet }) => `The sheet ${quoted(sheet ?? "")} was not read.`),
  ];
}

function whyTooWide(cells: readonly string[], { delimiter }: GridSource): string {
  // A number that was cut at its decimal comma leaves whole numbers, and no point anywhere.
  const wholeNumbers = cells.filter((cell) => /^-?\d+(?:e[-+]?\d+)?$/i.test(cell)).length;
  if (delimiter === "," && wholeNumbers >= 0.75 * cells.length && !cells.some((cell) => /^-?\d+\.\d+$/.test(cell))) {
    return "commas seem to part both the cells and the decimals. Write the file again with semicolons between the cells, or with decimal points";
  }
  return `is a ${quoted(delimiter ?? "")} inside a value not in quotation marks?`;
}

/** Reads CSV (commas, semicolons, tabs or bars) or an .xlsx workbook, and finds its header. `name` is for messages. */
export async function readGrid(bytes: Uint8Array, name: string, options: GridOptions = {}): Promise<Grid> {
  const sources = options.sources ?? (await sourcesOf(bytes, name));
  const found = chooseSource(sources, name, options);
  const chosen = { ...found, header: options.chooseHeader?.(found.header, found.source.head) ?? found.header };
  const { source, header } = chosen;
  const readNumber = numberReader(source, options.decimal);

  const error = (message: string, line?: number, column?: number) => {
    const place = [name];
    if (source.sheet !== null) place.push(`sheet ${quoted(source.sheet)}`);
    if (line !== undefined) place.push(`${source.sheet === null ? "line" : "row"} ${line}`);
    if (column !== undefined) place.push(`column ${header.cells[column] ? quoted(header.cells[column]) : column + 1}`);
    return new InputError(`${place.join(", ")}: ${message}`);
  };
  const width = header.cells.length;
  return {
    header: header.cells,
    headerLine: header.line,
    delimiter: source.delimiter,
    firstRow: source.head.find(({ line }) => line > header.line)?.cells ?? [],
    head: source.head.filter(({ line }) => line > header.line),
    warnings: passedOver(sources, chosen),
    error,
    eachRow: (visit) =>
      source.eachRow((cells, line) => {
        if (line <= header.line) return;
        if (line > header.line + TABLE_LIMIT_ROWS)
          throw error(`the table is over the limit of ${TABLE_LIMIT_ROWS / 1e6} million rows`);
        if (cells.length > width && cells.slice(width).some(Boolean)) {
          const cause = whyTooWide(cells, source);
          throw error(`${cells.length} cells under a header of ${width}: ${cause}`, line);
        }
        visit(cells, line);
      }),
    number: (cell, line, column) => {
      const value = readNumber(cell);
      if (value === null) return null;
      if (value !== "ambiguous") {
        if (Math.abs(value) <= LARGEST_NUMBER) return value;
        throw error(
          `${quoted(cell)} is too large to be a measurement: if it marks a missing one, leave it empty`,
          line,
          column,
        );
      }
      const fix = "name the decimal mark (--decimal point or comma)";
      throw error(`${quoted(cell)} could be a decimal or a number of thousands: ${fix}`, line, column);
    },
  };
}
