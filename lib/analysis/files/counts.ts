import { COUNTED_ANSWERS_LIMIT } from "@/lib/limits";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { advice, columnWord } from "./advice";
import { isNoAnswer } from "./answer-cells";
import { columnsLike, mappedColumns, namedColumn } from "./rating-columns";
import type { Rows } from "./row-reader";

const COUNT = /^(?:counts?|n|freq|times|(?:n |num |number of )?(?:votes|wins|choices|ratings|people))$/;

export const COUNTED_NOTE =
  "The file holds counts, and does not say who gave each answer. Each was taken to be another participant's, so intervals are too narrow if people answered more than once, and nothing can be said of raters.";

/** The column that says how many answers a row stands for. Beside a participant's, it may just count the rows. */
export function countColumn(
  { grid, mapping, remarks, ignored }: Rows,
  hasParticipant: boolean,
  used: readonly number[],
): number | undefined {
  if (mapping.count !== undefined) return namedColumn(grid, mapping.count);
  const taken = [...used, ...ignored, ...mappedColumns(grid, mapping)];
  const column = columnsLike(grid, COUNT).find((each) => !taken.includes(each));
  if (column === undefined || !hasParticipant) return column;
  const name = columnWord(grid, column);
  remarks.doubts.add(
    `Each row counted once. If ${quoted(name)} says how many answers it stands for, say so ${advice("--column", `count=${name}`)}.`,
  );
  return undefined;
}

/** Reads cells that count answers, up to the limit on their total. */
export function countReader(grid: Grid): (cells: readonly string[], line: number, column: number) => number {
  let total = 0;
  return (cells, line, column) => {
    const cell = cells[column] ?? "";
    const count = isNoAnswer(cell) ? 0 : grid.number(cell, line, column);
    if (count === null || count < 0 || !Number.isInteger(count))
      throw grid.error(`${quoted(cell)} is not a count`, line, column);
    total += count;
    if (total > COUNTED_ANSWERS_LIMIT)
      throw grid.error(`the counts are over the limit of ${COUNTED_ANSWERS_LIMIT} answers`, line, column);
    return count;
  };
}
