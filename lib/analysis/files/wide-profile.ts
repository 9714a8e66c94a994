import { cached } from "@/lib/tables/cached";
import { quoted } from "@/lib/tables/read-grid";
import type { RatingScale } from "../scale";
import { advice, columnWord } from "./advice";
import { couldBeRating, isNoAnswer, roughNumber } from "./answer-cells";
import { isSummaryName, maySummarise } from "./names";
import { MISSING_CODES } from "./rating-values";
import type { Rows } from "./row-reader";

/** What a column of a wide table holds, its rows of totals apart. */
export interface ColumnProfile {
  column: number;
  /** Of cells that could be ratings, and of other text. */
  answers: number;
  texts: number;
  /** Of its numbers, other than the usual codes for a missing answer. */
  count: number;
  sum: number;
  min: number;
  max: number;
  isWhole: boolean;
  /** Whether each number is one more than the last, from 0 or 1. */
  countsRows: boolean;
}

interface Value {
  profile: ColumnProfile;
  number: number;
  cell: string;
}

const isMean = ({ profile, number, cell }: Value): boolean =>
  Math.abs(number - profile.sum / profile.count) <=
  0.501 * 10 ** -Math.min(9, /[.,](\d+)$/.exec(cell)?.[1]?.length ?? 1);

/** Whether a row's numbers are a statistic of the rows above. Without a telling name, no rater could have given them. */
function summarises(values: readonly Value[], isNamed: boolean): boolean {
  if (values.length < (isNamed ? 1 : 2) || values.some(({ profile }) => profile.count < 2)) return false;
  const all = (test: (value: Value) => boolean) => values.every(test);
  if (
    all(({ profile }) => profile.isWhole) &&
    !all(({ number }) => Number.isInteger(number)) &&
    (isNamed || all(isMean))
  )
    return true;
  if (all(({ profile, number }) => number === profile.sum && number > 2 * profile.max)) return true;
  return (
    isNamed &&
    (all(({ profile, number }) => number === profile.answers) ||
      all(({ profile, number }) => number === profile.min) ||
      all(({ profile, number }) => number === profile.max) ||
      all(({ profile, number }) => number > 2 * profile.max))
  );
}

/** Looks through a wide table for what its columns hold, and for the lines that sum up the others. */
export function profileWide(rows: Rows, key: number, scale: RatingScale | undefined) {
  const { grid, remarks } = rows;
  const profiles = grid.header.map(
    (_, column): ColumnProfile => ({
      column,
      answers: 0,
      texts: 0,
      count: 0,
      sum: 0,
      min: Infinity,
      max: -Infinity,
      isWhole: true,
      countsRows: true,
    }),
  );
  const judge = cached((cell) => ({
    number: roughNumber(cell),
    isAnswer: couldBeRating(cell, scale),
    isEmpty: isNoAnswer(cell),
  }));
  const summaryLines = new Set<number>();
  let followsSummary = false;
  // Max and Min are also people, if other people follow.
  let lastExtremes: number[] = [];
  rows.eachRow((cells, line) => {
    const name = cells[key] || (cells.find(Boolean) ?? "");
    const isNamed = maySummarise(name);
    const values: Value[] = [];
    for (const profile of profiles) {
      const cell = cells[profile.column] ?? "";
      const { number } = judge(cell, 0, 0);
      if (!Number.isNaN(number) && profile.column !== key) values.push({ profile, number, cell });
    }
    const mayBePerson = /^m(?:ax|in)$/i.test(name) && (!followsSummary || lastExtremes.length > 0);
    followsSummary = isSummaryName(name) || (isNamed && followsSummary) || summarises(values, isNamed);
    if (!followsSummary) for (const extreme of lastExtremes) summaryLines.delete(extreme);
    if (followsSummary && mayBePerson) lastExtremes.push(line);
    else lastExtremes = [];
    if (followsSummary) return void summaryLines.add(line);
    if (isNamed) {
      const fix = advice("--where", `${columnWord(grid, key)}!=${name}`);
      remarks.doubts.add(`The row ${quoted(name)} was read as ratings. If it sums up the others, leave it out ${fix}.`);
    }
    for (const profile of profiles) {
      const { number, isAnswer, isEmpty } = judge(cells[profile.column] ?? "", 0, 0);
      if (isAnswer) profile.answers++;
      else if (!isEmpty) profile.texts++;
      if (Number.isNaN(number)) continue;
      profile.countsRows &&= profile.count === 0 ? number === 0 || number === 1 : number === profile.max + 1;
      if (MISSING_CODES.has(number) && !profile.countsRows) continue;
      profile.count++;
      profile.sum += number;
      profile.min = Math.min(profile.min, number);
      profile.max = Math.max(profile.max, number);
      profile.isWhole &&= Number.isInteger(number);
    }
  });
  return { profiles, summaryLines };
}
