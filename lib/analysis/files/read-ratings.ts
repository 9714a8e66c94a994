import { TABLE_LIMIT_ROWS } from "@/lib/limits";
import { cached } from "@/lib/tables/cached";
import { type CodedRatings, RatingCoder, ratingRows } from "../ratings/coded-ratings";
import { type RatingScale, SEVEN_POINT_SCALE } from "../scale";
import type { ConditionMeasures, Rating } from "../types";
import { advice, columnWord } from "./advice";
import { COUNTED_NOTE, countReader } from "./counts";
import { questionFiles, questionNames, questionRepeats, questionSpellings } from "./doubts";
import type { LayoutKind, LayoutOptions, RatingLayout } from "./layout-types";
import { isSummaryName, maySummarise, plainName } from "./names";
import {
  type ExportedFamily,
  exportedRanges,
  familyCollector,
  groupReader,
  measureCollector,
  roleReader,
  stageReader,
} from "./own-export";
import { findLayout } from "./rating-layout";
import { type RatingValues, ratingReader } from "./rating-values";
import { repeatWatcher } from "./repeats";
import { openRows, type Row, type RowReader, type Rows } from "./row-reader";
import { isScaleWord, scaleOfWords, wordValue } from "./scale-words";
import { screenFilter } from "./screens";
import { fileOf } from "./table/join";
import type { TableInput } from "./table/open-table";
import { headerNames, rowNamer } from "./wide-layout";

export interface ReadRatingsOptions extends LayoutOptions {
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
  /** Those of the warnings that only the user can settle. */
  doubts: string[];
}

const FIRST_ROWS = 10_000;
const SEVEN_POINT_COLUMNS = ["accuracy", "smoothness"];
const EACH_CELL = { oncePerLine: false };

const hasKeyRows = ({ kind }: RatingLayout) => kind !== "long" && kind !== "slots";

function settleScale(
  { grid, remarks, isExport }: Rows,
  layout: RatingLayout,
  values: RatingValues,
  stated?: RatingScale,
) {
  const [column = 0] = layout.ratings;
  const found = exportedRanges(grid).get(grid.header[column] ?? "");
  const exported = found === "choice" ? undefined : found;
  const orSkip = (columns: readonly number[]) =>
    hasKeyRows(layout)
      ? `, or skip the column ${advice(...columns.flatMap((each) => ["--ignore", columnWord(grid, each)]))}`
      : "";
  let scale = stated && exported?.bipolar ? { ...stated, bipolar: true } : (stated ?? exported ?? null);
  if (values.words.size > 0) {
    const unknown = [...values.words].find(([word]) => !isScaleWord(word, stated))?.[1];
    scale = scaleOfWords(grid, values.words, stated, unknown ? orSkip([unknown.column]) : "");
    if (!stated?.labels)
      remarks.notes.add(`Words were read as ${scale.min} to ${scale.max}: ${scale.labels?.join(", ")}.`);
  } else if (!scale && isExport && SEVEN_POINT_COLUMNS.includes(plainName(grid.header[column] ?? ""))) {
    if (values.outside(SEVEN_POINT_SCALE)) return scale;
    scale = SEVEN_POINT_SCALE;
    remarks.notes.add(
      "This is a Ghostlap export, so the scale was taken to be 1 to 7. If it was another, give its ends (--range).",
    );
  }
  const stray = scale && values.outside(scale);
  if (scale && stray) {
    const fix = isExport
      ? ""
      : `: if it stands for no answer, say so ${advice("--missing", String(stray.value))}${orSkip([stray.column])}`;
    throw grid.error(
      `${stray.value} is outside the scale of ${scale.min} to ${scale.max}${fix}`,
      stray.line,
      stray.column,
    );
  }
  if (!scale && !isExport) values.questionCodes();
  return scale;
}

/** Tells the rows that sum up the others. In a long table, "SD" may be somebody's initials, and "Median" a filter. */
function summaryFinder(rows: Rows, layout: RatingLayout): RowReader<boolean> {
  const { summaryLines, participant, stimulus } = layout;
  if (summaryLines) return (_, line) => summaryLines.has(line);
  if (rows.isExport) return () => false;
  const [whose, what] = [rows.textIn(participant), rows.textIn(stimulus)];
  const [isOfAll, isSummary] = [cached(isSummaryName), cached(isSummaryName)];
  return (cells, line) => {
    const name = whose(cells, line);
    if (name !== "")
      return stimulus.length > 0 && what(cells, line) === ""
        ? isSummary(name, 0, 0) || maySummarise(name)
        : name.length > 3 && isOfAll(name, 0, 0);
    if (participant.length > 0 || what(cells, line) === "") return cells.some((cell) => isSummary(cell, 0, 0));
    return isSummary(what(cells, line), 0, 0) && /total|mean|average/i.test(what(cells, line));
  };
}

