import { type Grid, quoted } from "@/lib/tables/read-grid";
import { listSome } from "../wording";
import { advice, columnWord } from "./advice";
import { plainName, starredPart, wordsIn } from "./names";

/** Each field's own name comes first, and wins. Other tools' names count only where exactly one is present. */
const NAMES = {
  participant:
    "participant participantid subject subjectid subj rater raterid observer observerid assessor viewer respondent worker workerid user userid tester testerid prolificpid pid sessionuuid",
  stimulus:
    "stimulus stimulusid stimuli stimulusname ratingstimulus condition conditionid pvs pvsid video videoid videoname item file filename",
  rating: "rating score ratingscore opinionscore vote response answer quality grade value",
  family: "family",
  level: "level",
  kind: "kind",
  clip: "clip",
  excluded: "excluded",
  trial: "trial",
  first: "first",
  second: "second",
  chosen: "chosen choice winner preferred better disturbed",
  correct: "correct iscorrect",
  count: "count counts",
};

export type RatingField = keyof typeof NAMES;
export const RATING_FIELDS = Object.keys(NAMES) as RatingField[];

export function namesOf(field: RatingField): string[] {
  return NAMES[field].split(" ");
}

/**
 * The file's column for a field, by its name or its number from 1. A participant or a stimulus may be made of several,
 * as in "video+screen". A star stands for the slot, as in "Answer.q*".
 */
export type ColumnMapping = Partial<Record<RatingField, string>>;

const PERSON = "participant|subject|subj|sub|ppt|rater|observer|listener|annotator|evaluator|judge|viewer|user|worker";
const MEDIUM = "stimulus|stim|video|movie|audio|sound|image|img|picture|clip|sample|system|file|filename";

/** Names that count only where a table has none of those above, tested on `wordsIn`. The first that fits wins. */
const RUNNERS_NAMES = {
  participant: [
    /^participant private id$/,
    /^participant public id$/,
    new RegExp(`^(?:${PERSON}|prolific|mturk) ?(?:id|no|nr|num|number|code|name)?$`),
    /^(?:response|respondent|run|jatos result) ?id$/,
    /^(?:session|assignment) ?id$/,
  ],
  stimulus: [new RegExp(`^(?:input |spreadsheet )?(?:${MEDIUM})(?: ?(?:${MEDIUM}|url|path|name|id|src)){0,2}$`)],
  rating: [
    /^(?!.*(?:correct|expected|mean|total))(?:.* )?(?:rating|score|responses?|likert|slider|judge?ment|opinion)(?: value)?$/,
    /^button pressed$|(?:. keys|resp)$|^answer ./,
  ],
};
/** A rater's, or just a row's. */
const VAGUE_KEY = /^(?:id|name|email|emailaddress|person|initials)$/;

/** Whether a column of this name would say whose row it is, or what it is about. */
export function isKeyName(name: string): boolean {
  const plain = plainName(name);
  return (
    VAGUE_KEY.test(plain) ||
    (["participant", "stimulus"] as const).some(
      (field) => namesOf(field).includes(plain) || RUNNERS_NAMES[field].some((names) => names.test(wordsIn(name))),
    )
  );
}

/** Whether names such as "Clip 1" and "Clip 2" say that the columns are stimuli, or such as "rater 1" that they are people. */
export function headerLists(header: readonly string[], field: "participant" | "stimulus"): boolean {
  const named = new RegExp(`^(?:${field === "stimulus" ? MEDIUM : PERSON}) (?:\\d+|[a-z])$`);
  return header.filter((name) => named.test(wordsIn(name))).length > 1;
}

export function knownColumns(mapping: ColumnMapping): (cell: string) => boolean {
  // A number stands for a column's place, and would be found among the ratings.
  const mapped = Object.values(mapping).flatMap((name) => (name && !/^[\d+]+$/.test(name) ? [plainName(name)] : []));
  // These are also what a choice or its name is written as.
  const fields = RATING_FIELDS.filter((field) => field !== "correct" && field !== "count");
  const known = new Set([...fields.flatMap(namesOf), "accuracy", ...mapped]);
  return (cell) => known.has(plainName(cell));
}

function describeHeader(grid: Grid): string {
  return `the columns are ${listSome(grid.header.filter(Boolean).map(quoted), 12)}`;
}

function columnsNamed(grid: Grid, names: readonly string[]): number[] {
  return grid.header.flatMap((cell, column) => (names.includes(plainName(cell)) ? [column] : []));
}

/** All the columns that have one of a field's usual names. */
export function columnsOfField(grid: Grid, field: RatingField): number[] {
  return columnsNamed(grid, namesOf(field));
}

