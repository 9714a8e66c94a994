import { groupBy } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import { listSome } from "../wording";
import { advice, columnList, joinedWord } from "./advice";
import { anyWord, isSummaryName, wordsIn } from "./names";
import { NAMES_PRACTICE } from "./practice";
import type { Rows } from "./row-reader";

// What can be questioned only once all rows are read.

const NAMES_PAGE = anyWord("welcome|consent|instructions?|to (?:continue|begin|start)|thank you");

/** `fields` are the columns of the stimulus, or those of the two stimuli of a choice. */
export function questionRepeats(
  { grid, remarks, fileColumn }: Rows,
  distinguishing: readonly number[],
  participant: readonly number[],
  fields: Record<string, readonly number[]>,
): void {
  const columns = distinguishing.filter((column) => column !== fileColumn);
  if (fileColumn !== undefined && distinguishing.includes(fileColumn)) {
    const fix = advice("--column", `participant=${joinedWord(grid, [fileColumn])}`);
    remarks.doubts.add(
      `Several files have the same participant, and were pooled as repeats. If each file is another person's, say so ${fix}.`,
    );
  }
  const [first] = columns;
  if (first === undefined) return;
  const name = joinedWord(grid, [first]);
  const joined = Object.entries(fields).flatMap(([field, own]) => [
    "--column",
    `${field}=${joinedWord(grid, [...own, first])}`,
  ]);
  const fixes = [
    ...(participant.length === 0 && fileColumn === undefined
      ? [`make it the participant ${advice("--column", `participant=${name}`)}`]
      : []),
    joined.length > 0
      ? `make it part of the stimulus ${advice(...joined)}`
      : `make it the family ${advice("--column", `family=${name}`)}`,
    ...(fields.stimulus ? [`test it as a factor ${advice("--within", `stimulus,${name}`)}`] : []),
    `keep one of its values ${advice("--where", `${name}=VALUE`)}`,
  ];
  const subject = columns.length > 1 ? `${columnList(grid, columns)} each tell` : `${columnList(grid, columns)} tells`;
  remarks.doubts.add(
    `${subject} apart rows that were pooled as one participant's repeats. If ${columns.length > 1 ? quoted(name) : "it"} matters, ${fixes.join(", or ")}.`,
  );
}

/** Names that differ only in their case may be a slip of typing. */
export function questionSpellings({ remarks }: Rows, names: Iterable<string>, things: string): void {
  const alike = [...groupBy(new Set(names), (name) => name.toLowerCase()).values()].filter((own) => own.length > 1);
  if (alike.length > 0) {
    const pairs = listSome(
      alike.map((own) => own.slice(0, 3).map(quoted).join(" and ")),
      3,
    );
    remarks.doubts.add(`${pairs} differ only in case, and were read as different ${things}.`);
  }
}

const MAY_NOT_COUNT = {
  stimuli: {
    what: "practice, instructions or totals",
    test: (name: string) =>
      isSummaryName(name) || [NAMES_PRACTICE, NAMES_PAGE].some((words) => words.test(wordsIn(name))),
  },
  participants: { what: "totals or averages", test: (name: string) => /^\D+$/.test(name) && isSummaryName(name) },
};

/** `columns` are those that hold the names. */
export function questionNames(
  { grid, remarks }: Rows,
  names: Iterable<string>,
  things: keyof typeof MAY_NOT_COUNT,
  columns: readonly number[],
): void {
  const { what, test } = MAY_NOT_COUNT[things];
  const odd = [...new Set(names)].filter(test);
  if (odd.length === 0) return;
  const value = odd.length === 1 && (odd[0]?.length ?? 0) < 60 ? odd[0] : "VALUE";
  const fix = columns.length === 1 ? advice("--where", `${joinedWord(grid, columns)}!=${value}`) : "(--where)";
  remarks.doubts.add(
    `These ${things} may be ${what}, but were counted: ${listSome(odd.map(quoted))}. Leave out any that are ${fix}.`,
  );
}

/** Says how participants were told apart where no column names them, and which files gave nothing. */
export function questionFiles(
  { remarks, labels, fileColumn }: Rows,
  isByFile: boolean,
  answered: ReadonlySet<number>,
): void {
  if (isByFile) remarks.mean([fileColumn], "participant");
  if (isByFile && labels.length > 1)
    remarks.notes.add("No column names the participant, so each file was read as one participant's.");
  else if (isByFile)
    remarks.doubts.add(
      "No column names the participant, so all answers were read as one person's. If a column does, name it (--column participant=NAME).",
    );
  const silent = remarks.files.filter((_, index) => !answered.has(index));
  if (labels.length > 1 && silent.length > 0) remarks.doubts.add(`No answer was read from ${listSome(silent)}.`);
}
