import type { RowVisitor } from "@/lib/tables/grid-source";
import { isKnownColumn } from "../reading/columns";
import { type DriveFormat, eachLine, type FormatRows, visitUntil } from "./format";

const NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const COMMENT_MARK = /^(?:[#%]+|\/\/)\s*/;
/** A quoted name, a date with its time, or a word with the unit in brackets that follows it. */
const CELL = /"[^"]{0,200}"|\d{4}-\d\d-\d\d \d\d:\S+|[([]\S*|\S+(?: [([][^\s)\]]{1,12}[)\]])?/g;
const LINES_SAMPLED = 20;
/** Between the names and the first row there may be units, sources and a rule. */
const MOST_LINES_UNDER_HEADER = 4;

function cellsOf(text: string): string[] {
  if (!/["([:]/.test(text)) return text.split(/\s+/);
  return (text.match(CELL) ?? []).map((cell) => cell.replace(/^"(.*)"$/, "$1"));
}

/** In columns that are lined up, a name may hold a space. */
function namesIn(text: string, width: number): string[] {
  const words = cellsOf(text.replaceAll(", ", " "));
  return words.length > width ? text.split(/\s{2,}/) : words;
}

function isSpacedRow(text: string): boolean {
  if (/[;|]/.test(text) || !text.includes(" ") || COMMENT_MARK.test(text)) return false;
  const cells = cellsOf(text);
  const isPlain = (cell: string) => NUMBER.test(cell) || !cell.includes(",");
  return cells.filter((cell) => NUMBER.test(cell)).length >= 2 && cells.every(isPlain);
}

/** The last whole lines of a file's start, which lie below any preamble. */
export function sampleRows(start: string): string[][] {
  const lines = start.split(/[\r\n]+/).filter((text) => text.trim() && !COMMENT_MARK.test(text));
  const sample = lines.slice(-LINES_SAMPLED);
  // Tabs between all the cells make it delimited text, whose cells may hold spaces.
  const isTabbed = (text: string) =>
    text
      .trim()
      .split("\t")
      .filter((cell) => NUMBER.test(cell.trim())).length >= 2;
  const rows = sample.filter((text) => !isTabbed(text) && isSpacedRow(text.trim()));
  return 2 * rows.length > sample.length ? rows.map((text) => cellsOf(text.trim())) : [];
}

/** Its header is the line that names its columns, in a comment or not. Without one, their names are empty. */
export function spacedRows(bytes: Uint8Array, name: string, start: string): FormatRows {
  const widths = sampleRows(start).map(({ length }) => length);
  const width = widths.sort((first, second) => first - second)[widths.length >> 1] ?? 0;
  const eachText = (visit: RowVisitor) => eachLine(bytes, name, (text, line) => visit([text], line));
  const above: { text: string; line: number }[] = [];
  let firstLine = 1;
  visitUntil(eachText, ([text = ""], line) => {
    firstLine = line;
    if (isSpacedRow(text) && cellsOf(text).length === width) return true;
    if (above.push({ text, line }) > MOST_LINES_UNDER_HEADER) above.shift();
    return false;
  });
  const known = (cells: readonly string[]) => new Set(cells.filter(isKnownColumn)).size;
  const [header] = above
    .map(({ text, line }) => ({ line, cells: namesIn(text.replace(COMMENT_MARK, ""), width) }))
    // R gives its row names no header.
    .map(({ line, cells }, place) => ({
      line,
      cells: above[place]?.text.startsWith('"') && cells.length === width - 1 ? ["", ...cells] : cells,
    }))
    .filter(({ cells }) => cells.length === width)
    .reverse()
    .sort((first, second) => known(second.cells) - known(first.cells));
  return {
    header: header ?? { line: 0, cells: new Array(width).fill("") },
    eachRow: (visit) =>
      eachLine(bytes, name, (text, line) => {
        if (line < firstLine && !header) return;
        visit(COMMENT_MARK.test(text) ? ["#"] : cellsOf(text), line);
      }),
  };
}

/** Text whose cells are parted by spaces, as NumPy, MATLAB and R write it. */
export const spaced: DriveFormat = {
  recognises: (start) => sampleRows(start).length > 0,
  read: spacedRows,
};
