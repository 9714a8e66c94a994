import { InputError } from "@/lib/input-error";
import type { GridRow } from "@/lib/tables/grid-source";
import type { Header } from "@/lib/tables/read-grid";
import type { RatingScale } from "../../scale";
import { couldBeRating, isNoAnswer, isNumeral, roughNumber } from "../answer-cells";
import { plainName } from "../names";
import { type ColumnMapping, isKeyName } from "../rating-columns";

export interface HeaderOptions {
  /** The line of the header, or that there is none. Columns are then called 1, 2, 3 and so on. */
  header?: number | "none";
  scale?: RatingScale;
  columns?: ColumnMapping;
}

const PLACEHOLDER = /^(?:|response|openendedresponse)$/;

/** The columns in which most of these rows that say anything pass a test. */
export function columnsMostly(rows: readonly GridRow[], width: number, test: (cell: string) => boolean): number[] {
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const filled = rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isNoAnswer(cell));
    return 2 * filled.filter(test).length > filled.length;
  });
}

/** Whether a row says again what the header does, as a survey's "Start Date" stands under "StartDate". */
export function echoes(cells: readonly string[], header: readonly string[]): boolean {
  const isEcho = (cell: string, column: number) =>
    /\p{L}{4}/u.test(cell) && plainName(cell) === plainName(header[column] ?? "");
  return !cells.some((cell) => couldBeRating(cell, undefined)) && cells.filter(isEcho).length > 1;
}

/** A header of two rows, in which a question stands over the first of its parts. */
function twoTiers(upper: GridRow | undefined, lower: GridRow | undefined, scale?: RatingScale): Header | null {
  const key = upper?.cells.findIndex(isKeyName) ?? -1;
  if (!upper || !lower || key < 0 || lower.cells[key] || lower.cells.some((cell) => couldBeRating(cell, scale)))
    return null;
  if (!lower.cells.some((cell, column) => cell && (!upper.cells[column] || plainName(cell) === "response")))
    return null;
  let question = "";
  const cells = Array.from({ length: Math.max(upper.cells.length, lower.cells.length) }, (_, column) => {
    const [over = "", part = ""] = [upper.cells[column], lower.cells[column]];
    question = over || question;
    return PLACEHOLDER.test(plainName(part)) ? over : `${question} ${part}`.trim();
  });
  return { line: lower.line, cells };
}

/** Older Qualtrics exports call their own columns V1, V2 and so on, and name them in the next row. */
function namesUnderCodes(upper: GridRow | undefined, lower: GridRow | undefined): Header | null {
  if (upper?.cells[0] !== "V1" || plainName(lower?.cells[0] ?? "") !== "responseid" || !lower) return null;
  return {
    line: lower.line,
    cells: upper.cells.map((name, column) => (/^V\d+$/.test(name) && lower.cells[column]) || name),
  };
}

/** Whether the columns that the user has called by number hold, in this row, what they also hold in others. */
function recursBelow(row: GridRow, head: readonly GridRow[], mapping: ColumnMapping = {}): boolean {
  const numbers = Object.values(mapping).flatMap((name) => (name && /^[\d+]+$/.test(name) ? name.split("+") : []));
  const cellsOf = ({ cells }: GridRow) => numbers.flatMap((number) => cells[Number(number) - 1] || []);
  const own = cellsOf(row);
  const others = new Set(head.filter(({ cells }) => cells.join() !== row.cells.join()).flatMap(cellsOf));
  return own.filter((cell) => others.has(cell) && !isNumeral(cell)).length > 1;
}

