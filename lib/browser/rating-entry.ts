import { firstValueOf } from "@/lib/protocol/scale-values";
import type { Scale } from "@/lib/protocol/scales";
import { withAsciiDigits } from "./digits";

/** The first number that a label shows, if any. The digits of a code such as B3 are none. */
export function numberIn(label: string): number | null {
  const found = /(?<![\p{L}\d])-?\d+(?:[.,]\d+)?/u.exec(withAsciiDigits(label));
  return found ? Number(found[0].replace(",", ".")) : null;
}

/** The number to type for each label: the one that it shows, where that tells the labels apart, or else its stored value. */
export function labelKeys(labels: readonly string[], firstValue = 1): string[] {
  const shown = labels.map(numberIn);
  if (!shown.includes(null) && new Set(shown).size === labels.length) return shown.map(String);
  // Numbers between words, as in Never, 1, 2, 3, Always, count on to the ends.
  const starts = shown.flatMap((number, index) => (number === null ? [] : number - index));
  const [start = 1] = starts;
  const counts = starts.length > 1 && starts.every((other) => other === start);
  return labels.map((_, index) => String(index + (counts ? start : firstValue)));
}

const SLIDER_KEYS = new Map(Array.from({ length: 101 }, (_, value) => [String(value), value]));

/** The stored rating for each number that can be typed. */
function ratingsByKey(scale: Scale): Map<string, number> {
  if (scale.kind === "slider") return SLIDER_KEYS;
  const first = firstValueOf(scale);
  return new Map(labelKeys(scale.labels, first).map((key, index) => [key, index + first]));
}

export function takesLongNumbers(scale: Scale): boolean {
  return [...ratingsByKey(scale).keys()].some(({ length }) => length > 1);
}

/** A rating form as it is being filled in. Questions go by their index. */
export interface RatingEntry {
  ratings: (number | undefined)[];
  /** The question that a typed number answers. Null once none is left. */
  marked: number | null;
  /** The start of a number that may go on, as 1 may become 10. */
  open: string;
  /** The number that was typed last, for as long as Backspace can take it back. */
  closed: { question: number; text: string } | null;
}

export function blankEntry(scales: readonly Scale[]): RatingEntry {
  return { ratings: scales.map(() => undefined), marked: 0, open: "", closed: null };
}

export function withMark(entry: RatingEntry, question: number | null): RatingEntry {
  return entry.marked === question ? entry : { ...entry, marked: question, open: "", closed: null };
}

/** However a question is answered, the mark moves to a blank one, so that no typed number replaces an answer unasked. */
export function withRating(entry: RatingEntry, question: number, rating: number): RatingEntry {
  const ratings = entry.ratings.with(question, rating);
  const blanks = ratings.flatMap((each, index) => (each === undefined ? index : []));
  return { ratings, marked: blanks.find((index) => index > question) ?? blanks[0] ?? null, open: "", closed: null };
}

/** Takes an open number as it stands. A lone minus is no answer. */
export function withNumberClosed(entry: RatingEntry): RatingEntry {
  const { marked: question, open: text, ratings } = entry;
  const rating = question === null ? undefined : ratings[question];
  if (question === null || text === "" || rating === undefined) return { ...entry, open: "" };
  return { ...withRating(entry, question, rating), closed: { question, text } };
}

/** A character that cannot go on from an open number starts the next question's. One that fits nowhere is ignored. */
export function withCharacter(scales: readonly Scale[], entry: RatingEntry, character: string): RatingEntry {
  const { marked, open } = entry;
  const scale = marked === null ? undefined : scales[marked];
  if (marked === null || !scale) return entry;
  const byKey = ratingsByKey(scale);
  const text = open + character;
  const fitting = [...byKey.keys()].filter((key) => key.startsWith(text));
  if (fitting.length === 0) return byKey.has(open) ? withCharacter(scales, withNumberClosed(entry), character) : entry;
  const typed = { ...entry, ratings: entry.ratings.with(marked, byKey.get(text)), open: text };
  return fitting.every((key) => key === text) ? withNumberClosed(typed) : typed;
}

export function withoutLastCharacter(scales: readonly Scale[], entry: RatingEntry): RatingEntry {
  const { marked, open, closed } = entry;
  const last = marked !== null && open !== "" ? { question: marked, text: open } : closed;
  const scale = last && scales[last.question];
  if (!last || !scale) return entry;
  const text = last.text.slice(0, -1);
  const ratings = entry.ratings.with(last.question, ratingsByKey(scale).get(text));
  return { ratings, marked: last.question, open: text, closed: last === closed ? null : closed };
}
