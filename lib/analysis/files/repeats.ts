import type { Grid } from "@/lib/tables/read-grid";
import { isNoAnswer, isNumeral } from "./answer-cells";
import { anyWord, wordsIn } from "./names";

// A design shows in any participant's rows, so only the first participants' are kept.
const MOST_PARTICIPANTS = 200;
const MOST_CELLS = 2_000_000;
const MOST_ROWS = 50_000;

/** These differ between true repeats too. */
const INCIDENTAL = anyWord(
  "rt|(?:rating|response|reaction) time|timestamp|date|elapsed|started|stopped|order|index|slot|rep|repeat|repetition|this|ran|node|comments?|notes?|remarks?|hitid|assignment|confidence|correct|accuracy",
);
/** These are part of the design only if they take the same values again and again. */
const MAYBE_INCIDENTAL = anyWord("time|position|side|duration|ms|seconds|plays|views");
const COUNTER = /^(?:trial|row|event|no|nr|n|unnamed 0|)(?: ?(?:number|num|no|nr|n))?$/;
const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d|\d:\d\d/;

type Row = readonly string[];

/** Whether a column may be part of the design, to judge by its name and these groups of repeats. */
export function mayBeFactor({ header }: Grid, column: number, groups: readonly (readonly Row[])[]): boolean {
  const words = wordsIn(header[column] ?? "");
  const values = groups.map((rows) =>
    [...new Set(rows.map((row) => row[column] ?? ""))].filter((cell) => !isNoAnswer(cell)),
  );
  const cells = values.flat();
  if (INCIDENTAL.test(words) || cells.some((cell) => DATE.test(cell))) return false;
  const isNumeric = cells.every(isNumeral);
  const recurs = 2 * new Set(values.map((own) => own.sort().join("\n"))).size <= values.length;
  if (MAYBE_INCIDENTAL.test(words) || (isNumeric && COUNTER.test(words))) return recurs || !isNumeric;
  // A measurement has many digits, and seldom comes twice.
  return !isNumeric || 2 * new Set(cells).size <= cells.length || !cells.some((cell) => /[.,]\d{3}/.test(cell));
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
      const key = `${participant} ${typeof thing} ${thing}`;
      if (!groups.get(key)?.push(cells)) groups.set(key, [cells]);
    },
    distinguishing(): number[] {
      const repeats = [...groups.values()].filter((rows) => rows.some((row) => row !== rows[0]));
      if (repeats.length === 0) return [];

      return columns.filter((column) => {
        const parted = repeats.filter((rows) => rows.some((row) => (row[column] ?? "") !== (rows[0]?.[column] ?? "")));
        return 3 * parted.length >= repeats.length && mayBeFactor(grid, column, parted);
      });
    },
  };
}
