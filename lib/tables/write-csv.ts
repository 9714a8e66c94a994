import Papa from "papaparse";
import { FORMULA_START } from "./inert-text";

export type Cell = string | number | boolean | null;

// Most of an export needs neither quotes nor an apostrophe, and goes several times faster without the library.
const PLAIN_TEXT = /^(\w([\w .:+-]*\w)?)?$/;

export function csvCell(cell: Cell | undefined): string {
  if (typeof cell !== "string") return String(cell ?? "");
  if (PLAIN_TEXT.test(cell)) return cell;
  return Papa.unparse([[cell]], { escapeFormulae: FORMULA_START });
}

/** One RFC 4180 line, with its CRLF. Text that a spreadsheet would run as a formula gains a leading apostrophe. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join()}\r\n`;
}
