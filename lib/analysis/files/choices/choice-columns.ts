import { groupBy } from "@/lib/arrays";
import type { Grid } from "@/lib/tables/read-grid";
import { anyWord, wordsIn } from "../names";
import { columnsLike, findColumn, findColumns, mappedColumns, namedColumn, onlyColumn } from "../rating-columns";
import type { Rows } from "../row-reader";

export type Side = "first" | "second";

const SIDE_WORDS = new Map<string, Side>([
  ...["a", "1", "left", "l", "first"].map((word) => [word, "first"] as const),
  ...["b", "2", "right", "r", "second"].map((word) => [word, "second"] as const),
]);
const WON = "wins?|won|count|votes|n|chosen|selected|preferred|better";
const NAMES_WINS = anyWord(WON);
const NOT_A_STIMULUS = anyWord(
  `${WON}|time|rt|duration|plays|views|score|rating|order|position|conversation|response|answer|q`,
);
const NAMES_CHOICE = anyWord(
  "chosen|choice|chose|selected|selection|preferred|preference|picked|winner|won|wins|better",
);

/** The side that a word stands for, such as "A" or "right". */
export function sideOfWord(word: string): Side | undefined {
  return SIDE_WORDS.get(word.toLowerCase());
}

/** The side that a name has among its words, and the rest of it: "condition_B" is a second "condition". */
export function sideOfName(name: string): { side: Side; stem: string } | null {
  const words = wordsIn(name.replace(/([A-Z])([A-Z][a-z])/g, "$1 $2")).split(" ");
  const at = words.findLastIndex((word) => SIDE_WORDS.has(word));
  const side = sideOfWord(words[at] ?? "");
  return side ? { side, stem: words.toSpliced(at, 1).join(" ") } : null;
}

/** The columns that come as two, one for each side, and whose stem passes a test. */
function twins(grid: Grid, taken: readonly number[], test: (stem: string) => boolean): Record<Side, number>[] {
  const sided = grid.header.flatMap((name, column) => {
    const found = sideOfName(name);
    return found && !taken.includes(column) && test(found.stem) ? { ...found, column } : [];
  });
  return [...groupBy(sided, ({ stem }) => stem).values()].flatMap((own) => {
    const [first, second] = (["first", "second"] as const).map(
      (side) => own.find((each) => each.side === side)?.column,
    );
    return own.length === 2 && first !== undefined && second !== undefined ? { first, second } : [];
  });
}

export interface StimulusColumns extends Record<Side, number[]> {
  /** Whether the columns' names say which of the two was the better, or the right answer. */
  order?: "winner-first" | "reference-first";
}

/** The columns that make each of the two stimuli. Both are empty if the table has none. */
export function stimulusColumns({ grid, mapping, ignored }: Rows): StimulusColumns {
  const [first = [], second = []] = (["first", "second"] as const).map((field) => findColumns(grid, field, mapping));
  if (first.length + second.length > 0) return { first, second };
  const taken = [...mappedColumns(grid, mapping), ...ignored];
  const found = twins(grid, taken, (stem) => !NOT_A_STIMULUS.test(stem));
  if (found.length > 0) return { first: found.map((each) => each.first), second: found.map((each) => each.second) };
  const ordered = [
    [
      "winner-first",
      /^(?:winner|chosen|preferred|selected|better)$/,
      /^(?:loser|rejected|worse|not (?:chosen|selected))$/,
    ],
    ["reference-first", /^(?:choice )?reference$/, /^(?:choice )?non reference$/],
  ] as const;
  for (const [order, ...names] of ordered) {
    const [one = [], other = []] = names.map((words) => columnsLike(grid, words));
    if (one.length === 1 && other.length === 1) return { first: one, second: other, order };
  }
  return { first: [], second: [] };
}

/** The column that says which was chosen. */
export function answerColumn({ grid, mapping }: Rows, used: readonly number[]): number | undefined {
  if (mapping.rating !== undefined) return namedColumn(grid, mapping.rating);
  const known = findColumn(grid, "chosen", mapping);
  if (known !== undefined) return known;
  const incidental = anyWord("time|rt|comments?|reference|confidence|correct");
  const isFree = (column: number) => !used.includes(column) && !incidental.test(wordsIn(grid.header[column] ?? ""));
  const lists = [NAMES_CHOICE, /^(?:response|answer|vote|result|outcome|button pressed)$|. keys$|^answer ./];
  return onlyColumn(
    grid,
    "chosen",
    lists.map((words) => columnsLike(grid, words).filter(isFree)),
  );
}

/** The columns that count how often each side was chosen, and the ties. */
export function winColumns(
  { grid, mapping }: Rows,
  used: readonly number[],
): (Record<Side, number> & { tie?: number }) | undefined {
  if (mapping.chosen !== undefined || mapping.rating !== undefined) return undefined;
  const [wins] = twins(grid, used, (stem) => NAMES_WINS.test(stem));
  return wins && { ...wins, tie: columnsLike(grid, anyWord("ties?|draws?|equal"))[0] };
}

/** The column that says whether an answer was right, or how many were. */
export function correctColumn({ grid, mapping }: Rows): number | undefined {
  const lists = [
    /^(?:n|num|number) ?correct$|^correct (?:count|trials)$/,
    /(?:^| )corr$|^(?:accuracy|acc|hits?|detected|was correct|response correct)$/,
  ];
  return (
    findColumn(grid, "correct", mapping) ??
    onlyColumn(
      grid,
      "correct",
      lists.map((words) => columnsLike(grid, words)),
    )
  );
}

/** Whether a table that was taken for one of ratings has the columns of choices. */
export function looksLikeChoices(rows: Rows, how: "surely" | "maybe"): boolean {
  const { grid } = rows;
  const has = (words: RegExp) => columnsLike(grid, words).length > 0;
  const hasPair = twins(grid, [], (stem) => !NOT_A_STIMULUS.test(stem)).length > 0;
  if (
    (hasPair && has(NAMES_CHOICE)) ||
    (has(/^level$/) && has(/^(?:is )?correct$/)) ||
    (has(/^winner$/) && has(/^loser$/))
  )
    return true;
  return how === "maybe" && (hasPair || has(NAMES_CHOICE) || has(anyWord("correct")));
}