export function hasColumn(grid: Grid, name: string): boolean {
  return columnsNamed(grid, [plainName(name)]).length > 0;
}

export function columnsLike(grid: Grid, words: RegExp): number[] {
  return grid.header.flatMap((cell, column) => (words.test(wordsIn(cell)) ? [column] : []));
}

export function namedColumn(grid: Grid, name: string): number {
  const exact = grid.header.flatMap((cell, column) => (cell === name ? [column] : []));
  const [column, second] = exact.length > 0 ? exact : columnsNamed(grid, [plainName(name)]);
  if (column === undefined && /^[1-9]\d*$/.test(name) && Number(name) <= grid.header.length) return Number(name) - 1;
  if (column === undefined) throw grid.error(`no column is named ${quoted(name)}; ${describeHeader(grid)}`);
  if (second !== undefined) {
    const fix = `call one by its number, ${column + 1} or ${second + 1}`;
    throw grid.error(`two columns are named ${quoted(name)}: ${fix}`, grid.headerLine);
  }
  return column;
}

export function isPattern(grid: Grid, name: string | undefined): boolean {
  return name?.includes("*") === true && !grid.header.includes(name);
}

/** The column of this name, those that it joins with "+", or those that fit it if it has a star. */
export function namedColumns(grid: Grid, name: string): number[] {
  if (isPattern(grid, name)) {
    const columns = grid.header.flatMap((cell, column) => (starredPart(name, cell) === null ? [] : [column]));
    if (columns.length === 0) throw grid.error(`no column fits ${quoted(name)}; ${describeHeader(grid)}`);
    return columns;
  }
  const isWhole = grid.header.some((cell) => cell.toLowerCase() === name.toLowerCase());
  return (isWhole ? [name] : name.split("+")).map((part) => namedColumn(grid, isWhole ? part : part.trim()));
}

function flagFor(field: RatingField, name = "NAME"): string {
  return field === "rating" ? advice("--scale", name) : advice("--column", `${field}=${name}`);
}

export function mappedColumns(grid: Grid, mapping: ColumnMapping): number[] {
  return Object.values(mapping).flatMap((name) => (name === undefined ? [] : namedColumns(grid, name)));
}

/** The only column of the first list that has any. */
export function onlyColumn(grid: Grid, field: RatingField, lists: readonly number[][]): number | undefined {
  const found = lists.find((columns) => columns.length > 0) ?? [];
  if (found.length < 2) return found[0];
  const shown = found.slice(0, 12);
  const which = shown.map((column) => quoted(grid.header[column] ?? "")).join(" or ");
  const both =
    field === "stimulus"
      ? `, or join them ${flagFor(field, shown.map((column) => columnWord(grid, column)).join("+"))}`
      : "";
  throw grid.error(`${which} could be the ${field}: choose one ${flagFor(field)}${both}`, grid.headerLine);
}

export function findColumn(grid: Grid, field: RatingField, mapping: ColumnMapping): number | undefined {
  const stated = mapping[field];
  if (stated !== undefined) return namedColumn(grid, stated);
  const taken = mappedColumns(grid, mapping);
  const lists = [[field], field === "rating" ? ["accuracy"] : [], namesOf(field)];
  return onlyColumn(
    grid,
    field,
    lists.map((names) => columnsNamed(grid, names).filter((column) => !taken.includes(column))),
  );
}

/** For a field that may be made of several columns. Empty if there is none. */
export function findColumns(grid: Grid, field: RatingField, mapping: ColumnMapping): number[] {
  const stated = mapping[field];
  return stated === undefined ? [findColumn(grid, field, mapping) ?? []].flat() : namedColumns(grid, stated);
}

/** The columns that have a runner's name for a field, the likeliest first. */
export function runnersColumns(grid: Grid, field: keyof typeof RUNNERS_NAMES, mapping: ColumnMapping): number[][] {
  const taken = mappedColumns(grid, mapping);
  return RUNNERS_NAMES[field].map((names) => columnsLike(grid, names).filter((column) => !taken.includes(column)));
}

/** Columns such as "ID" or "Name". */
export function vagueKeyColumns(grid: Grid): number[] {
  return grid.header.flatMap((cell, column) => (VAGUE_KEY.test(plainName(cell)) ? [column] : []));
}

export function noColumn(grid: Grid, field: RatingField, otherFix = ""): Error {
  return grid.error(`no ${field} column; ${describeHeader(grid)}. Name it ${flagFor(field)}${otherFix}`);
}
