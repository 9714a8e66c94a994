import { groupBy, itemAt } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import { counted, listSome } from "../wording";
import { advice, columnList, columnWord, joinedWord } from "./advice";
import type { LayoutOptions, RatingLayout } from "./layout-types";
import { isSummaryName } from "./names";
import {
  columnsLike,
  findColumns,
  isKeyName,
  namedColumn,
  namedColumns,
  runnersColumns,
  vagueKeyColumns,
} from "./rating-columns";
import { mayBeFactor } from "./repeats";
import type { Row, Rows } from "./row-reader";
import { isScaleWord } from "./scale-words";
import { beyondScale, isSurvey, ratingColumns } from "./wide-columns";
import { type ColumnProfile, profileWide } from "./wide-profile";

type WideKind = "participant-rows" | "stimulus-rows" | "counts";

/** Whether the first column names the rows, in a table where no column's name says so. */
function firstNamesRows({ grid, hasHeader }: Rows, profiles: readonly ColumnProfile[]): boolean {
  const [first, ...rest] = profiles;
  if (!first || first.answers === 0 || first.texts > 0 || beyondScale(rest)(first)) return true;
  const shape = (column: number) => grid.header[column]?.replace(/\d+/g, "#");
  if (hasHeader) return shape(0) !== shape(1);
  return first.countsRows && first.count > 2;
}

function namedKey({ grid, mapping }: Rows, field: "participant" | "stimulus"): number[] {
  const known = findColumns(grid, field, mapping);
  const isFilled = (column: number) => grid.head.some(({ cells }) => cells[column]);
  // A panel's id is missing from a survey's previews, and the survey's own never is.
  const isWhole = (column: number) => grid.head.every(({ cells }) => cells[column]);
  const [ownId] =
    field === "participant" && mapping.participant === undefined ? columnsLike(grid, /^response ?id$/) : [];
  if (known.length > 0) return ownId === undefined || known.every(isWhole) ? known : [ownId];
  const runners = runnersColumns(grid, field, mapping).map((columns) => columns.filter(isFilled));
  // Several columns such as "rater 1" and "rater 2" hold ratings.
  const sole = field === "participant" ? runners.find((columns) => columns.length === 1) : undefined;
  return sole ?? (isSurvey(grid.header) ? vagueKeyColumns(grid).filter(isFilled).slice(0, 1) : []);
}

/** `used` are the columns that hold other fields. */
export function wideLayout(
  rows: Rows,
  kind: WideKind,
  options: LayoutOptions,
  used: readonly (number | undefined)[],
): RatingLayout {
  const { grid, mapping, remarks } = rows;
  const [field, other] =
    kind === "participant-rows" ? (["participant", "stimulus"] as const) : (["stimulus", "participant"] as const);
  const only = options.only?.length
    ? options.only.flatMap((name) => (name.includes("*") ? namedColumns(grid, name) : namedColumn(grid, name)))
    : null;
  let key = namedKey(rows, field);
  const { profiles, summaryLines } = profileWide(rows, key[0] ?? 0, options.scale);
  if (key.length === 0) {
    const isNamed = !only?.includes(0) && !isSurvey(grid.header) && firstNamesRows(rows, profiles);
    if (isNamed) key = [0];
    const first = itemAt(profiles, 0);
    const isLikeRatings = first.answers > 0 && first.texts === 0 && !beyondScale(profiles.slice(1))(first);
    if (
      isNamed &&
      isLikeRatings &&
      (!rows.hasHeader || (grid.header[0] && !first.countsRows && !isKeyName(grid.header[0])))
    )
      remarks.doubts.add(
        `The first column was taken to name the ${field}. If it holds ratings, say that all do ${advice("--only", "*")}.`,
      );
    if (!isNamed)
      remarks.notes.add(
        `No column names the ${field}, so the rows are numbered from 1. If one does, name it (--column ${field}=NAME).`,
      );
  }
  const added = mapping[other] === undefined ? [] : findColumns(grid, other, mapping);
  const taken = new Set([
    ...key,
    ...added,
    ...used,
    ...rows.ignored,
    ...rows.factorColumns,
    rows.fileColumn,
    rows.unpacked?.from,
  ]);
  const listed = only && new Set(only);
  const candidates = profiles.filter(({ column }) => !taken.has(column) && (!listed || listed.has(column)));
  const ratings =
    listed || kind === "counts"
      ? candidates
          .map(({ column }) => column)
          .filter((column) => listed || isCountedRating(grid.header[column] ?? "", options))
      : ratingColumns(rows, candidates, other, options.scale);
  const named = ratings.filter((column) => grid.header[column]);
  remarks.notes.add(
    kind === "counts"
      ? `Read as a table of how often each stimulus got each rating: ${columnList(grid, named, 12)}.`
      : `Read as a wide table, with ${counted(named.length, "column")} of ratings, one for each ${other}: ${columnList(grid, named, 12)}.`,
  );
  if (kind === "stimulus-rows" && options.layout === undefined && looksCounted(rows, ratings, profiles))
    remarks.doubts.add(
      "Each column was read as a participant. If it counts those who gave one rating, say so (--layout counts).",
    );
  return { kind, participant: added, stimulus: added, [field]: key, ratings, summaryLines };
}

