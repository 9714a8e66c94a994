import type { GridSource } from "./grid-source";

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

const NUMBER = /^[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?$/i;
/** 1,234 and 1.234 are a little over one in some countries, and over a thousand in others. */
const COULD_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const MISSING = /^(?:|na|n\/a|#n\/a|nan|null)$/i;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

function markIn(cell: string): DecimalMark | null {
  return cell.includes(",") ? "comma" : cell.includes(".") ? "point" : null;
}

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Digits with at most a minus and a point, or else NaN. It takes a third of the time of `Number`, and gives the same
 * value: up to 15 digits and their power of ten are exact, so the division rounds only once.
 */
function plainNumber(text: string, from = 0, to = text.length): number {
  const start = text[from] === "-" ? from + 1 : from;
  if (to - start >= POWERS_OF_TEN.length) return Number.NaN;
  let digits = 0;
  let point = -1;
  for (let at = start; at < to; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (text[at] === "." && point < 0) point = at;
    else return Number.NaN;
  }
  if (to - start <= (point < 0 ? 0 : 1)) return Number.NaN;
  return (start > from ? -digits : digits) / (POWERS_OF_TEN[point < 0 ? 0 : to - 1 - point] ?? Number.NaN);
}

/** The decimal marks of the numbers that can be read only one way. */
function marksInUse(source: GridSource): Set<DecimalMark | null> {
  const marks = new Set<DecimalMark | null>();
  source.eachRow((cells) => {
    for (const cell of cells) if (NUMBER.test(cell) && !COULD_BE_THOUSANDS.test(cell)) marks.add(markIn(cell));
  });
  return marks;
}

/** Reads a cell as a finite number. Gives null for anything else, and "ambiguous" where the file does not settle it. */
export function numberReader(source: GridSource, stated?: DecimalMark): (cell: string) => number | null | "ambiguous" {
  let marks: Set<DecimalMark | null> | undefined;
  const isDecimal = (mark: DecimalMark | null) => {
    if (mark === "point" && (source.delimiter === "," || source.delimiter === null)) return true;
    marks ??= marksInUse(source);
    // Semicolons are what spreadsheets write where the decimal mark is a comma.
    if (mark === "point") return marks.has("point") || (!marks.has("comma") && source.delimiter !== ";");
    return marks.has("comma") && !marks.has("point");
  };
  const pointIsDecimal = stated ? stated === "point" : source.delimiter === ",";
  return (cell) => {
    const plain = pointIsDecimal || cell[cell.length - 4] !== "." ? plainNumber(cell) : Number.NaN;
    if (!Number.isNaN(plain)) return plain;
    if (!NUMBER.test(cell)) return null;
    const mark = markIn(cell);
    if (mark && COULD_BE_THOUSANDS.test(cell)) {
      // A sheet's numbers always come with a point, whatever its author saw.
      const sheetNumber = source.delimiter === null && mark === "point";
      if (stated && stated !== mark && !sheetNumber) return Number(cell.replace(/[.,]/, ""));
      if (!stated && !isDecimal(mark)) return "ambiguous";
    }
    const value = Number(mark === "comma" ? cell.replace(",", ".") : cell);
    return Number.isFinite(value) ? value : null;
  };
}
