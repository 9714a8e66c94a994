import { quoted } from "@/lib/tables/read-grid";
import { advice, columnList, columnWord } from "./advice";
import { couldBeRating, isNoAnswer, NO, YES } from "./answer-cells";
import { looksLikeChoices } from "./choices/choice-columns";
import { countColumn } from "./counts";
import type { LayoutKind, LayoutOptions, RatingLayout } from "./layout-types";
import { isSummaryName, plainName, wordsIn } from "./names";
import { unpackedRatings } from "./packed-ratings";
import { NAMES_PRACTICE } from "./practice";
import {
  columnsOfField,
  findColumn,
  findColumns,
  headerLists,
  isPattern,
  namedColumn,
  noColumn,
  onlyColumn,
  runnersColumns,
  vagueKeyColumns,
} from "./rating-columns";
import type { Rows } from "./row-reader";
import { isScaleWord } from "./scale-words";
import { findSlots, pairSlots } from "./slots";
import { isSurvey } from "./wide-columns";
import { wideLayout } from "./wide-layout";

const OR_WIDE = ", or give a wide table's layout (--layout participant-rows or stimulus-rows)";
const OR_PAIRS = ". If each row is a choice, say so (--pairs)";

/** In most tools `accuracy` says whether an answer was right. In Ghostlap it is a scale. */
function namedRating({ grid, mapping, remarks, isExport }: Rows): number | undefined {
  const column = findColumn(grid, "rating", mapping);
  if (column === undefined || isExport || mapping.rating !== undefined) return column;
  const isAccuracy = plainName(grid.header[column] ?? "") === "accuracy";
  const without = { ...grid, header: grid.header.with(column, "") };
  const [other] = [
    ...columnsOfField(without, "rating"),
    ...(isAccuracy ? runnersColumns(without, "rating", mapping).flat() : []),
  ];
  const isMark =
    isAccuracy &&
    grid.head.every(
      ({ cells }) => [YES, NO].some((mark) => mark.test(cells[column] ?? "")) || isNoAnswer(cells[column] ?? ""),
    );
  if (other === undefined) {
    if (isMark)
      remarks.doubts.add(
        `${columnList(grid, [column])} was scored, though it seems to say only right or wrong. If another column holds the ratings, name it (--scale NAME).`,
      );
    return column;
  }
  const [read = "", passed = ""] = (isMark ? [other, column] : [column, other]).map((each) => columnWord(grid, each));
  remarks.doubts.add(
    `The ratings were read from ${quoted(read)}. If they are in ${quoted(passed)}, say so ${advice("--scale", passed)}.`,
  );
  return isMark ? other : column;
}

function runnersRatings({ grid, mapping }: Rows, { scale }: LayoutOptions): number[][] {
  const lists = runnersColumns(grid, "rating", mapping).map((columns) =>
    columns.filter(
      (column) => !isSummaryName(grid.header[column] ?? "") && !NAMES_PRACTICE.test(wordsIn(grid.header[column] ?? "")),
    ),
  );
  const isRated = (column: number) => grid.head.some(({ cells }) => couldBeRating(cells[column] ?? "", scale));
  return [...lists.map((columns) => columns.filter(isRated)), lists[0] ?? []];
}

function longLayout(rows: Rows, options: LayoutOptions, named: number | undefined): RatingLayout {
  const { grid, mapping, remarks } = rows;
  const participant = rows.participantColumns();
  const orElse = OR_WIDE + (looksLikeChoices(rows, "maybe") ? OR_PAIRS : "");
  const rating = named ?? onlyColumn(grid, "rating", runnersRatings(rows, options));
  let stimulus = findColumns(grid, "stimulus", mapping);
  if (stimulus.length === 0) {
    const factors = (options.within?.length ? options.within : (options.factors ?? [])).filter(
      (name) => name !== "stimulus",
    );
    const found =
      factors.length > 0 ? undefined : onlyColumn(grid, "stimulus", runnersColumns(grid, "stimulus", mapping));
    stimulus = found === undefined ? factors.map((name) => namedColumn(grid, name)) : [found];
    if (found !== undefined) remarks.notes.add(`${columnList(grid, stimulus)} was taken to name the stimulus.`);
  }
  if (participant.length === 0 && stimulus.length === 0 && rating === undefined)
    throw noColumn(grid, "participant", orElse);
  if (stimulus.length === 0) throw noColumn(grid, "stimulus", orElse);
  if (rating === undefined) throw noColumn(grid, "rating", orElse);
  if (named === undefined) remarks.notes.add(`The ratings were read from ${columnList(grid, [rating])}.`);
  const count = rows.isExport ? undefined : countColumn(rows, participant.length > 0, [rating, ...stimulus]);
  return { kind: "long", participant, stimulus, ratings: [rating], count };
}

function slotLayout(rows: Rows, { stimulus, rating }: { stimulus: string; rating: string }): RatingLayout {
  const { grid, remarks } = rows;
  const slots = pairSlots(grid, stimulus, rating);
  if (slots.size === 0)
    throw grid.error(`no slot has both a column ${quoted(stimulus)} and a column ${quoted(rating)}`);
  remarks.notes.add(
    `Read as ${slots.size} slots to a row, with the stimulus in ${quoted(stimulus)} and its rating in ${quoted(rating)}.`,
  );
  return { kind: "slots", participant: rows.participantColumns(), stimulus: [], ratings: [...slots.keys()], slots };
}

