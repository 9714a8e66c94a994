import { type Grid, quoted } from "@/lib/tables/read-grid";
import { listSome } from "../wording";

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
};

export type RatingField = keyof typeof NAMES;
export const RATING_FIELDS = Object.keys(NAMES) as RatingField[];

export function namesOf(field: RatingField): string[] {
  return NAMES[field].split(" ");
}

/** The file's column for a field, where its name is not one that is understood. */
export type ColumnMapping = Partial<Record<RatingField, string>>;

/** Without case, spaces and punctuation: "Subject ID" is "subject_id". */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function knownColumns(mapping: ColumnMapping): (cell: string) => boolean {
  const mapped = Object.values(mapping).flatMap((name) => (name ? [plainName(name)] : []));
  const known = new Set([...Object.values(NAMES).join(" ").split(" "), "accuracy", ...mapped]);
  return (cell) => known.has(plainName(cell));
}

function describeHeader(grid: Grid): string {
  return `the columns are ${listSome(grid.header.filter(Boolean).map(quoted), 12)}`;
}

function columnsNamed(grid: Grid, names: readonly string[]): number[] {
  return grid.header.flatMap((cell, column) => (names.includes(plainName(cell)) ? [column] : []));
}

export function hasColumn(grid: Grid, name: string): boolean {
  return columnsNamed(grid, [plainName(name)]).length > 0;
}

export function namedColumn(grid: Grid, name: string): number {
  const exact = grid.header.flatMap((cell, column) => (cell === name ? [column] : []));
  const [column, second] = exact.length > 0 ? exact : columnsNamed(grid, [plainName(name)]);
  if (column === undefined) throw grid.error(`no column is named ${quoted(name)}; ${describeHeader(grid)}`);
  if (second !== undefined) throw grid.error(`two columns are named ${quoted(name)}`, grid.headerLine);
  return column;
}

function flagFor(field: RatingField): string {
  return field === "rating" ? "--scale NAME" : `--column ${field}=NAME`;
}

export function findColumn(grid: Grid, field: RatingField, mapping: ColumnMapping): number | undefined {
  const stated = mapping[field];
  if (stated !== undefined) return namedColumn(grid, stated);
  const taken = Object.values(mapping).flatMap((name) => (name === undefined ? [] : [namedColumn(grid, name)]));
  for (const names of [[field], field === "rating" ? ["accuracy"] : [], namesOf(field)]) {
    const found = columnsNamed(grid, names).filter((column) => !taken.includes(column));
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const which = found.map((column) => quoted(grid.header[column] ?? "")).join(" or ");
      throw grid.error(`${which} could be the ${field}: choose one (${flagFor(field)})`, grid.headerLine);
    }
  }
  return undefined;
}

export function requireColumn(grid: Grid, field: RatingField, mapping: ColumnMapping, otherFix = ""): number {
  const column = findColumn(grid, field, mapping);
  if (column !== undefined) return column;
  throw grid.error(`no ${field} column; ${describeHeader(grid)}. Name it (${flagFor(field)})${otherFix}`);
}
