import { groupBy } from "@/lib/arrays";
import type { Grid } from "@/lib/tables/read-grid";
import type { RatingScale } from "../scale";
import { listSome } from "../wording";
import { advice } from "./advice";
import { couldBeRating } from "./answer-cells";
import { anyWord, starredPart, wordsIn } from "./names";
import { type ColumnMapping, isPattern } from "./rating-columns";
import { columnsMostly } from "./table/header";

// A crowd batch has a row for each assignment, and two columns for each slot: what was shown in it, and its rating.

const SHOWN = "url|stimulus|stim|video|audio|clip|image|img|file|item|sample|condition|name|path|system|model|method";
const NAMES_SHOWN = anyWord(SHOWN);
const ONLY_SHOWN = new RegExp(`^(?:(?:input|answer|id|${SHOWN})(?: |$))+$`);
const NAMES_RATING = anyWord("rating|score|vote|response|answer|quality|mos|grade|q");
const OTHER = anyWord("comments?|text|notes?|why|time|rt|duration|play|finish|order");
const FILE_NAME = /\.[a-z]\w{1,3}(?:\?.*)?$/i;

/** A number other than that of "mp4", or a last letter that stands alone. */
const SLOT = /(?<!mp|\d)\d+|(?<=[_. ])[a-h]$/i;

/** The names that differ only in their slot, each with a star for it. */
export function slotPatterns(header: readonly string[]): string[] {
  const patterns = header.filter((name) => SLOT.test(name)).map((name) => name.replace(SLOT, "*"));
  return [...groupBy(patterns, (pattern) => pattern)].flatMap(([pattern, own]) => (own.length > 1 ? pattern : []));
}

/** Unlike ratings, the numbers of the stimuli in one row all differ. */
const areIds = (cells: readonly string[]) =>
  cells.every((cell) => /^\d+$/.test(cell)) && new Set(cells).size === cells.length;

/** For each column of ratings, the column that names its stimulus. */
export function pairSlots({ header }: Grid, stimulus: string, rating: string): Map<number, number> {
  const shown = new Map(header.map((name, column) => [starredPart(stimulus, name), column]));
  shown.delete(null);
  return new Map(
    header.flatMap((name, column) => {
      const other = shown.get(starredPart(rating, name));
      return other === undefined || other === column ? [] : [[column, other] as const];
    }),
  );
}

/** The patterns of a table's slots, as far as the user has not given them. Null if it has none. */
export function findSlots(
  grid: Grid,
  mapping: ColumnMapping,
  scale: RatingScale | undefined,
): { stimulus: string; rating: string } | null {
  const { header, head } = grid;
  const { stimulus = "", rating = "" } = mapping;
  if (isPattern(grid, stimulus) && isPattern(grid, rating)) return { stimulus, rating };
  const patterns = slotPatterns(header).filter((pattern) => !OTHER.test(wordsIn(pattern)));
  if (patterns.length < 2) return null;
  const rated = new Set(columnsMostly(head, header.length, (cell) => couldBeRating(cell, scale)));
  const files = new Set(columnsMostly(head, header.length, (cell) => FILE_NAME.test(cell.slice(-200))));
  const groups = groupBy(header.keys(), (column) => header[column]?.replace(SLOT, "*"));
  const described = patterns.map((pattern) => {
    const columns = groups.get(pattern) ?? [];
    const words = wordsIn(pattern);
    const isRated = columns.some((column) => rated.has(column));
    const slots = columns.map((column) => SLOT.exec(header[column] ?? "")?.[0].toLowerCase()).sort();
    const hasFiles = columns.some((column) => files.has(column));
    const isShown = isRated
      ? ONLY_SHOWN.test(words) &&
        !words.includes("answer") &&
        head.every(({ cells }) => areIds(columns.flatMap((column) => cells[column] || [])))
      : NAMES_SHOWN.test(words) || hasFiles;
    return { pattern, words, isRated, isShown, hasFiles, slots: slots.join() };
  });
  const given = (name: string | undefined) => (each: { pattern: string }) =>
    name === undefined || each.pattern.toLowerCase() === name.toLowerCase();
  const ratings = groupBy(described.filter(given(mapping.rating)), ({ slots }) => slots);
  const pairs = described
    .filter((each) => (each.isShown || mapping.stimulus !== undefined) && given(mapping.stimulus)(each))
    .slice(0, 50)
    .flatMap((shown) =>
      (ratings.get(shown.slots) ?? []).flatMap((each) => {
        const isAkin = shown.words.startsWith(`${each.words} `) || each.words.startsWith(`${shown.words} `);
        const isNamed = NAMES_RATING.test(each.words) || mapping.rating !== undefined;
        if (each === shown || !(shown.isRated ? isNamed && !isAkin : isAkin || isNamed || shown.hasFiles)) return [];
        if (!each.isRated && (each.isShown || !isNamed)) return [];
        return { stimulus: shown.pattern, rating: each.pattern, fit: Number(isAkin) + 2 * Number(each.isRated) };
      }),
    );
  const [best, ...equal] = pairs.filter(({ fit }) => pairs.every((other) => other.fit <= fit));
  if (!best || equal.length === 0) return best ?? null;
  const ways = [best, ...equal].map((each) => advice("--column", `stimulus=${each.stimulus}`, "--scale", each.rating));
  throw grid.error(`each row has several slots, which can be read in several ways: choose one of ${listSome(ways)}`);
}
