import { cached } from "@/lib/tables/cached";
import { parsedJson } from "@/lib/tables/json-sources";
import { quoted } from "@/lib/tables/read-grid";
import type { RatingScale } from "../scale";
import { counted } from "../wording";
import { advice, columnWord } from "./advice";
import { couldBeRating, isNoAnswer } from "./answer-cells";
import { columnsLike } from "./rating-columns";
import type { Rows } from "./row-reader";

// An experiment runner writes a row for each screen, and most screens ask for no rating.

const TYPE_COLUMN = /^(?:trial|zone|response) type$/;
const RUNNERS_TYPE = /-response$|^survey|^instructions$|^preload$|^response(?:_|$)|^continue|^action$|^timelimit/;
/** In order: a slider reports its moves as well as where it ended. */
const RATING_TYPES = [/endValue$|rating_scale|^response$/, /slider|likert|rating/];

type Row = readonly string[];

function typesToRead(answers: ReadonlyMap<string, number>): string[] {
  const all = [...answers].filter(([type]) => RUNNERS_TYPE.test(type)).sort(([, one], [, other]) => other - one);
  const most = all[0]?.[1] ?? 0;
  const [ends = [], scales = []] = RATING_TYPES.map((names) => all.filter(([type]) => names.test(type)));
  // Buttons on a page of text are for consent and for going on, unless nothing was asked more often.
  const frequent = all.filter(([type, count], at) => at === 0 || (2 * count >= most && !type.startsWith("html-")));
  const media = frequent.filter(([type]) => !type.startsWith("html-"));
  const chosen =
    ends.length > 0 ? ends : 2 * (scales[0]?.[1] ?? 0) >= most ? scales : media.length > 0 ? media : frequent;
  return chosen.map(([type]) => type);
}

/** A runner writes a list of one file where it could have played several. */
function unlisted(cell: string): string {
  const list = cell.startsWith('["') ? parsedJson(cell) : undefined;
  return Array.isArray(list) && list.length === 1 ? String(list[0]) : cell;
}

/** For a runner's file, a filter that gives a row of ratings with its stimulus filled in, and null for any other. */
export function screenFilter(
  rows: Rows,
  { rating, stimulus }: { rating: number; stimulus: number | undefined },
  participantOf: (cells: Row, line: number) => string,
  scale: RatingScale | undefined,
): ((cells: Row, line: number) => Row | null) | null {
  const { grid, remarks } = rows;
  const column = columnsLike(grid, TYPE_COLUMN).find((each) =>
    grid.head.some(({ cells }) => RUNNERS_TYPE.test(cells[each] ?? "")),
  );
  if (column === undefined) return null;
  const isRating = cached((cell) => couldBeRating(cell, scale));
  const [answers, words] = [new Map<string, number>(), new Map<string, number>()];
  rows.eachRow((cells) => {
    const [type = "", cell = ""] = [cells[column], cells[rating]];
    const tally = isRating(cell, 0, 0) ? answers : isNoAnswer(cell) ? null : words;
    tally?.set(type, (tally.get(type) ?? 0) + 1);
  });
  // Where all answers are unknown words, they must reach the refusal that asks for the scale's.
  const read = new Set(typesToRead(answers.size > 0 ? answers : words));
  const name = columnWord(grid, column);
  const passed = [...answers].filter(([type]) => RUNNERS_TYPE.test(type) && !read.has(type));
  for (const [type, count] of passed.slice(0, 5)) {
    remarks.doubts.add(
      `${counted(count, "answer")} on screens of the type ${quoted(type)} did not count. If those are the ratings, choose them ${advice("--where", `${name}=${type}`)}.`,
    );
  }
  if ([...read].some((type) => /button-response|survey-likert/.test(type)))
    remarks.notes.add("The runner numbers buttons and Likert options from 0, and they were read as they stand.");
  remarks.mean([column], "type of screen");

  let before = { participant: "", shown: "" };
  return (cells, line) => {
    const [type = "", cell = ""] = [cells[column], cells[rating]];
    const own = stimulus === undefined ? "" : unlisted(cells[stimulus] ?? "");
    const last = before;
    before = { participant: participantOf(cells, line), shown: own };
    const isKey = answers.size > 0 && /keyboard/.test(type) && !isRating(cell, 0, 0);
    if (RUNNERS_TYPE.test(type) ? !read.has(type) || isKey : !answers.has(type) && answers.size > 0) {
      remarks.skip("row of a screen that asks for no rating", line);
      return null;
    }
    before.shown = "";
    if (stimulus === undefined) return cells;
    const isCarried = own === "" && last.shown !== "" && last.participant === before.participant;
    if (isCarried)
      remarks.notes.add("Ratings on a screen with no stimulus were given to the stimulus of the screen before.");
    const shown = isCarried ? last.shown : own;
    if (shown === (cells[stimulus] ?? "")) return cells;
    const filled = [...cells];
    filled[stimulus] = shown;
    return filled;
  };
}
