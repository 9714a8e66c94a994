import { groupBy } from "@/lib/arrays";
import type { RatingScale } from "../scale";
import { advice, columnList, columnWord } from "./advice";
import { anyWord, isSummaryName, maySummarise, wordsIn } from "./names";
import { NAMES_PRACTICE } from "./practice";
import { runnersColumns, vagueKeyColumns } from "./rating-columns";
import type { Rows } from "./row-reader";
import type { ColumnProfile } from "./wide-profile";

// All of these are tested on `wordsIn`.
const REMARKS = /^(?:comment|remark|note)s?$/;
/** What Qualtrics, Google and Microsoft Forms, SurveyMonkey, LimeSurvey and MTurk add to the answers. */
const BOOKKEEPING =
  /^(?:(?:start|end|recorded|submit|completion|last modified|interview|accept|creation) ?(?:date|time)|date(?: (?:created|modified|submitted|started|last action))?|(?:time|date) ?stamp|zeitstempel|horodateur|marca temporal|tijdstempel|status|progress|finished|duration in seconds|ip ?add?r(?:ess)?|(?:collector|session|study) id|prolific pid|recipient .*|(?:first|last) name|external (?:data )?reference|location (?:latitude|longitude|accuracy)|distribution channel|(?:user|start) ?language|last ?page|seed|token|custom data \d+|response (?:set|type)|q (?:recaptcha|relevant|total|ballot).*|unnamed \d+|sc \d+|work time in seconds|total time)$|(?:(?:first|last) click|page submit|click count)$|^(?:q|fl) [\d ]*do(?: |$)|^(?:group|question) time/;
const FACT = "age|gender|sex|consent|education|nationality|handedness|how old|born|birth|alter|geschlecht|edad|âge";
const PERSONAL = anyWord(FACT);
/** "Ice Age" may be a film. */
const SURELY_PERSONAL = new RegExp(
  `^(?:(?:[a-z]{1,2}|\\d+|answer|demo|demographics?|participant|subject|rater|informed) ){0,4}(?:${FACT})(?: (?:in|years|yrs|group|range|level|code|\\d+)){0,2}$|(?:^| )(?:your?|i)(?: |$)`,
);
const MAYBE_PERSONAL = anyWord(
  "years|hours|experience|expertise|familiarity|vision|glasses|attention|check|catch|trap",
);
const TECHNICAL =
  "bit ?rate|[km]bps|fps|frame ?rate|resolution|width|height|qp|crf|duration|length|size|psnr|ssim|vmaf|time|rt|year|group|order|session|version|index|no|nr|number|src|hrc|content|scene|codec|experience|condition|cond";
const NAMES_TECHNICAL = anyWord(TECHNICAL);
const ONLY_TECHNICAL = new RegExp(`^(?:${TECHNICAL})(?: (?:in|id|s|ms|sec|seconds|hz|px|db|score|${TECHNICAL})){0,3}$`);

/** Whether the header is that of a survey tool's export. */
export function isSurvey(header: readonly string[]): boolean {
  const found = header.filter((name) => BOOKKEEPING.test(wordsIn(name)));
  return (
    found.length > 1 ||
    (found.length === 1 &&
      /^(?:time ?stamp|zeitstempel|horodateur|marca temporal|tijdstempel)$/.test(wordsIn(header[0] ?? "")))
  );
}

export function isPersonal(name: string): boolean {
  return PERSONAL.test(wordsIn(name));
}

/** Tells whether a column's numbers lie beyond any scale that the typical one of these could be on. */
export function beyondScale(peers: readonly ColumnProfile[], scale?: RatingScale): (profile: ColumnProfile) => boolean {
  const tops = peers.flatMap(({ count, max }) => (count > 0 ? max : [])).sort((one, other) => one - other);
  const typical = tops[(tops.length - 1) >> 1] ?? (peers.some(({ answers }) => answers > 0) ? 0 : Infinity);
  const ceiling = scale?.max ?? (typical <= 11 ? 11 : typical <= 100 ? 100 : 10 * typical);
  return ({ sum, count }) => sum / count > ceiling;
}