/** Gives the participant and the stimulus of the rating in a column. `start` must be told of each row first. */
function nameFinder(rows: Rows, layout: RatingLayout, options: LayoutOptions) {
  const { grid } = rows;
  const names = hasKeyRows(layout) ? headerNames(rows, layout, options) : [];
  const nameRow = hasKeyRows(layout) ? rowNamer(rows, layout, options) : null;
  let rowName = "";
  const finder = (field: "participant" | "stimulus"): ((cells: Row, line: number, column: number) => string) => {
    const read = rows.nameReader(field);
    const columns = layout[field];
    const [place = 0] = columns;
    const text = field === "participant" && !nameRow ? rows.whoseIn(columns) : rows.textIn(columns);
    if (field === "stimulus" && layout.slots) {
      return (cells, line, column) => {
        const shown = layout.slots?.get(column) ?? 0;
        return read(cells[shown] ?? "", line, shown);
      };
    }
    if (!nameRow) return (cells, line) => read(text(cells, line), line, place);
    if ((layout.kind === "participant-rows") === (field === "participant"))
      return (_, line) => read(rowName, line, place);
    return (cells, line, column) => {
      const name = read(names[column] ?? "", grid.headerLine, column);
      return columns.length > 0 ? read(`${name} ${text(cells, line)}`.trim(), line, place) : name;
    };
  };
  return {
    start(cells: Row, line: number): void {
      if (nameRow) rowName = nameRow(cells, line);
    },
    participant: finder("participant"),
    stimulus: finder("stimulus"),
  };
}

function showMeanings({ remarks, grid }: Rows, layout: RatingLayout): void {
  remarks.mean(layout.participant, "participant");
  remarks.mean([...layout.stimulus, ...(layout.slots?.values() ?? [])], "stimulus");
  remarks.mean(
    layout.ratings.filter((column) => grid.header[column]),
    layout.kind === "counts" ? "count" : "rating",
  );
  remarks.mean([layout.count], "count");
}

/** Reads ratings, long or wide, from CSV or xlsx. `name` is for messages. */
export async function readRatings(
  input: TableInput,
  name: string,
  options: ReadRatingsOptions = {},
): Promise<RatingsFile> {
  const file = await readCodedRatings(input, name, options);
  return { ...file, ratings: ratingRows(file.ratings) };
}

