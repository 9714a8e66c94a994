import { counted, listSome } from "../../wording";
import { fileOf, LINES_PER_FILE } from "./join";

const MOST_LINES_LISTED = 5;

/** All that the reading of a table has to tell the user. */
export class Remarks {
  /** What may have made a number wrong, and only the user can settle. */
  readonly doubts = new Set<string>();
  /** What was assumed. */
  readonly notes = new Set<string>();
  /** By column, what it was read as. */
  readonly meanings: (string | undefined)[] = [];
  /** The names of the files, for the places of lines. */
  files: readonly string[] = [];
  private readonly skipped = new Map<string, { count: number; lines: number; first: number[]; last: number }>();

  mean(columns: readonly (number | undefined)[], meaning: string): void {
    for (const column of columns) if (column !== undefined) this.meanings[column] = meaning;
  }

  /** `what` starts with a noun, such as "row of totals". Lines come in order, and a second pass counts for nothing. */
  skip(what: string, line: number, { oncePerLine = true } = {}): void {
    const tally = this.skipped.get(what) ?? { count: 0, lines: 0, first: [], last: -1 };
    if (line < tally.last || (line === tally.last && oncePerLine)) return;
    if (tally.count++ === 0) this.skipped.set(what, tally);
    if (line > tally.last && tally.lines++ < MOST_LINES_LISTED) tally.first.push(line);
    tally.last = line;
  }

  lineText(line: number): string {
    return this.files.length > 1 ? `${line % LINES_PER_FILE} of ${this.files[fileOf(line)]}` : String(line);
  }

  warnings(): string[] {
    const skips = [...this.skipped].map(([what, { count, lines, first }]) => {
      const [noun = "", ...rest] = what.split(" ");
      const more = lines > first.length ? ` and ${lines - first.length} more` : "";
      const place = `${lines === 1 ? "line" : "lines"} ${listSome(first.map((line) => this.lineText(line)))}${more}`;
      return `Skipped ${counted(count, noun)} ${rest.join(" ")} (${place}).`;
    });
    return [...this.doubts, ...this.notes, ...skips];
  }
}
