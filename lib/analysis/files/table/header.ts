import { InputError } from "@/lib/input-error";
import type { GridRow } from "@/lib/tables/grid-source";
import type { Header } from "@/lib/tables/read-grid";
import type { RatingScale } from "../../scale";
import { couldBeRating, isNoAnswer, isNumeral, roughNumber } from "../answer-cells";
import { plainName } from "../names";
import { isKeyName } from "../rating-columns";

export interface HeaderOptions {
  /** The line of the header, or that there is none. Columns are then called 1, 2, 3 and so on. */
  header?: number | "none";
  scale?: RatingScale;
}

const PLACEHOLDER = /^(?:|response|openendedresponse)$/;

/** The columns in which most of these rows that say anything pass a test. */
export function columnsMostly(rows: readonly GridRow[], width: number, test: (cell: string) => boolean): number[] {
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const filled = rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isNoAnswer(cell));
    return 2 * filled.filter(test).length > filled.length;
  });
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
  if (numbers.every((value) => value > 2 * highest)) return "names";
  const counts = numbers.every((value, at) => value === (numbers[0] ?? 0) + at) && (numbers[0] ?? 0) <= 1;
  const rises = numbers.every((value, at) => value > (numbers[at - 1] ?? -Infinity));
  if (!(counts && numbers.length > 1) && !(rises && numbers.length > 2)) return "ratings";
  return numbers.some((value) => value > 2 * highest) ? "names" : "either";
}

function madeUpHeader(found: GridRow, head: readonly GridRow[], isRow: (cell: string) => boolean): Header {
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
  { header: stated, scale }: HeaderOptions,
): { header: Header; doubt?: string } {
  const isRating = (cell: string) => couldBeRating(cell, scale);
  if (typeof stated === "number") {
    const header = head.find(({ line }) => line === stated);
    if (header) return { header };
    throw new InputError(`${name}: line ${stated} is empty, or too far down to be the header (--header)`);
  }
  const at = head.indexOf(found);
  if (at < 0) return { header: found };
  if (stated === "none")
    return { header: madeUpHeader(found, head, (cell) => isRating(cell) || found.cells.includes(cell)) };
  const tiers = twoTiers(head[at - 1], found, scale) ?? twoTiers(found, head[at + 1], scale);
  if (tiers) return { header: tiers };
  const content = contentOf(found, head.slice(at + 1), scale);
  if (content === "names") return { header: found };
  if (content === "either") {
    const doubt = `The numbers on line ${found.line} were taken for the columns' names. If they are answers, say that there is no header (--header none).`;
    return { header: found, doubt };
  }
  const doubt = `Line ${found.line} holds answers, so the table was read without a header, and its columns are numbered from 1. If it is the header, say so (--header ${found.line}).`;
  return { header: madeUpHeader(found, head, isRating), doubt };
}
