/** Without case, spaces and punctuation: "Subject ID" is "subject_id". */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const LONGEST_NAME = 300;

/** In lower case, with a space between them: "isPractice_2" gives "is practice 2". */
export function wordsIn(name: string): string {
  const spaced = name.slice(0, LONGEST_NAME).replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return (spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).join(" ");
}

/** A test for any of these words, or of these patterns, in what `wordsIn` gives. */
export function anyWord(words: string): RegExp {
  return new RegExp(`(?:^| )(?:${words})(?: |$)`);
}

/** What the stars of a pattern such as "Q*_URL" stand for in a name, in any case. Null if it does not fit. */
export function starredPart(pattern: string, name: string): string | null {
  const text = name.toLowerCase();
  const [start = "", ...rest] = pattern.toLowerCase().split("*");
  const end = rest.pop();
  if (end === undefined) return text === start ? "" : null;
  if (text.length < start.length + end.length || !text.startsWith(start) || !text.endsWith(end)) return null;
  const middle = text.slice(start.length, text.length - end.length);
  let at = 0;
  for (const piece of rest) {
    at = middle.indexOf(piece, at);
    if (at < 0) return null;
    at += piece.length;
  }
  return middle;
}

const STATISTIC =
  "totals?|sum|means?|averages?|avg|median|d?mos|sd|std|stdev|stddev|ci|count|variance|standard (?:deviation|error)|st(?:d)? (?:dev|err)|stderr|confidence interval|mittelwert|gesamt|summe|moyenne|promedio";
const FILLER = "scores?|ratings?|opinion|grand|overall|of|all|values?|per|row|column|votes|95|raters|participants";
const SUMMARY = new RegExp(`^(?:(?:${FILLER}) ){0,4}(?:${STATISTIC})(?: (?:${FILLER}|${STATISTIC})){0,4}$`);
const SUMMARY_OVER = new RegExp(`^(?:${STATISTIC})(?: (?:${FILLER}))? (?:per|by|across|over) `);
const WHOLE_STATISTIC = new RegExp(`^(?:${STATISTIC}|ci95)$`);

/** Such as "Total", "Mean score" or "95% CI". */
export function isSummaryName(name: string): boolean {
  const words = wordsIn(name);
  return SUMMARY.test(words) || SUMMARY_OVER.test(words) || WHOLE_STATISTIC.test(plainName(name));
}

/** A statistic's name that may as well be a person's or a condition's. */
export function maySummarise(name: string): boolean {
  return /^(?:n|m|min|max|minimum|maximum|var|se|sem|mode|range|all|overall|(?:n|num|number)(?: of)? (?:ratings|raters|votes|responses)|valid n)$/.test(
    wordsIn(name),
  );
}
