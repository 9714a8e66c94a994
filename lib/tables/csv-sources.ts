import Papa from "papaparse";
import { InputError } from "@/lib/input-error";
import { megabytes, ROW_LIMIT_CHARACTERS } from "@/lib/limits";
import { type GridSource, HEAD_ROWS, type RowVisitor } from "./grid-source";

/** In order of preference: a comma is often just a decimal mark. */
const DELIMITERS = ["\t", ";", ",", "|"];
const CHUNK_BYTES = 64 * 1024;
const HEAD_BYTES = 2 * ROW_LIMIT_CHARACTERS;

type Newline = "\n" | "\r";
type Parsed = Papa.ParseResult<string[]>;

/** Gives a file's text piece by piece, so that a large one is never in memory as a string. */
function textReader(bytes: Uint8Array, name: string): (length: number) => { text: string; more: boolean } {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let end = 0;
  return (length) => {
    const piece = bytes.subarray(end, end + length);
    end += length;
    const more = end < bytes.length;
    try {
      return { text: decoder.decode(piece, { stream: more }), more };
    } catch {
      throw new InputError(`${name} is neither UTF-8 text nor an .xlsx workbook: save it as "CSV UTF-8" or as .xlsx`);
    }
  };
}

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

const isVisibleAscii = (code: number): boolean => code > 32 && code < 127;

function trimmedSlice(text: string, start: number, end: number): string {
  const cell = text.slice(start, end);
  return isVisibleAscii(text.charCodeAt(start)) && isVisibleAscii(text.charCodeAt(end - 1)) ? cell : cell.trim();
}

/** Visits a row unless it is empty, and returns the line of the next. */
function visitRow(cells: string[], line: number, newlineInCells: Newline | null, visit: RowVisitor): number {
  let next = line + 1;
  let filled = false;
  for (let column = 0; column < cells.length; column++) {
    const raw = cells[column] ?? "";
    if (newlineInCells) next += occurrences(raw, newlineInCells);
    cells[column] = raw.trim();
    filled ||= cells[column] !== "";
  }
  if (filled) visit(cells, line);
  return next;
}

interface Format {
  delimiter: string;
  newline: Newline;
  fastMode: false;
}

function headOf(start: string, format: Format): GridSource["head"] {
  const head: GridSource["head"] = [];
  let next = 1;
  for (const row of Papa.parse<string[]>(start, { ...format, preview: HEAD_ROWS }).data) {
    next = visitRow(row, next, format.newline, (cells, line) => head.push({ cells, line }));
  }
  return head;
}

/**
 * Visits the whole lines of a text that has no quotation mark, and returns the number of the next. Such a text needs
 * no parser, and is read twice as fast without one.
 */
function visitPlainLines(text: string, first: number, { delimiter, newline }: Format, visit: RowVisitor): number {
  let line = first;
  let width = 0;
  let nextDelimiter = text.indexOf(delimiter);
  for (let start = 0, end = text.indexOf(newline); end >= 0; start = end + 1, end = text.indexOf(newline, start)) {
    const cells = new Array<string>(width);
    let filled = false;
    for (width = 0; start <= end; width++) {
      const isLast = nextDelimiter < 0 || nextDelimiter > end;
      const cellEnd = isLast ? end : nextDelimiter;
      const cell = trimmedSlice(text, start, cellEnd);
      cells[width] = cell;
      filled ||= cell !== "";
      start = cellEnd + 1;
      if (!isLast) nextDelimiter = text.indexOf(delimiter, start);
    }
    if (cells.length > width) cells.length = width;
    if (filled) visit(cells, line);
    line++;
  }
  return line;
}

function visitRows(bytes: Uint8Array, name: string, format: Format, visit: RowVisitor): void {
  const readText = textReader(bytes, name);
  const parser = new Papa.Parser(format);
  let [line, unfinished] = [1, ""];
  const refuse = (cause: string) =>
    new InputError(`${name}, line ${line}: a quotation mark is not closed, or ${cause}`);
  for (let more = true; more; ) {
    const piece = readText(CHUNK_BYTES);
    more = piece.more;
    const text = unfinished + piece.text;
    if (more && !text.includes('"')) {
      line = visitPlainLines(text, line, format, visit);
      unfinished = text.slice(text.lastIndexOf(format.newline) + 1);
    } else {
      const { data, errors, meta }: Parsed = parser.parse(text, 0, more);
      const oneLineEach = more && occurrences(text.slice(0, meta.cursor), format.newline) === data.length;
      data.forEach((row, index) => {
        if (index === errors[0]?.row) throw refuse("text follows the closing one");
        line = visitRow(row, line, oneLineEach ? null : format.newline, visit);
      });
      unfinished = text.slice(meta.cursor);
    }
    if (unfinished.length > ROW_LIMIT_CHARACTERS) {
      throw refuse(`the row is over the limit of ${megabytes(ROW_LIMIT_CHARACTERS)}`);
    }
  }
}

export function csvSources(bytes: Uint8Array, name: string): GridSource[] {
  const start = textReader(bytes, name)(HEAD_BYTES).text;
  // Splitting at LF serves CRLF and a mixture of the two, because cells are trimmed.
  const newline = Papa.parse(start.slice(0, 2 * CHUNK_BYTES), { preview: 1 }).meta.linebreak === "\r" ? "\r" : "\n";
  if (!start.includes(newline) && start.length > ROW_LIMIT_CHARACTERS) {
    throw new InputError(`${name}, line 1: the row is over the limit of ${megabytes(ROW_LIMIT_CHARACTERS)}`);
  }
  return DELIMITERS.map((delimiter) => {
    const format: Format = { delimiter, newline, fastMode: false };
    const eachRow = (visit: RowVisitor) => visitRows(bytes, name, format, visit);
    return { delimiter, sheet: null, head: headOf(start, format), eachRow };
  });
}
