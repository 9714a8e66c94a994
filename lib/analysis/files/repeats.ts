import type { Grid } from "@/lib/tables/read-grid";
import { isNoAnswer, isNumeral } from "./answer-cells";
import { anyWord, wordsIn } from "./names";

// A design shows in any participant's rows, so only the first participants' are kept.
const MOST_PARTICIPANTS = 200;
const MOST_CELLS = 2_000_000;
const MOST_ROWS = 50_000;

/** These differ between true repeats too. */
const INCIDENTAL = anyWord(
  "rt|time|timestamp|date|elapsed|started|stopped|order|index|position|side|slot|rep|repeat|repetition|this|ran|node|comments?|notes?|remarks?|hitid|assignment|confidence|correct|accuracy",
);
const COUNTER = /^(?:trial|row|event|no|nr|n|unnamed 0|)(?: ?(?:number|num|no|nr|n))?$/;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d|\d:\d\d/;

type Row = readonly string[];

/** Whether a column may be part of the design, to judge by its name and these rows. */
export function mayBeFactor({ header }: Grid, column: number, rows: readonly Row[]): boolean {
  const words = wordsIn(header[column] ?? "");
  const cells = rows.map((row) => row[column] ?? "").filter((cell) => !isNoAnswer(cell));
  if (INCIDENTAL.test(words) || cells.some((cell) => DATE.test(cell))) return false;
  if (!cells.every(isNumeral)) return true;
  return !COUNTER.test(words) && (2 * new Set(cells).size <= cells.length || anyWord("level|id").test(words));
}

/** Finds those of `columns` that tell apart rows in which one participant answers about the same thing. */
export function repeatWatcher(grid: Grid, columns: readonly number[]) {
  const groups = new Map<string, Row[]>();
  let room = columns.length > 0 ? Math.min(MOST_ROWS, MOST_CELLS / grid.header.length) : 0;
  return {
    /** Participants are numbered from 0. */
    add(participant: number, thing: number | string, cells: Row): void {
      if (room <= 0 || participant >= MOST_PARTICIPANTS) return;
      room--;
      const key = `${participant} ${thing}`;
      if (!groups.get(key)?.push(cells)) groups.set(key, [cells]);
    },
    distinguishing(): number[] {
      const repeats = [...groups.values()].filter((rows) => rows.some((row) => row !== rows[0]));
      if (repeats.length === 0) return [];
      const all = [...groups.values()].flat();
      return columns.filter((column) => {
        const parted = repeats.filter((rows) => rows.some((row) => (row[column] ?? "") !== (rows[0]?.[column] ?? "")));
        return 3 * parted.length >= repeats.length && mayBeFactor(grid, column, all);
      });
    },
  };
}