/** For a table with no column of a usual name for its ratings. */
function guessKind(rows: Rows, options: LayoutOptions): LayoutKind {
  const { grid, mapping } = rows;
  const [hasParticipant, hasStimulus] = (["participant", "stimulus"] as const).map(
    (field) => findColumns(grid, field, mapping).length > 0,
  );
  const [runnersParticipant, runnersStimulus] = (["participant", "stimulus"] as const).map((field) =>
    runnersColumns(grid, field, mapping).some((columns) => columns.length === 1),
  );
  const isListed = Boolean(options.only?.length);
  const ratings = isListed ? 0 : (runnersRatings(rows, options).find((columns) => columns.length > 0)?.length ?? 0);
  const isOfRunner =
    hasParticipant ||
    runnersParticipant ||
    (ratings === 1 && vagueKeyColumns(grid).length > 0) ||
    rows.labels.length > 1 ||
    grid.header.includes("trial_type");
  if (ratings > 0 && (hasStimulus || runnersStimulus || options.within?.length) && isOfRunner) return "long";
  // A survey has a row for each person, even if a column says which condition they were in.
  if (isSurvey(grid.header) && runnersParticipant && !hasParticipant) return "participant-rows";
  if (hasParticipant && hasStimulus) return isListed ? "participant-rows" : "long";
  if (grid.header.filter(Boolean).length < 3) return "long";
  if (grid.header.filter((name) => name && isScaleWord(name, options.scale)).length >= 5 && !hasParticipant)
    return "counts";
  if (hasParticipant || hasStimulus) return hasParticipant ? "participant-rows" : "stimulus-rows";
  if (runnersParticipant || isSurvey(grid.header)) return "participant-rows";
  if (vagueKeyColumns(grid).length > 0 && !runnersStimulus) {
    if (headerLists(grid.header, "participant")) return "stimulus-rows";
    if (headerLists(grid.header, "stimulus")) return "participant-rows";
  }
  const isFirst = runnersColumns(grid, "stimulus", mapping).flat().join() === "0";
  return isFirst && vagueKeyColumns(grid).length === 0 ? "stimulus-rows" : "long";
}

/** A form's "Score" is that of a quiz, such as "0 / 0", and its ratings have a column each. */
function isQuizScore({ grid, mapping }: Rows, column: number): boolean {
  return mapping.rating === undefined && isSurvey(grid.header) && /^[\d.]+ \/ \d+$/.test(grid.firstRow[column] ?? "");
}

/** `used` are the columns that hold other fields. */
export function findLayout(rows: Rows, options: LayoutOptions, used: readonly (number | undefined)[]): RatingLayout {
  const { grid, mapping, remarks } = rows;
  const stated = options.layout;
  if (stated && stated !== "long" && stated !== "slots") return wideLayout(rows, stated, options, used);
  const hasPattern = isPattern(grid, mapping.rating) || isPattern(grid, mapping.stimulus);
  const isListed = !stated && Boolean(options.only?.length);
  let rating = stated === "slots" || hasPattern || isListed ? undefined : namedRating(rows);
  if (rating !== undefined && !stated && !rows.isExport && isQuizScore(rows, rating)) rating = undefined;
  const isPacked =
    mapping.rating === undefined && !isListed && (rating === undefined || rating === rows.unpacked?.from);
  if (stated === "slots" || hasPattern || (!stated && !isListed && (rating === undefined || isPacked))) {
    const slots = findSlots(grid, mapping, options.scale);
    if (slots) return slotLayout(rows, slots);
    if (stated === "slots" || hasPattern)
      throw grid.error(
        `name the slots' columns, with a star for the slot's number ${advice("--column", "stimulus=video*", "--scale", "rating*")}, or list a wide table's columns of ratings (--only)`,
      );
  }
  const packed = isPacked ? unpackedRatings(rows, options) : null;
  if (packed && packed.columns.length > 1 && packed.once && !stated && !hasStimulusBeside(rows, packed.columns)) {
    remarks.notes.add(
      `Each key in ${columnList(grid, [rows.unpacked?.from ?? 0])} was taken for a stimulus: ${columnList(grid, packed.columns, 12)}.`,
    );
    return {
      kind: "participant-rows",
      participant: rows.participantColumns(),
      stimulus: [],
      ratings: packed.columns,
      ofScreens: true,
    };
  }
  if (packed) {
    rating = onlyColumn(grid, "rating", [packed.columns]);
    if (rating !== undefined && rows.unpacked?.columns.includes(rating))
      remarks.notes.add(`The ratings were read from the key ${columnList(grid, packed.columns)} of the JSON cells.`);
  }
  if (stated || rating !== undefined) return longLayout(rows, options, rating);
  if (!isListed && rows.ignored.length === 0 && looksLikeChoices(rows, "surely"))
    throw grid.error("the columns are those of choices, not of ratings: say so (--pairs)");
  const kind = guessKind(rows, options);
  if (kind === "long" && !rows.hasHeader && Object.keys(mapping).length === 0) {
    const byNumber = advice("--column", "participant=1", "--column", "stimulus=2", "--scale", "3");
    throw grid.error(
      `the table has no header. Say what a row is (--layout participant-rows or stimulus-rows), or give a long table's columns by number, such as ${byNumber}`,
    );
  }
  return kind === "long" || kind === "slots"
    ? longLayout(rows, options, rating)
    : wideLayout(rows, kind, options, used);
}

/** Whether the rows that answer these keys name a stimulus, so that the keys are questions about it. */
function hasStimulusBeside({ grid, mapping }: Rows, keys: readonly number[]): boolean {
  const stimulus = [...findColumns(grid, "stimulus", mapping), ...runnersColumns(grid, "stimulus", mapping).flat()];
  return grid.head.some(({ cells }) => keys.some((key) => cells[key]) && stimulus.some((column) => cells[column]));
}
