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

/** For a row that `isRead`, gives its own stimulus and the last that was shown unrated. A clip outlasts a fixation cross. */
function screenFollower(
  type: number,
  stimulus: number,
  isRead: (cells: Row) => boolean,
  participantOf: (cells: Row, line: number) => string,
): (cells: Row, line: number) => { own: string; earlier: string } | null {
  let last = { participant: "", shown: "", holds: false };
  return (cells, line) => {
    const participant = participantOf(cells, line);
    if (participant !== last.participant) last = { participant, shown: "", holds: false };
    const own = unlisted(cells[stimulus] ?? "");
    const isMedium = /^(?:video|audio|image)-/.test(cells[type] ?? "");
    if (isRead(cells)) {
      const earlier = last.shown;
      last = { participant, shown: isMedium ? own : earlier, holds: false };
      return { own, earlier };
    }
    if (own !== "" && (isMedium || !last.holds)) last = { participant, shown: own, holds: isMedium };
    return null;
  };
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

  const isRead = (cells: Row) => {
    const [type = "", cell = ""] = [cells[column], cells[rating]];
    if (!RUNNERS_TYPE.test(type)) return answers.has(type) || answers.size === 0;
    return read.has(type) && !(answers.size > 0 && /keyboard/.test(type) && !isRating(cell, 0, 0));
  };
  const follower = () => screenFollower(column, stimulus ?? -1, isRead, participantOf);
  // A screen that asks about the one before has the question for its stimulus, and there are fewer of those.
  const [questions, subjects] = [new Set<string>(), new Set<string>()];
  const look = follower();
  rows.eachRow((cells, line) => {
    const screen = look(cells, line);
    if (!screen?.own || !screen.earlier) return;
    questions.add(screen.own);
    subjects.add(screen.earlier);
  });

  const follow = follower();
  return (cells, line) => {
    const screen = follow(cells, line);
    if (!screen) {
      remarks.skip("row of a screen that asks for no rating", line);
      return null;
    }
    if (stimulus === undefined) return cells;
    const { own, earlier } = screen;
    const isCarried =
      earlier !== "" && (own === "" || (subjects.size > questions.size && /^html-/.test(cells[column] ?? "")));
    if (isCarried)
      remarks.notes.add("Ratings on a screen of their own were given to the stimulus of the screen before.");
    const shown = isCarried ? `${earlier} ${questions.size > 1 ? own : ""}`.trim() : own;
    if (shown === (cells[stimulus] ?? "")) return cells;
    return Object.assign([...cells], { [stimulus]: shown });
  };
}
