import { TABLE_LIMIT_ROWS } from "@/lib/limits";
import { cached } from "@/lib/tables/cached";
import { isMissing } from "@/lib/tables/numbers";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { type CodedRatings, RatingCoder, ratingRows } from "../ratings/coded-ratings";
import { type RatingScale, SEVEN_POINT_SCALE } from "../scale";
import type { ConditionMeasures, Rating } from "../types";
import { counted, listSome } from "../wording";
import {
  type ExportedFamily,
  exportedRanges,
  familyCollector,
  groupReader,
  isOwnExport,
  measureCollector,
  roleReader,
  stageReader,
} from "./own-export";
import { plainName } from "./rating-columns";
import { findLayout, isSummaryName, type LayoutKind, type LayoutOptions, type RatingLayout } from "./rating-layout";
import { openRows, type RowOptions, type Rows } from "./row-reader";
import { type Place, scaleOfWords, wordValue } from "./scale-words";

export interface ReadRatingsOptions extends RowOptions, LayoutOptions {
  /** A rating outside it is an error, and its labels are understood as ratings. */
  scale?: RatingScale;
  /** Takes family and level from names such as "spatial 7.5", for a table with no columns for them. */
  levelsFromNames?: boolean;
  /** Columns of objective measures to average for each stimulus, where the table has them. */
  measures?: readonly string[];
}

export interface RatingsFile<Ratings = Rating[]> {
  ratings: Ratings;
  /** Known if it was stated, from the scale's words, or for our own export. Pass it to `analyse`, null included. */
  scale: RatingScale | null;
  layout: LayoutKind;
  ownExport: boolean;
  /** The stage of our own export. */
  stage: string | null;
  /** The hidden benchmark of our own export. */
  benchmark: string | undefined;
  /** Those of our own export. */
  families: ExportedFamily[];
  /** The column that was read, in a long table. */
  column: string | undefined;
  conditions: ConditionMeasures[];
  /** All that was skipped or assumed. */
  warnings: string[];
}

const FIRST_ROWS = 10_000;
const SEVEN_POINT_COLUMNS = ["accuracy", "smoothness"];
const NAME_WITH_LEVEL = /^(.*[^\s_])[\s_]+(-?\d+(?:\.\d+)?)$/;

/** Gives a number, a word, or null for no rating, and remembers where each first appeared. */
function ratingReader(grid: Grid) {
  const words = new Map<string, Place>();
  const extremes = {
    lowest: { value: Infinity, line: 0, column: 0 },
    highest: { value: -Infinity, line: 0, column: 0 },
  };
  const read = cached((cell, line, column) => {
    if (isMissing(cell)) return null;
    const value = grid.number(cell, line, column);
    if (value === null && !words.has(cell)) words.set(cell, { line, column });
    if (value !== null && value < extremes.lowest.value) extremes.lowest = { value, line, column };
    if (value !== null && value > extremes.highest.value) extremes.highest = { value, line, column };
    return value ?? cell;
  });
  const outside = ({ min, max }: RatingScale) =>
    extremes.lowest.value < min ? extremes.lowest : extremes.highest.value > max ? extremes.highest : null;
  return { read, words, outside };
}

/** A key that comes twice suggests a long table whose columns were not understood, which must not be read as wide. */
function wideRowCheck({ grid, skip }: Rows, layout: RatingLayout, stated: boolean) {
  const column = layout.participant ?? layout.stimulus ?? 0;
  const seen = new Set<string>();
  return (cells: readonly string[], line: number): boolean => {
    const key = cells[column] ?? "";
    if (isSummaryName(key)) {
      skip("row of totals or averages", line);
      return false;
    }
    if (seen.has(key) && key !== "" && !stated) {
      const fix = `name the rating column (--scale), or confirm that the table is wide (--layout ${layout.kind})`;
      throw grid.error(`no rating column was found, and ${quoted(key)} has more than one row: ${fix}`, line, column);
    }
    seen.add(key);
    return true;
  };
}

function layoutWarnings({ header }: Grid, { kind, ratings, summaries }: RatingLayout): string[] {
  if (kind === "long") return [];
  const names = (columns: number[]) => columns.flatMap((column) => (header[column] ? [quoted(header[column])] : []));
  const each = kind === "participant-rows" ? "stimulus" : "participant";
  return [
    `Read as a wide table, with ${counted(names(ratings).length, "column")} of ratings, one for each ${each}: ${listSome(names(ratings), 12)}.`,
    ...(summaries.length > 0
      ? [`Skipped the columns of totals, averages or remarks: ${listSome(names(summaries))}.`]
      : []),
  ];
}