/** Whether a row holds names or ratings. Numbers that count up may be either. */
function contentOf(row: GridRow, below: readonly GridRow[], scale?: RatingScale): "names" | "ratings" | "either" {
  const { cells } = row;
  const columns = columnsMostly(below, cells.length, (cell) => couldBeRating(cell, scale));
  const own = columns.map((column) => cells[column] ?? "").filter((cell) => !isNoAnswer(cell));
  if (own.length === 0 || !own.every((cell) => couldBeRating(cell, scale))) return "names";
  if (cells[0] === "" && below.every((other) => other.cells[0])) return "names";
  if (!own.every(isNumeral)) return own.length > 1 || !cells.some(isKeyName) ? "ratings" : "names";
  if (cells.some(isKeyName)) return "names";
  const numbers = own.map(roughNumber);
  if (new Set(numbers).size < numbers.length || own.length < columns.length) return "ratings";
  const others = below.flatMap((other) => columns.map((column) => roughNumber(other.cells[column] ?? "")));
  const highest = others.reduce((most, value) => Math.max(most, value || 0), 0);
  if (numbers.every((value) => Number.isInteger(value) && value > Math.max(11, 2 * highest)))
    return columns[0] === 0 ? "either" : "names";
  const counts = numbers.every((value, at) => value === (numbers[0] ?? 0) + at) && (numbers[0] ?? 0) <= 1;
  const rises = numbers.every((value, at) => value > (numbers[at - 1] ?? -Infinity));
  if (rises && columns[0] !== 0 && numbers.every((value) => Number.isInteger(value) && value > 100 && value > highest))
    return "either";
  const shapeOf = ({ cells: [name = ""] }: GridRow) =>
    name.replace(/\d+/g, "#").replace(/^.*(?=\.[a-z]\w{1,3}$)/i, "#");
  // A header has no such corner as 55.5 or clip1, over others like it.
  if (!counts && /#/.test(shapeOf(row)) && columns[0] !== 0 && below.some((other) => shapeOf(other) === shapeOf(row)))
    return "ratings";
  if (columns[0] !== 0 && !numbers.every(Number.isInteger) && others.every((value) => !(value % 1))) return "either";
  if (!(counts && numbers.length > 1) && !(rises && numbers.length > 2 && columns[0] !== 0)) return "ratings";
  return numbers.some((value) => value > Math.max(11, 2 * highest)) ? "names" : "either";
}

function madeUpHeader(found: GridRow, head: readonly GridRow[], isRating: (cell: string) => boolean): Header {
  const isRow = (cell: string) => isRating(cell) || (cell !== "" && found.cells.includes(cell));
  // The row that was found is the first full one, and those above it may only lack their last answers.
  let first = head.indexOf(found);
  while (head[first - 1]?.cells.length === found.cells.length && head[first - 1]?.cells.some(isRow)) first--;
  const width = head.slice(first).reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  const cells = Array.from({ length: width }, (_, column) => String(column + 1));
  return { line: (head[first] ?? found).line - 1, cells, madeUp: true };
}

/** The header of a file, with a doubt if the file does not settle it. */
export function settleHeader(
  name: string,
  found: GridRow,
  head: readonly GridRow[],
  { header: stated, scale, columns }: HeaderOptions,
): { header: Header; doubt?: string } {
  const isRating = (cell: string) => couldBeRating(cell, scale);
  if (typeof stated === "number") {
    const header = head.find(({ line }) => line === stated);
    if (header) return { header };
    throw new InputError(`${name}: line ${stated} is empty, or too far down to be the header (--header)`);
  }
  const at = head.indexOf(found);
  if (at < 0) return { header: found };
  if (stated === "none") return { header: madeUpHeader(found, head, isRating) };
  const [above, below] = [head[at - 1], head[at + 1]];
  const tiers =
    namesUnderCodes(above, found) ??
    namesUnderCodes(found, below) ??
    twoTiers(above, found, scale) ??
    twoTiers(found, below, scale);
  if (tiers) return { header: tiers };
  const recurs = recursBelow(found, head, columns);
  if (!recurs && above && echoes(found.cells, above.cells)) return { header: above };
  const content = recurs ? "ratings" : contentOf(found, head.slice(at + 1), scale);
  if (content === "names") return { header: found };
  if (content === "either") {
    const doubt = `The numbers on line ${found.line} were taken for the columns' names. If they are answers, say that there is no header (--header none).`;
    return { header: found, doubt };
  }
  const header = madeUpHeader(found, head, isRating);
  const first = header.line + 1;
  const doubt = `Line ${first} holds answers, so the table was read without a header, and its columns are numbered from 1. If it is the header, say so (--header ${first}).`;
  return { header, doubt };
}
