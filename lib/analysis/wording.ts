import type { IntervalMethod } from "@/lib/maths/bend";
import type { NoAnswer } from "@/lib/maths/curve";
import type { RatingScale } from "./scale";

const MOST_NAMES_LISTED = 5;

export const NO_ANSWER_WORDS: Record<NoAnswer, string> = {
  "below-range": "below the tested range",
  "above-range": "above the tested range",
  "flat-curve": "the curve is flat",
};

/** What the level at which a curve crosses its scale's middle is called, and what it means if there is none. */
export interface ThresholdWords {
  title: string;
  above: string;
  below: string;
}

export const THRESHOLD_WORDS = {
  quality: {
    title: "Acceptability thresholds",
    above: "acceptable at every level tested",
    below: "acceptable at no level tested",
  },
  bipolar: {
    title: "Levels rated at the scale's middle",
    above: "at or above the middle at every level tested",
    below: "below the middle at every level tested",
  },
  detection: {
    title: "Levels detected 75% of the time",
    above: "detected at every level tested",
    below: "detected at no level tested",
  },
} satisfies Record<string, ThresholdWords>;

export function thresholdWords(scale: Pick<RatingScale, "bipolar"> | null | undefined): ThresholdWords {
  return scale?.bipolar ? THRESHOLD_WORDS.bipolar : THRESHOLD_WORDS.quality;
}

/** "a, b, c, d, e and 3 more". */
export function listSome(items: readonly (string | number)[], most = MOST_NAMES_LISTED): string {
  const listed = items.slice(0, most).join(", ");
  return items.length > most ? `${listed} and ${items.length - most} more` : listed;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function labelled(label: string, unit: string): string {
  return unit ? `${label} (${unit})` : label;
}

/** Each ends a sentence that begins "The intervals". */
export const INTERVAL_WORDS: Record<IntervalMethod, string> = {
  curved: "allow for a bend between two tested levels",
  straight: "take the straight line between two tested levels as exact",
};

export function intervalsNote(intervals: IntervalMethod): string {
  return `The intervals for levels ${INTERVAL_WORDS[intervals]} (the “${intervals}” method).`;
}

/** A sentence for each family that needs more levels. */
export function levelsToAddNotes(families: readonly { family: string; levelsToAdd: readonly number[] }[]): string[] {
  return families.flatMap(({ family, levelsToAdd }) => {
    if (levelsToAdd.length === 0) return [];
    const levels = `${levelsToAdd.length === 1 ? "level" : "levels"} ${new Intl.ListFormat("en-GB").format(levelsToAdd.map(String))}`;
    return `${family}: some levels are too far apart to say how the curve runs between them. To find out, add the ${levels}.`;
  });
}
