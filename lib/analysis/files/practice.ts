import { cached } from "@/lib/tables/cached";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import { advice, columnWord } from "./advice";
import { NO, YES } from "./answer-cells";
import { anyWord, wordsIn } from "./names";
import type { Remarks } from "./table/remarks";

const PRACTICE = "practi[cs]e|pract?|training|warm ?up|familiari[sz]ation";
export const NAMES_PRACTICE = anyWord(PRACTICE);

const FLAG_NAME = new RegExp(`^(?:is )?(?:${PRACTICE}|train)(?: (?:trial|item|phase|block|flag))?$`);
const LOOP_NAME = new RegExp(`(?:^| )(?:${PRACTICE}|train).* this (?:rep |trial )?n$`);
const PHASE_NAME = anyWord("kind|phase|block|type|task|part|stage|section|display|procedure|mode|trial|session|round");
const PHASE = new RegExp(`^(?:${PRACTICE}|train)(?: (?:trials?|block|phase|session|item|proc|list))?(?: \\d+)?$`);

const MAYBE_PHASE = anyWord("dummy|example|demo|tutorial|stabili[sz]ing|stabili[sz]ation|train");

/** Rows that a survey or a crowd service has marked, and that few would want to count. */
const MARKS = [
  { column: /^assignment status$/, cell: /^rejected$/i, what: "rejected work" },
  {
    column: /^(?:status|distribution channel)$/,
    cell: /^(?:(?:survey )?(?:preview|test)|spam)$/i,
    what: "previews or spam",
  },
  { column: /^finished$/, cell: NO, what: "unfinished responses" },
  { column: /^(?:is )?(?:test|main|real|experimental|scored)(?: trial)?$/, cell: NO, what: "practice" },
  {
    column: /^(?:is )?(?:gold|trap|catch|attention|dummy|filler)(?: (?:trial|check|item|question))?$/,
    cell: YES,
    what: "checks or fillers",
  },
];

type CellTest = (cell: string) => boolean;
type RowTest = (cells: readonly string[]) => boolean;

function markerTest(name: string): CellTest | null {
  const words = wordsIn(name);
  if (FLAG_NAME.test(words)) return (cell) => YES.test(cell) || PHASE.test(wordsIn(cell));
  if (LOOP_NAME.test(words)) return (cell) => cell !== "";
  return PHASE_NAME.test(words) ? (cell) => PHASE.test(wordsIn(cell)) : null;
}

/**
 * Tells the rows of practice by a column such as `is_practice` or `phase`. Somebody must have rows of both kinds, or
 * else the column says who was trained.
 */
export function practiceMarker(
  { grid, remarks }: { grid: Grid; remarks: Remarks },
  columns: readonly number[],
  participantOf: (cells: readonly string[], line: number) => string,
): { columns: number[]; isPractice: RowTest } {
  const candidates = columns.flatMap((column) => {
    const test = markerTest(grid.header[column] ?? "");
    if (!test || !grid.head.some(({ cells }) => test(cells[column] ?? ""))) return [];
    return { column, test: cached(test), kinds: new Map<string, boolean>(), varies: false };
  });
  if (candidates.length > 0) {
    grid.eachRow((cells, line) => {
      for (const each of candidates) {
        if (each.varies) continue;
        const [participant, marked] = [participantOf(cells, line), each.test(cells[each.column] ?? "", 0, 0)];
        each.varies = each.kinds.get(participant) === !marked;
        each.kinds.set(participant, marked);
      }
    });
  }
  const markers = candidates.filter(({ varies }) => varies);
  for (const { column } of markers) {
    const name = columnWord(grid, column);
    remarks.mean([column], "practice");
    remarks.notes.add(
      `${quoted(name)} marks rows of practice, which are left out. To count them, ignore that column ${advice("--ignore", name)}.`,
    );
  }
  return {
    columns: markers.map(({ column }) => column),
    isPractice: (cells) => markers.some(({ column, test }) => test(cells[column] ?? "", 0, 0)),
  };
}

/** Is shown the rows that count, and questions those that another column marks as practice, previews or the like. */
export function markWatcher(
  { grid, remarks }: { grid: Grid; remarks: Remarks },
  columns: readonly number[],
): (cells: readonly string[]) => void {
  let watched = columns.flatMap((column) => {
    const name = grid.header[column] ?? "";
    const words = wordsIn(name);
    const mark = MARKS.find((each) => each.column.test(words));
    if (mark) return { column, what: mark.what, test: cached((cell) => mark.cell.test(cell)) };
    if (anyWord("comments?|remarks?|feedback").test(words)) return [];
    const isFlag = NAMES_PRACTICE.test(words) || FLAG_NAME.test(words);
    const isNumeric = grid.head.every(({ cells }) => !/\p{L}/u.test(cells[column] ?? ""));
    const isPhase = PHASE_NAME.test(words);
    if (isNumeric && !isFlag && !isPhase) return [];
    const test = (cell: string) =>
      (isFlag && YES.test(cell)) ||
      (/prac|train|warm|famil/i.test(cell) && NAMES_PRACTICE.test(wordsIn(cell))) ||
      (isPhase && /\p{L}/u.test(cell) && MAYBE_PHASE.test(wordsIn(cell)));
    return { column, what: "practice", test: cached(test) };
  });
  return (cells) => {
    for (const { column, what, test } of watched) {
      const cell = cells[column] ?? "";
      if (!test(cell, 0, 0)) continue;
      const name = columnWord(grid, column);
      remarks.doubts.add(
        `Rows in which ${quoted(name)} is ${quoted(cell)} were counted. If they are ${what}, leave them out ${advice("--where", `${name}!=${cell}`)}.`,
      );
      watched = watched.filter((each) => each.column !== column);
    }
  };
}
