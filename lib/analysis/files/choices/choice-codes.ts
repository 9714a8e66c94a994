import { quoted } from "@/lib/tables/read-grid";
import type { Comparison } from "../../choices/bradley-terry";
import { listSome } from "../../wording";
import { advice, columnList, joinedWord } from "../advice";
import { isNoAnswer, NO, YES } from "../answer-cells";
import { plainName, wordsIn } from "../names";
import type { Row, RowReader, Rows } from "../row-reader";
import { type Side, type StimulusColumns, sideOfName, sideOfWord } from "./choice-columns";

export type Chosen = Comparison["chosen"];

const TIE = /^(?:ties?|draw|equal|same|both|neither|undecided|no (?:preference|difference))(?: |$)|^tie/;
export const RIGHT = /^(?:correct|right|hit)$/i;
export const WRONG = /^(?:incorrect|wrong|miss)$/i;
const MOST_CODES = 12;

const opposite = (side: Side): Side => (side === "first" ? "second" : "first");
/** pandas writes a column of whole numbers as 1.0 once it has a gap, and numpy as 1.0e+00. */
export function codeOf(answer: string): string {
  const isFloat = /^-?\d+(?:[.,]0+|(?:[.,]0+)?e[-+]?0+)$/i.test(answer);
  return isFloat ? answer.replace(/[.,e].*/i, "") : answer.toLowerCase();
}

/** An answer that is a stimulus's name, or a part of one that the other lacks, or else `first`, `second` or `tie`. */
function byName(rows: Rows, columns: StimulusColumns): (cells: Row, answer: string) => Chosen | undefined {
  const [first, second] = [rows.textIn(columns.first), rows.textIn(columns.second)];
  const isPart = (side: Side, cells: Row, answer: string) => rows.nameIn(cells[columns[side][0] ?? 0] ?? "") === answer;
  return (cells, answer) => {
    if (answer === rows.nameIn(first(cells, 0))) return "first";
    if (answer === rows.nameIn(second(cells, 0))) return "second";
    const [inFirst, inSecond] = [isPart("first", cells, answer), isPart("second", cells, answer)];
    if (inFirst !== inSecond) return inFirst ? "first" : "second";
    const word = answer.toLowerCase();
    return word === "first" || word === "second" ? word : TIE.test(wordsIn(word)) ? "tie" : undefined;
  };
}

/** What each of a file's codes stands for, where they and the columns' names settle it. */
function guessCodes(
  { grid }: Rows,
  columns: StimulusColumns,
  column: number,
  codes: readonly string[],
): Map<string, Chosen> | null {
  const nameOf = (side: Side) => grid.header[columns[side][0] ?? 0] ?? "";
  // The user may have made the column called B the first.
  const turn = (side: Side | undefined) =>
    side && sideOfName(nameOf("first"))?.side === "second" ? opposite(side) : side;
  const asked = turn(sideOfName(grid.header[column] ?? "")?.side);
  const ways: ((code: string) => Side | undefined)[] = [
    (code) => (["first", "second"] as const).find((side) => plainName(nameOf(side)) === plainName(code)),
    (code) => asked && (YES.test(code) ? asked : NO.test(code) ? opposite(asked) : undefined),
    (code) =>
      columns.order !== "reference-first"
        ? undefined
        : RIGHT.test(code)
          ? "first"
          : WRONG.test(code)
            ? "second"
            : undefined,
    // Ones alone may be counted from 0.
    (code) => (codes.join() === "1" ? undefined : turn(sideOfWord(code.replace(/^arrow/, "")))),
  ];
  for (const way of ways) {
    const meanings = codes.map(
      (code) => [code, TIE.test(wordsIn(code)) || (asked && code === "0.5") ? "tie" : way(code)] as const,
    );
    if (meanings.every(([, chosen]) => chosen))
      return new Map(meanings.map(([code, chosen]) => [code, chosen ?? "tie"]));
  }
  return null;
}

/**
 * Reads which side an answer chose. `stated` are the codes for the first, the second and perhaps a tie. Without them
 * the answers are names if every one can be, and otherwise codes.
 */
export function chosenReader(
  rows: Rows,
  columns: StimulusColumns,
  column: number,
  isChoice: RowReader<boolean>,
  stated: readonly string[] | undefined,
): (cells: Row, line: number, answer: string) => Chosen | null {
  const { grid, remarks } = rows;
  if (stated) {
    const meanings = new Map(stated.map((code, at) => [codeOf(code), (["first", "second", "tie"] as const)[at]]));
    return (_, line, answer) => {
      const chosen = meanings.get(codeOf(answer));
      if (chosen || isNoAnswer(answer)) return chosen ?? null;
      throw grid.error(`${quoted(answer)} is none of the codes ${stated.join(", ")} (--choice-codes)`, line, column);
    };
  }
  const named = byName(rows, columns);
  const seen = new Set<string>();
  const unnamed: { answer: string; line: number }[] = [];
  let names = 0;
  rows.eachRow((cells, line) => {
    const answer = rows.nameIn(cells[column] ?? "");
    if (isNoAnswer(answer) || !isChoice(cells, line)) return;
    if (seen.size <= MOST_CODES) seen.add(codeOf(answer));
    const chosen = named(cells, answer);
    if (chosen && chosen !== "tie") names++;
    if (!chosen && unnamed.length === 0) unnamed.push({ answer, line });
  });
  const codes = [...seen].sort();
  const [odd] = unnamed;
  // Under such as "is_A_selected", 0 and 1 are codes even if stimuli have those names.
  const isAsked = codes.join() === "0,1" && sideOfName(grid.header[column] ?? "") !== null;
  const meanings = odd || isAsked ? guessCodes(rows, columns, column, codes) : null;
  if (meanings) {
    const told = [...meanings].map(
      ([code, side]) => `${quoted(code)} as ${side === "tie" ? "a tie" : quoted(joinedWord(grid, columns[side]))}`,
    );
    (names > 0 ? remarks.doubts : remarks.notes).add(
      `In ${columnList(grid, [column])}, read ${told.join(", and ")}. If that is wrong, give the codes (--choice-codes).`,
    );
    return (_cells, _line, answer) => meanings.get(codeOf(answer)) ?? null;
  }
  if (!odd) {
    if (codes.length === 2 && (codes.join() === "1,2" || codes.join() === "0,1"))
      remarks.doubts.add(
        `The answers were read as the names of stimuli. If they are places, say so (--choice-codes ${codes.join()}).`,
      );
    return (cells, _, answer) => named(cells, answer) ?? null;
  }
  const sides = `${columnList(grid, columns.first)} and for ${columnList(grid, columns.second)}`;
  const ways =
    codes.length === 2
      ? `${advice("--choice-codes", codes.join())} or ${advice("--choice-codes", codes.toReversed().join())}`
      : "and then any for a tie (--choice-codes)";
  const fix =
    codes.length > 3
      ? ""
      : `. If the answers ${listSome(codes.map(quoted))} are codes, give those for ${sides}, in that order ${ways}`;
  throw grid.error(
    `${quoted(odd.answer)} is neither of the two stimuli, nor first, second or tie${fix}`,
    odd.line,
    column,
  );
}
