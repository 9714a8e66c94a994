import { commandLine } from "@/lib/shell-words";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { listSome } from "../wording";

/** Flags that can be pasted as they stand. Messages put every flag in brackets, where a page names its control. */
export function advice(...words: string[]): string {
  return `(${commandLine(words)})`;
}

const BRACKETED = /\((--(?:"[^"]*"|'[^']*'|\\'|[^()"'\\])*)\)/g;
const WORD = /(?:"[^"]*"|'[^']*'|\\'|[^\s"'\\])+/g;

/** A message in pieces: its text, and the words of each piece of advice without their quotation marks. */
export function splitAtAdvice(message: string): (string | string[])[] {
  const unquoted = (word: string) => word.replace(/"([^"]*)"|'([^']*)'|\\(')/g, "$1$2$3");
  return message.split(BRACKETED).map((piece, at) => (at % 2 === 0 ? piece : (piece.match(WORD) ?? []).map(unquoted)));
}

/** What a flag calls a column: its name, or else its number. */
export function columnWord({ header }: Pick<Grid, "header">, column: number): string {
  const name = header[column];
  return name && !/[=*\n]|!$/.test(name) && header.indexOf(name) === header.lastIndexOf(name)
    ? name
    : String(column + 1);
}

/** The value of a flag that joins these columns. */
export function joinedWord(grid: Grid, columns: readonly number[]): string {
  return columns.map((column) => columnWord(grid, column)).join("+");
}

export function columnList({ header }: Grid, columns: readonly number[], most?: number): string {
  return listSome(
    columns.map((column) => (header[column] ? quoted(header[column]) : `column ${column + 1}`)),
    most,
  );
}
