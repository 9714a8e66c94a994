import { advice, columnList, columnWord } from "./advice";
import { couldBeRating } from "./answer-cells";
import type { LayoutOptions } from "./layout-types";
import { isKeyName, runnersColumns } from "./rating-columns";
import type { Rows } from "./row-reader";
import { isPersonal } from "./wide-columns";

/** Counts a plain column's answers, but for those on a type of screen where all are the same: a button for going on. */
function plainTally(column: number) {
  const types = new Map<string, { first: string; count: number; varies: boolean }>();
  return {
    column,
    add(type: string, cell: string): void {
      const own = types.get(type) ?? { first: cell, count: 0, varies: false };
      types.set(type, { ...own, count: own.count + 1, varies: own.varies || cell !== own.first });
    },
    count: () => [...types.values()].reduce((sum, { count, varies }) => sum + (varies ? count : 0), 0),
  };
}

/**
 * In a table with JSON cells, the keys that most often hold a rating, or else the plain column that holds more.
 * `once` says that no participant answered one of them twice.
 */
export function unpackedRatings(rows: Rows, { scale }: LayoutOptions): { columns: number[]; once: boolean } | null {
  const { grid, mapping, unpacked, remarks } = rows;
  if (!unpacked) return null;
  const whose = rows.whoseIn(rows.participantColumns());
  const participants = new Set<string>();
  const keys = unpacked.columns
    .filter((column) => !isPersonal(grid.header[column] ?? "") && !isKeyName(grid.header[column] ?? ""))
    .map((column) => ({ column, count: 0 }));
  const outside = runnersColumns(grid, "rating", mapping)
    .flat()
    .filter((column) => !unpacked.columns.includes(column));
  const plain = [...new Set([unpacked.from, ...outside])].map(plainTally);
  const typeColumn = grid.header.indexOf("trial_type");
  const isRating = (cell = "") => couldBeRating(cell, scale);
  rows.eachRow((cells, line) => {
    participants.add(whose(cells, line));
    for (const key of keys) if (isRating(cells[key.column])) key.count++;
    for (const { column, add } of plain) if (isRating(cells[column])) add(cells[typeColumn] ?? "", cells[column] ?? "");
  });
  const most = keys.reduce((top, { count }) => Math.max(top, count), 0);
  const once = most <= participants.size;
  const frequent = keys.filter(({ count }) => (once ? count > 0 : 2 * count > most)).map(({ column }) => column);
  const [rival] = plain.filter(({ count }) => count() > 0).sort((one, other) => other.count() - one.count());
  const [key] = frequent;
  if (key === undefined) return rival ? { columns: [rival.column], once: false } : null;
  if (!rival) return { columns: frequent, once };
  const isPlain = rival.count() > (once ? most * frequent.length : most);
  const fix = advice("--scale", columnWord(grid, isPlain ? key : rival.column));
  remarks.doubts.add(
    `The answers in ${columnList(grid, isPlain ? frequent : [rival.column])} did not count. If the ratings are there, say so ${fix}.`,
  );
  return isPlain ? { columns: [rival.column], once: false } : { columns: frequent, once };
}