/** Of a wide table's other columns, those that hold ratings. It says which it leaves out, and which it doubts. */
export function ratingColumns(
  { grid, remarks, questions }: Rows,
  candidates: readonly ColumnProfile[],
  each: "stimulus" | "participant",
  scale: RatingScale | undefined,
): number[] {
  const nameOf = ({ column }: ColumnProfile) => grid.header[column] ?? "";
  const wordsOf = (profile: ColumnProfile) => wordsIn(nameOf(profile));
  const keys = new Set([...vagueKeyColumns(grid), ...runnersColumns(grid, "participant", {}).flat()]);
  const isOfSurvey = isSurvey(grid.header);
  const askedOf = (profile: ColumnProfile) => wordsIn(questions.get(nameOf(profile)) ?? "");
  const factOf = (profile: ColumnProfile) =>
    (PERSONAL.exec(wordsOf(profile)) ?? PERSONAL.exec(askedOf(profile)))?.[0].trim();
  const facts = groupBy(candidates, factOf);
  // In a study of faces, "age" is in many a stimulus's name.
  const isFact = (profile: ColumnProfile) => factOf(profile) !== undefined && facts.get(factOf(profile))?.length === 1;
  const isSaid = (words: RegExp, profile: ColumnProfile) =>
    words.test(wordsOf(profile)) || words.test(askedOf(profile));
  // "500 kbps" beside "900 kbps" is a stimulus.
  const shapeOf = (profile: ColumnProfile) => wordsOf(profile).replace(/\d+/g, "#");
  const shapes = groupBy(candidates, shapeOf);
  const isHinted = (profile: ColumnProfile) =>
    (NAMES_TECHNICAL.test(wordsOf(profile)) || isPersonal(nameOf(profile)) || maySummarise(nameOf(profile))) &&
    (shapes.get(shapeOf(profile))?.length === 1 || profile.max > 100);

  const isSummary = (profile: ColumnProfile) =>
    isSummaryName(nameOf(profile)) ||
    REMARKS.test(wordsOf(profile)) ||
    (maySummarise(nameOf(profile)) && isSummaryName(grid.header[profile.column - 1] ?? ""));
  const isAside = (profile: ColumnProfile) =>
    BOOKKEEPING.test(wordsOf(profile)) ||
    (keys.has(profile.column) && (each === "stimulus" || vagueKeyColumns(grid).includes(profile.column))) ||
    (profile.column === 0 && wordsOf(profile) === "" && profile.countsRows && profile.count > 0) ||
    (isFact(profile) && isSaid(SURELY_PERSONAL, profile)) ||
    (isOfSurvey && wordsOf(profile) === "score" && profile.answers === 0) ||
    /^(?:condition|cond)$/.test(wordsOf(profile)) ||
    (each === "participant" && ONLY_TECHNICAL.test(wordsOf(profile)));
  const summaries = candidates.filter(isSummary);
  const rest = candidates.filter((profile) => !isSummary(profile) && !isAside(profile));
  const unhinted = rest.filter((profile) => !isHinted(profile));
  const isBeyond = beyondScale(unhinted.some(({ answers }) => answers > 0) ? unhinted : rest, scale);
  const isOfNoScale = ({ min }: ColumnProfile) => !scale && min > 100;
  const plausible = rest.filter((profile) => !(isBeyond(profile) && (isHinted(profile) || isOfNoScale(profile))));
  // Where text prevails, it may be the ratings, in words that the user has yet to list.
  const isText = ({ answers, texts }: ColumnProfile) => texts > 0 && answers === 0;
  const answered = plausible.filter(({ answers }) => answers > 0);
  const texts = plausible.filter(isText);
  const dropsText = answered.length > Math.max(1, texts.length / (isOfSurvey ? 2 : 1));
  const kept = plausible.filter((profile) => !(dropsText && isText(profile)));

  const columnsOf = (profiles: readonly ColumnProfile[]) => profiles.map(({ column }) => column);
  const settled = new Set([...kept, ...summaries]);
  const leftOut = columnsOf(candidates.filter((profile) => !settled.has(profile)));
  if (summaries.length > 0)
    remarks.notes.add(`Skipped the columns of totals, averages or remarks: ${columnList(grid, columnsOf(summaries))}.`);
  if (leftOut.length > 0) {
    // Words that are not yet known may be the very ratings.
    (dropsText && texts.length >= answered.length ? remarks.doubts : remarks.notes).add(
      `Skipped the columns that seem to hold no ratings: ${columnList(grid, leftOut, 30)}. If one does, list the columns of ratings (--only).`,
    );
  }
  const maybePersonal = kept.filter((profile) => isSaid(MAYBE_PERSONAL, profile));
  const fractional = kept.filter(({ isWhole }) => !isWhole);
  const doubted = kept.filter(
    (profile) =>
      profile.answers > 0 &&
      (isBeyond(profile) ||
        ONLY_TECHNICAL.test(wordsOf(profile)) ||
        maySummarise(nameOf(profile)) ||
        isSaid(NAMES_PRACTICE, profile) ||
        isFact(profile) ||
        (isSaid(MAYBE_PERSONAL, profile) && 2 * maybePersonal.length < kept.length + 2) ||
        (profile.countsRows && profile.count > 5) ||
        (kept.length > 3 && fractional.length === 1 && !profile.isWhole)),
  );
  if (doubted.length > 0) {
    const fix = advice(...doubted.slice(0, 12).flatMap(({ column }) => ["--ignore", columnWord(grid, column)]));
    remarks.doubts.add(
      `By name or by value, these columns are unlike the others, but they were read as ratings: ${columnList(grid, columnsOf(doubted), 12)}. Leave out any that hold none ${fix}.`,
    );
  }
  return columnsOf(kept);
}
