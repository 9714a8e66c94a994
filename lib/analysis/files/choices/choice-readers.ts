import { isMissing } from "@/lib/tables/numbers";
import { quoted } from "@/lib/tables/read-grid";
import type { Comparison } from "../../choices/bradley-terry";
import type { DetectionTrial } from "../../choices/detection";
import { advice, columnList, columnWord } from "../advice";
import { isNoAnswer, NO, YES } from "../answer-cells";
import { countColumn, countReader } from "../counts";
import { isSummaryName } from "../names";
import { columnsLike, findColumns, namedColumn, noColumn, onlyColumn } from "../rating-columns";
import type { Row, RowOptions, RowReader, Rows } from "../row-reader";
import { type Chosen, chosenReader, codeOf, RIGHT, WRONG } from "./choice-codes";
import { answerColumn, correctColumn, type StimulusColumns, stimulusColumns, winColumns } from "./choice-columns";

export interface ChoiceOptions extends RowOptions {
  benchmark?: string;
  /** What the file writes for no answer, such as "-1" or "99". */
  missing?: readonly string[];
  /** What the answers are for the first stimulus, for the second, and perhaps for a tie, where they are not names. */
  choiceCodes?: readonly string[];
}

/** What a row says: a choice between two stimuli, whether a replica was told from the true drive, or both. */
interface Choice {
  pair?: Omit<Comparison, "participant">;
  /** Whether the pair's `second` was shown first. */
  isSwapped?: boolean;
  correct?: DetectionTrial["correct"];
  /** Where the row's columns of family and level do not give them. */
  rung?: { family: string | null; level: number | null };
  /** Default: 1. */
  times?: number;
}

/** One way in which a table holds choices. */
export interface ChoiceReader {
  /** Null for a row with no answer. */
  read: RowReader<Choice[] | null>;
  /** All that it reads. */
  columns: (number | undefined)[];
  stimuli?: StimulusColumns;
  /** In our own export, the column of the stimulus that a row is about. */
  stimulus?: number;
  isCounted?: boolean;
}

/** The answer is 1 or 2, for a clip's place in the trial, and `side` is the place of the row's stimulus. */
function exportedChoices(rows: Rows): ChoiceReader {
  const { grid, remarks } = rows;
  const column = answerColumn(rows, []);
  if (column === undefined) throw noColumn(grid, "chosen");
  const [method = 0, side = 0, stimulus = 0, other = 0] = ["method", "side", "stimulus", "otherStimulus"].map((name) =>
    namedColumn(grid, name),
  );
  const [readStimulus, readOther] = [rows.namesIn([stimulus], "stimulus"), rows.namesIn([other], "other stimulus")];
  remarks.mean([column], "chosen");
  remarks.mean([stimulus, other], "stimulus");
  return {
    columns: [column],
    stimulus,
    read(cells, line) {
      const answer = rows.nameIn(cells[column] ?? "");
      if (isMissing(answer)) return null;
      if (cells[method] !== "pair" && cells[method] !== "detection") return [{}];
      if (answer !== "1" && answer !== "2") throw grid.error(`${quoted(answer)} is neither 1 nor 2`, line, column);
      const picked = answer === cells[side];
      if (cells[method] === "detection") return [{ correct: picked }];
      return [
        {
          pair: {
            first: readStimulus(cells, line),
            second: readOther(cells, line),
            chosen: picked ? "first" : "second",
          },
          isSwapped: cells[side] === "2",
        },
      ];
    },
  };
}

/** To prefer the benchmark is to detect the other. */
function choiceBetween(
  first: string,
  second: string,
  chosen: Chosen,
  benchmark: string | undefined,
  times = 1,
): Choice {
  if (first === second) return {};
  const pair = { first, second, chosen };
  if (benchmark !== first && benchmark !== second) return { pair, times };
  return { pair, times, correct: chosen === "tie" ? 0.5 : (chosen === "first" ? first : second) === benchmark };
}