function settleScale(grid: Grid, layout: RatingLayout, values: ReturnType<typeof ratingReader>, stated?: RatingScale) {
  const warnings: string[] = [];
  const [column = 0] = layout.ratings;
  const found = exportedRanges(grid).get(grid.header[column] ?? "");
  const exported = found === "choice" ? undefined : found;
  let scale = stated && exported?.bipolar ? { ...stated, bipolar: true } : (stated ?? exported ?? null);
  if (values.words.size > 0) {
    scale = scaleOfWords(grid, values.words, stated, layout.kind === "long" ? "" : ", or skip the column (--ignore)");
    if (!stated?.labels) warnings.push(`Words were read as ${scale.min} to ${scale.max}: ${scale.labels?.join(", ")}.`);
  } else if (!scale && isOwnExport(grid) && SEVEN_POINT_COLUMNS.includes(plainName(grid.header[column] ?? ""))) {
    if (values.outside(SEVEN_POINT_SCALE)) return { scale, warnings };
    scale = SEVEN_POINT_SCALE;
    warnings.push("This is a Ghostlap export, so the scale was taken to be 1 to 7. If it was another, give --range.");
  }
  const stray = scale && values.outside(scale);
  if (scale && stray) {
    throw grid.error(`${stray.value} is outside the scale of ${scale.min} to ${scale.max}`, stray.line, stray.column);
  }
  return { scale, warnings };
}

/** Reads ratings, long or wide, from CSV or xlsx. `name` is for messages. */
export async function readRatings(
  bytes: Uint8Array,
  name: string,
  options: ReadRatingsOptions = {},
): Promise<RatingsFile> {
  const file = await readCodedRatings(bytes, name, options);
  return { ...file, ratings: ratingRows(file.ratings) };
}

/** The same, with the ratings as columns. */
export async function readCodedRatings(
  bytes: Uint8Array,
  name: string,
  options: ReadRatingsOptions = {},
): Promise<RatingsFile<CodedRatings>> {
  const rows = await openRows(bytes, name, options);
  const { grid } = rows;
  const measures = measureCollector(grid, options.measures ?? []);
  const layout = findLayout(grid, { ...options, columns: rows.mapping }, [
    ...Object.values(rows.optionalColumns),
    ...measures.columns,
  ]);
  const values = ratingReader(grid);
  // A version that the results leave out may have had another scale under the same name.
  const leftOutValues = exportedRanges(grid).size > 0 ? ratingReader(grid) : values;
  const described = familyCollector(grid);
  const readStage = stageReader(grid);
  const readGroup = groupReader(grid);
  const readRole = roleReader(grid);
  const readParticipant = rows.nameReader("participant");
  const readStimulus = rows.nameReader("stimulus");
  const splitName = cached((stimulus) => NAME_WITH_LEVEL.exec(stimulus));
  const isDataRow = layout.kind === "long" ? null : wideRowCheck(rows, layout, options.layout !== undefined);

  const nameAt = (read: typeof readStimulus, own: number | undefined) =>
    own === undefined
      ? (_cells: readonly string[], _line: number, column: number) =>
          read(grid.header[column] ?? "", grid.headerLine, column)
      : (cells: readonly string[], line: number) => read(cells[own] ?? "", line, own);
  const stimulusAt = nameAt(readStimulus, layout.stimulus);
  const participantAt = nameAt(readParticipant, layout.participant);

  const coder = new RatingCoder(FIRST_ROWS);
  const worded: [row: number, word: string][] = [];
  let stage: string | null = null;
  let benchmark: string | undefined;
  rows.eachRow((cells, line) => {
    if (isDataRow && !isDataRow(cells, line)) return;
    if (coder.length >= TABLE_LIMIT_ROWS)
      throw grid.error(`the table is over the limit of ${TABLE_LIMIT_ROWS / 1e6} million ratings`);
    stage = readStage(cells, line);
    const excluded = rows.excluded(cells, line);
    for (const column of layout.ratings) {
      const value = (excluded ? leftOutValues : values).read(cells[column] ?? "", line, column);
      if (value === null) {
        if (grid.header[column]) rows.skip("rating left empty or marked as missing", line);
        continue;
      }
      const stimulus = stimulusAt(cells, line, column);
      if (readRole(cells, line) === "hidden-benchmark") benchmark ??= stimulus;
      const parts = options.levelsFromNames ? splitName(stimulus, line, column) : null;
      const participant = coder.participantNumber(participantAt(cells, line, column), readGroup(cells));
      const family = rows.family(cells, line) ?? parts?.[1] ?? null;
      const level = rows.level(cells, line) ?? (parts ? Number(parts[2]) : null);
      const kind = rows.kind(cells, line);
      const item = coder.itemNumber(stimulus, family, level, kind, rows.clip(cells, line));
      if (typeof value === "string") worded.push([coder.length, value]);
      coder.add(participant, item, typeof value === "number" ? value : 0, rows.trial(cells, line), excluded);
      described.add(family, cells);
      if (layout.stimulus !== undefined && kind !== "practice" && kind !== "reference")
        measures.add(stimulus, cells, line);
    }
  });

  const { scale, warnings } = settleScale(grid, layout, values, options.scale);
  const numberOf = new Map([...values.words.keys()].map((word) => [word, scale ? wordValue(scale, word) : 0]));
  const ratings = coder.finish();
  for (const [row, word] of worded) ratings.rating[row] = numberOf.get(word) ?? 0;
  return {
    ratings,
    scale,
    layout: layout.kind,
    ownExport: isOwnExport(grid),
    stage,
    benchmark,
    families: described.families(),
    column: layout.kind === "long" ? grid.header[layout.ratings[0] ?? -1] : undefined,
    conditions: measures.conditions(),
    warnings: [...layoutWarnings(grid, layout), ...rows.warnings(), ...warnings],
  };
}
