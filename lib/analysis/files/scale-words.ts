import { type Grid, quoted } from "@/lib/tables/read-grid";
import { type RatingScale, SEVEN_POINT_SCALE } from "../scale";
import { plainName } from "./names";

const KNOWN_SCALES: RatingScale[] = [
  SEVEN_POINT_SCALE,
  { min: 1, max: 5, labels: ["Bad", "Poor", "Fair", "Good", "Excellent"] },
  {
    min: 1,
    max: 5,
    labels: ["Very annoying", "Annoying", "Slightly annoying", "Perceptible but not annoying", "Imperceptible"],
  },
];

export interface Place {
  line: number;
  column: number;
}

const plainWord = (word: string) => plainName(word).replace(/^ok$/, "okay");

/** An answer as it stands, and without a gloss such as that in "Good - mostly natural". */
const spellingsOf = (answer: string) => [answer, answer.split(/\s[-–—]\s|: /, 1)[0] ?? ""].map(plainWord);

export function wordValue({ min, max, labels = [] }: RatingScale, word: string): number {
  const words = labels.map(plainWord);
  const index =
    spellingsOf(word)
      .map((spelling) => words.indexOf(spelling))
      .find((place) => place >= 0) ?? -1;
  return index < 0 ? Number.NaN : min + ((max - min) * index) / (labels.length - 1);
}

const KNOWN_WORDS = new Set(KNOWN_SCALES.flatMap(({ labels = [] }) => labels.map(plainWord)));

/** Whether it is one of the stated scale's words, or else one of a known scale's. */
export function isScaleWord(word: string, stated: RatingScale | undefined): boolean {
  return stated?.labels
    ? !Number.isNaN(wordValue(stated, word))
    : spellingsOf(word).some((each) => KNOWN_WORDS.has(each));
}

/** The one scale that has all of a file's words, given where each first appears. */
export function scaleOfWords(
  grid: Grid,
  words: ReadonlyMap<string, Place>,
  stated?: RatingScale,
  otherFix = "",
): RatingScale {
  let scales = stated?.labels
    ? [stated]
    : KNOWN_SCALES.filter(({ min, max }) => !stated || (min === stated.min && max === stated.max));
  for (const [word, { line, column }] of words) {
    scales = scales.filter((scale) => !Number.isNaN(wordValue(scale, word)));
    if (scales.length === 0) {
      const fix = `correct it, or list the scale's words (--labels)${otherFix}`;
      throw grid.error(`${quoted(word)} is neither a number nor one of the scale's words: ${fix}`, line, column);
    }
  }
  const [scale, other] = scales;
  if (scale && !other) return scale;
  const listed = [...words.keys()].map(quoted).join(", ");
  throw grid.error(`${listed} could be words of a five-point or a seven-point scale: say which (--range 1..5 or 1..7)`);
}