/** A row names two stimuli, and says which was chosen, or how often each was. Null if it says neither. */
function pairedChoices(
  rows: Rows,
  stimuli: StimulusColumns,
  hasParticipant: boolean,
  { benchmark, choiceCodes, missing: stated }: ChoiceOptions,
): ChoiceReader | null {
  const { grid, remarks } = rows;
  const own = [...stimuli.first, ...stimuli.second];
  const missing = (stated ?? []).map(codeOf);
  const wins = winColumns(rows, own);
  const column = wins || stimuli.order === "winner-first" ? undefined : answerColumn(rows, own);
  if (!wins && column === undefined && stimuli.order !== "winner-first") return null;
  const count = wins ? undefined : countColumn(rows, hasParticipant, column === undefined ? own : [...own, column]);
  for (const side of ["first", "second"] as const) {
    remarks.mean(stimuli[side], stimuli.order === "winner-first" ? (side === "first" ? "chosen" : "not chosen") : side);
    remarks.mean([wins?.[side]], `wins of the ${side}`);
  }
  remarks.mean([wins?.tie], "ties");
  remarks.mean([column], "chosen");
  remarks.mean([count], "count");
  if (rows.mapping.first === undefined && stimuli.first.length > 1)
    remarks.notes.add(
      `One stimulus was made of ${columnList(grid, stimuli.first)}, and the other of ${columnList(grid, stimuli.second)}.`,
    );

  const [readFirst, readSecond] = [
    rows.namesIn(stimuli.first, "first stimulus"),
    rows.namesIn(stimuli.second, "second stimulus"),
  ];
  const [firstText, secondText] = [rows.textIn(stimuli.first), rows.textIn(stimuli.second)];
  // A runner's other screens name no stimuli, and a row of totals names one at most.
  const isChoice: RowReader<boolean> = (cells, line) => {
    const named = Number(firstText(cells, line) !== "") + Number(secondText(cells, line) !== "");
    return named === 2 || (named === 1 && !cells.some(isSummaryName));
  };
  const isContest: RowReader<boolean> = (cells, line) =>
    isChoice(cells, line) &&
    !missing.includes(codeOf(cells[column ?? -1] ?? "")) &&
    firstText(cells, line) !== secondText(cells, line) &&
    rows.counts(cells, line);
  const readChosen =
    column === undefined ? () => "first" as const : chosenReader(rows, stimuli, column, isContest, choiceCodes);
  const readCount = countReader(grid);
  return {
    stimuli,
    columns: [...own, column, count, ...Object.values(wins ?? {})],
    isCounted: wins !== undefined || count !== undefined,
    read(cells, line) {
      const answer = column === undefined ? "first" : rows.nameIn(cells[column] ?? "");
      if (isMissing(answer) || missing.includes(codeOf(answer))) return null;
      if (!isChoice(cells, line)) return [{}];
      const [first, second] = [readFirst(cells, line), readSecond(cells, line)];
      if (first === second) return [{}];
      if (wins) {
        return (["first", "second", "tie"] as const).flatMap((side) => {
          const place = wins[side];
          return place === undefined
            ? []
            : choiceBetween(first, second, side, benchmark, readCount(cells, line, place));
        });
      }
      const chosen = readChosen(cells, line, answer);
      return (
        chosen && [
          choiceBetween(first, second, chosen, benchmark, count === undefined ? 1 : readCount(cells, line, count)),
        ]
      );
    },
  };
}

/** Advice for a table of right and wrong answers that has no levels. */
function orWithoutLevels(rows: Rows, column: number): string {
  const name = columnWord(rows.grid, column);
  if (stimulusColumns(rows).first.length === 0)
    return ". For the share of right answers to each stimulus, read that column as ratings";
  return `. If ${quoted(name)} says whether the first stimulus was chosen, say so ${advice("--column", `chosen=${name}`, "--choice-codes", "1,0")}`;
}