function isCountedRating(name: string, { scale }: LayoutOptions): boolean {
  return /^-?\d{1,3}$/.test(name) || (name !== "" && isScaleWord(name, scale));
}

/** Columns called 1 to 5, or c1 to c5, with zeros or with more than they could as ratings. */
function looksCounted({ grid }: Rows, ratings: readonly number[], profiles: readonly ColumnProfile[]): boolean {
  const numbered = ratings.every((column, at) =>
    new RegExp(`^(?:c|n|count_?)?${at + 1}$`, "i").test(grid.header[column] ?? ""),
  );
  const own = ratings.map((column) => itemAt(profiles, column));
  return [5, 7].includes(ratings.length) && numbered && own.some(({ min, max }) => min === 0 || max > ratings.length);
}

/** The names in a wide table's header, by column. A participant's that comes again is questioned, or numbered. */
export function headerNames(
  { grid, remarks }: Rows,
  { kind, ratings }: RatingLayout,
  { namesakes }: LayoutOptions,
): string[] {
  const names = [...grid.header];
  const repeated = [...groupBy(ratings, (column) => names[column] ?? "")].filter(
    ([name, own]) => name && own.length > 1,
  );
  // R and pandas add ".1" or "...3" to a name that comes again.
  const all = new Set(names);
  const renamed = ratings.filter((column) => all.has(/^(.*\p{L})\.+\d+$/u.exec(names[column] ?? "")?.[1] ?? "\n"));
  if (kind === "stimulus-rows" && renamed.length > 0)
    remarks.doubts.add(
      `${columnList(grid, renamed)} may be a participant's name that came again, but counted as another person.`,
    );
  if (repeated.length === 0 || kind === "counts") return names;
  if (kind === "stimulus-rows" && namesakes) {
    for (const [name, own] of repeated)
      for (const [at, column] of own.entries()) if (at > 0) names[column] = `${name} (${at + 1})`;
    return names;
  }
  const fix =
    kind === "stimulus-rows"
      ? "If they are different people, say so (--namesakes)"
      : "If they are different stimuli, rename them";
  remarks.doubts.add(
    `Several columns have the name ${listSome(repeated.map(([name]) => quoted(name)))}, and were averaged as repeats. ${fix}.`,
  );
  return names;
}

/**
 * Gives the name of each row of a wide table. One that comes twice suggests a long table whose columns were not
 * understood, which must not be read as wide.
 */
export function rowNamer(
  rows: Rows,
  layout: RatingLayout,
  options: LayoutOptions,
): (cells: Row, line: number) => string {
  const { grid, remarks } = rows;
  const [field, other] =
    layout.kind === "participant-rows"
      ? (["participant", "stimulus"] as const)
      : (["stimulus", "participant"] as const);
  const key = layout[field];
  if (layout.ofScreens) return rows.whoseIn(key);
  let count = 0;
  if (key.length === 0) return () => String(++count);
  const text = rows.textIn(key);
  const addedText = rows.textIn([...layout[other], ...rows.factorColumns]);
  const read = new Set([...key, ...layout.ratings]);
  const aside = [...grid.header.keys()].filter(
    (column) => !read.has(column) && !isSummaryName(grid.header[column] ?? ""),
  );
  const seen = new Map<string, { times: number; cells: Row }>();
  let isQuestioned = false;
  return (cells, line) => {
    const name = text(cells, line);
    const whole = `${name}\n${addedText(cells, line)}`;
    const first = seen.get(whole);
    if (!first) seen.set(whole, { times: 1, cells: aside.map((column) => cells[column] ?? "") });
    if (!first || name === "") return name;
    first.times++;
    if (field === "participant" && options.namesakes) return `${name} (${first.times})`;
    if (isQuestioned) return name;
    isQuestioned = true;
    const differing = aside.find(
      (column, at) => first.cells[at] !== (cells[column] ?? "") && mayBeFactor(grid, column, [[cells]]),
    );
    const parts = differing === undefined ? [] : field === "stimulus" ? [...key, differing] : [differing];
    const layoutWords = options.layout ? [] : ["--layout", layout.kind];
    const fixes = [
      ...(differing === undefined
        ? []
        : [
            `if ${quoted(columnWord(grid, differing))} tells the rows apart, make it part of the stimulus ${advice(...layoutWords, "--column", `stimulus=${joinedWord(grid, parts)}`)}`,
          ]),
      ...(field === "participant" ? ["if they are different people, say so (--namesakes)"] : []),
    ];
    const cause = `${quoted(name)} has more than one row`;
    if (options.layout === undefined && !isSurvey(grid.header)) {
      const all = [
        "if each row holds one rating, name its column (--scale)",
        ...fixes,
        `if they are repeats, confirm that the table is wide (--layout ${layout.kind})`,
      ];
      throw grid.error(`no rating column was found, and ${cause}: ${all.join("; ")}`, line, key[0]);
    }
    remarks.doubts.add(`${[`${cause}, and such rows were averaged as repeats`, ...fixes].join("; ")}.`);
    return name;
  };
}
