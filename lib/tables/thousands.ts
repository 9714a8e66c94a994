import { type Grid, quoted } from "./read-grid";

const GROUPED = /^([-+]?[1-9]\d{0,2}([,.'’\s])\d{3}(?:\2\d{3}){0,4})(?:([.,])(\d+))?$/;
const EITHER_WAY = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/;

/** The value of a number whose groups can only be thousands, such as 1 500, 1,234,567 or 1.234,5. */
function ungrouped(cell: string): { value: number; mark: string } | null {
  const [, whole, mark = "", decimalMark, decimals = "0"] = GROUPED.exec(cell) ?? [];
  if (!whole || mark === decimalMark || EITHER_WAY.test(cell)) return null;
  return { value: Number(`${whole.replaceAll(mark, "")}.${decimals}`), mark };
}

/** What the numbers that can be read only one way say of the others. */
function evidenceIn(grid: Grid) {
  const columns = grid.header.map(() => ({ marks: new Set<string>(), hundreds: false, small: false, padded: false }));
  let hasDecimalCommas = false;
  grid.eachRow((cells) => {
    cells.forEach((cell, column) => {
      const evidence = columns[column];
      if (!evidence || !/^[-+]?\d/.test(cell)) return;
      if (EITHER_WAY.test(cell)) {
        evidence.padded ||= cell.endsWith("0");
        return;
      }
      const mark = ungrouped(cell)?.mark;
      hasDecimalCommas ||= /^[-+]?\d+,\d+$/.test(cell);
      if (mark) evidence.marks.add(mark);
      else if (/^\d{3}$/.test(cell)) evidence.hundreds ||= Number(cell) > 100;
      else evidence.small ||= cell !== "0";
    });
  });
  return (column: number, mark: string): boolean => {
    const own = columns[column];
    if (!own) return false;
    if (own.marks.has(mark) || (own.hundreds && !own.small)) return true;
    // What writes fifty as 50 does not write one and a half as 1,500.
    return grid.delimiter === "," && !hasDecimalCommas && own.small && own.padded;
  };
}

/** Also reads thousands separators. Whether 1,500 has one is judged by its column's other numbers. */
export function withThousands(grid: Grid, isMarkStated: boolean, warn: (warning: string) => void): Grid["number"] {
  let marksThousands: ReturnType<typeof evidenceIn> | undefined;
  const warned = new Set<number>();
  return (typed, line, column) => {
    const cell = typed.startsWith("−") ? `-${typed.slice(1)}` : typed;
    const mark = isMarkStated ? undefined : EITHER_WAY.exec(cell)?.[1];
    if (mark && (mark === "," || (grid.delimiter !== "," && grid.delimiter !== null))) {
      marksThousands ??= evidenceIn(grid);
      if (marksThousands(column, mark)) {
        const value = Number(cell.replace(mark, ""));
        const fix = `--decimal ${mark === "," ? "comma" : "point"}`;
        if (!warned.has(column)) warn(`${quoted(cell)} was read as ${value}. If it is a decimal, say so (${fix}).`);
        warned.add(column);
        return value;
      }
    }
    return grid.number(cell, line, column) ?? ungrouped(cell)?.value ?? null;
  };
}