/** A row has a level, and says whether the answer was right, or how many of its trials were. */
function detectedChoices(
  rows: Rows,
  { column, key }: { column: number; key?: number },
  hasParticipant: boolean,
  { levelsFromNames, missing: stated }: ChoiceOptions,
): ChoiceReader {
  const { grid, mapping, remarks, optionalColumns } = rows;
  const missing = (stated ?? []).map(codeOf);
  const stimulus = levelsFromNames ? findColumns(grid, "stimulus", mapping) : [];
  const levelColumn =
    optionalColumns.level ??
    onlyColumn(grid, "level", [columnsLike(grid, /^(?:stim(?:ulus)? )?(?:level|intensity|contrast)$/)]);
  if (levelColumn === undefined && stimulus.length === 0)
    throw noColumn(
      grid,
      "level",
      `, or take levels from the stimuli's names (--levels-from-names)${key === undefined ? orWithoutLevels(rows, column) : ""}`,
    );
  const wrong =
    key === undefined ? columnsLike(grid, /^(?:n |num |number )?(?:incorrect|wrong|misses)$/)[0] : undefined;
  const holdsCounts =
    key === undefined &&
    grid.head.some(({ cells }) => Number(cells[column]) > 1 && !missing.includes(codeOf(cells[column] ?? "")));
  const total =
    holdsCounts && mapping.count === undefined
      ? columnsLike(grid, /^(?:n|total|(?:n |num |total |number of )?trials|n total|count)$/)[0]
      : undefined;
  const count = total ?? countColumn(rows, hasParticipant, [column]);
  remarks.mean([column], key === undefined ? "correct" : "chosen");
  remarks.mean([key], "right answer");
  remarks.mean([holdsCounts ? wrong : undefined], "wrong");
  remarks.mean([levelColumn], "level");
  remarks.mean(stimulus, "stimulus");
  remarks.mean([count], "count");
  const [readLevel, stimulusText] = [rows.levelIn(levelColumn), rows.textIn(stimulus)];
  const [readCount, readRight] = [countReader(grid), countReader(grid)];
  const soleFamily = optionalColumns.family === undefined ? (grid.header[levelColumn ?? -1] ?? null) : null;
  return {
    columns: [column, key, wrong, levelColumn, count, ...stimulus],
    isCounted: count !== undefined || (holdsCounts && wrong !== undefined),
    read(cells: Row, line: number) {
      const cell = cells[column] ?? "";
      if (isNoAnswer(cell) || missing.includes(codeOf(cell))) return null;
      if (isSummaryName(cells[levelColumn ?? -1] || (cells[0] ?? ""))) return [{}];
      const level = readLevel(cells, line);
      const rung = (level === null && rows.splitName(stimulusText(cells, line), line, column)) || {
        family: rows.family(cells, line) ?? soleFamily,
        level,
      };
      let times = count === undefined ? 1 : readCount(cells, line, count);
      if (key !== undefined) return cells[key] ? [{ rung, correct: codeOf(cell) === codeOf(cells[key]), times }] : [{}];
      if (holdsCounts && (count ?? wrong) !== undefined) {
        const right = readRight(cells, line, column);
        if (count === undefined) times = right + readCount(cells, line, wrong ?? 0);
        if (right > times)
          throw grid.error(`${right} right answers are more than the row's ${times} trials`, line, column);
        return [
          { rung, correct: true, times: right },
          { rung, correct: false, times: times - right },
        ];
      }
      const correct = YES.test(cell) || RIGHT.test(cell);
      if (correct || NO.test(cell) || WRONG.test(cell)) return [{ rung, correct, times }];
      throw grid.error(
        `${quoted(cell)} is neither right nor wrong, which are 1 and 0. If it counts right answers, name the column of trials (--column count=NAME)`,
        line,
        column,
      );
    },
  };
}

/** A square table of wins, with the same names down its side and along its top. Null for any other. */
function matrixChoices(rows: Rows, { benchmark }: ChoiceOptions): ChoiceReader | null {
  const { grid, remarks } = rows;
  const columns = [...grid.header.keys()].filter(
    (column) => column > 0 && grid.header[column] && column !== rows.fileColumn && !isSummaryName(grid.header[column]),
  );
  const names = new Set(columns.map((column) => grid.header[column]));
  const sides = grid.head.map(({ cells }) => cells[0] ?? "").filter((name) => !isSummaryName(name));
  if (sides.length < 2 || !sides.every((name) => names.has(name))) return null;
  remarks.mean([0], "chosen");
  remarks.mean(columns, "wins over");
  remarks.doubts.add(
    "Each cell was read as how often its row was chosen over its column. If it is the other way round, every score has the wrong sign.",
  );
  const [readWinner, readCount] = [rows.namesIn([0], "stimulus"), countReader(grid)];
  return {
    columns: [...grid.header.keys()],
    isCounted: true,
    read(cells, line) {
      const winner = readWinner(cells, line);
      if (isSummaryName(winner)) return [{}];
      return columns.flatMap((column) => {
        const loser = rows.nameIn(grid.header[column] ?? "");
        return loser === winner ? [] : choiceBetween(winner, loser, "first", benchmark, readCount(cells, line, column));
      });
    },
  };
}

/** The reader that fits a table's columns. */
export function choiceReader(rows: Rows, hasParticipant: boolean, options: ChoiceOptions): ChoiceReader {
  if (rows.isExport) return exportedChoices(rows);
  const { grid, mapping } = rows;
  const matrix = hasParticipant ? null : matrixChoices(rows, options);
  if (matrix) return matrix;
  const stimuli = stimulusColumns(rows);
  const lacking = (["first", "second"] as const).find((side) => stimuli[side].length === 0);
  const paired =
    lacking || mapping.correct !== undefined ? null : pairedChoices(rows, stimuli, hasParticipant, options);
  if (paired) return paired;
  const correct = correctColumn(rows);
  if (correct !== undefined) return detectedChoices(rows, { column: correct }, hasParticipant, options);
  const [key] = columnsLike(
    grid,
    /^(?:correct|corr|expected|target) (?:answer|ans|response|key|side|interval|choice)$/,
  );
  const answer = key === undefined ? undefined : answerColumn(rows, [key]);
  if (answer !== undefined) return detectedChoices(rows, { column: answer, key }, hasParticipant, options);
  throw noColumn(
    grid,
    lacking ?? "chosen",
    ", or else the column that says whether the answer was right (--column correct=NAME)",
  );
}