/** The same, with the ratings as columns. */
export async function readCodedRatings(
  input: TableInput,
  name: string,
  options: ReadRatingsOptions = {},
): Promise<RatingsFile<CodedRatings>> {
  const rows = await openRows(input, name, options);
  const { grid, remarks } = rows;
  const measures = measureCollector(grid, options.measures ?? []);
  remarks.mean(measures.columns, "measure");
  const layout = findLayout(rows, options, [...Object.values(rows.optionalColumns), ...measures.columns]);
  showMeanings(rows, layout);
  const values = ratingReader(rows, options);
  // A version that the results leave out may have had another scale under the same name.
  const leftOutValues = exportedRanges(grid).size > 0 ? ratingReader(rows, options) : values;
  const described = familyCollector(grid);
  const readStage = stageReader(grid);
  const readGroup = groupReader(grid);
  const readRole = roleReader(grid);
  const readCount = countReader(grid);
  const isSummary = summaryFinder(rows, layout);
  const names = nameFinder(rows, layout, options);
  const whose = rows.whoseIn(layout.participant);
  const [firstRating = 0] = layout.ratings;
  const isLong = layout.kind === "long";
  const screenOf =
    isLong && !rows.isExport
      ? screenFilter(rows, { rating: firstRating, stimulus: layout.stimulus[0] }, whose, options.scale)
      : null;
  const used = [...layout.participant, ...layout.stimulus, ...layout.ratings, ...(layout.slots?.values() ?? [])];
  const kinds = rows.kindsBeside([...used, layout.count, rows.unpacked?.from], whose);
  const repeats = repeatWatcher(grid, isLong ? kinds.spare : []);
  const isCounted = layout.kind === "counts" || layout.count !== undefined;
  const isAnonymous = isCounted && layout.participant.length === 0;
  const namesStimuli = isLong || layout.kind === "stimulus-rows";

  const coder = new RatingCoder(FIRST_ROWS);
  const worded: [row: number, word: string][] = [];
  const answeredFiles = new Set<number>();
  let stage: string | null = null;
  let benchmark: string | undefined;
  rows.eachRow((own, line) => {
    if (isSummary(own, line)) return remarks.skip("row of totals or averages", line);
    const cells = screenOf ? screenOf(own, line) : own;
    if (!cells) return;
    if (coder.length >= TABLE_LIMIT_ROWS)
      throw grid.error(`the table is over the limit of ${TABLE_LIMIT_ROWS / 1e6} million ratings`);
    names.start(cells, line);
    stage = readStage(cells, line);
    const excluded = rows.excluded(cells, line);
    const before = coder.length;
    for (const column of layout.ratings) {
      const cell = (layout.kind === "counts" ? grid.header : cells)[column] ?? "";
      const value = (excluded ? leftOutValues : values).read(cell, line, column);
      if (value === null) {
        if (grid.header[column] && !layout.ofScreens)
          remarks.skip("rating left empty or marked as missing", line, EACH_CELL);
        continue;
      }
      const stimulus = names.stimulus(cells, line, column);
      if (readRole(cells, line) === "hidden-benchmark") benchmark ??= stimulus;
      const parts = options.levelsFromNames ? rows.splitName(stimulus, line, column) : null;
      const family = rows.family(cells, line) ?? parts?.family ?? null;
      const level = rows.level(cells, line) ?? parts?.level ?? null;
      const kind = kinds.kind(cells, line);
      const factors = rows.factorsOf(cells, { stimulus, family, level });
      const item = coder.itemNumber(stimulus, family, level, kind, rows.clip(cells, line), factors);
      for (let left = isCounted ? readCount(cells, line, layout.count ?? column) : 1; left > 0; left--) {
        const person = isAnonymous ? String(coder.length + 1) : names.participant(cells, line, column);
        const participant = coder.participantNumber(person, readGroup(cells));
        if (typeof value === "string") worded.push([coder.length, value]);
        coder.add(participant, item, typeof value === "number" ? value : 0, rows.trial(cells, line), excluded);
        if (kind !== "practice" && !excluded)
          repeats.add(participant, kind === "reference" || kind === "attention" ? item : stimulus, cells);
      }
      described.add(family, cells);
      if (namesStimuli && kind !== "practice" && kind !== "reference") measures.add(stimulus, cells, line);
    }
    if (coder.length > before) answeredFiles.add(fileOf(line));
  });

  const scale = settleScale(rows, layout, values, options.scale);
  const numberOf = new Map([...values.words.keys()].map((word) => [word, scale ? wordValue(scale, word) : 0]));
  const ratings = coder.finish();
  for (const [row, word] of worded) ratings.rating[row] = numberOf.get(word) ?? 0;
  if (isAnonymous) remarks.doubts.add(COUNTED_NOTE);
  if (!rows.isExport && ratings.rating.length > 0) {
    const tested = ratings.items.flatMap(({ stimulus, kind }) => (kind === "practice" ? [] : stimulus));
    const isByFile =
      layout.participant.length === 0 && !isCounted && (!hasKeyRows(layout) || layout.ofScreens === true);
    questionFiles(rows, isByFile, answeredFiles);
    questionRepeats(rows, repeats.distinguishing(), layout.participant, { stimulus: layout.stimulus });
    questionSpellings(rows, tested, "stimuli");
    questionSpellings(rows, ratings.participants, "participants");
    if (layout.kind !== "participant-rows") questionNames(rows, tested, "stimuli", layout.stimulus);
    if (!hasKeyRows(layout)) questionNames(rows, ratings.participants, "participants", layout.participant);
  }
  return {
    ratings,
    scale,
    layout: layout.kind,
    ownExport: rows.isExport,
    stage,
    benchmark,
    families: described.families(),
    column: isLong ? grid.header[firstRating] : undefined,
    conditions: measures.conditions(),
    warnings: remarks.warnings(),
    doubts: [...remarks.doubts],
  };
}
