export const FEEDBACK_STATES = ["good", "ok", "poor", "unanswered"] as const;
export type FeedbackState = (typeof FEEDBACK_STATES)[number];

/** A number is a slider's position, from 0 to 100. */
export type FeedbackLevel = FeedbackState | number;

export interface ContinuousRecord {
  participant: string;
  stimulus: string;
  seconds: number;
  changes: readonly { t: number; level: FeedbackLevel }[];
}

export type StateShares = Record<FeedbackState, number>;

export interface Spell {
  start: number;
  end: number;
  level: FeedbackLevel;
}

const SLIDER_THIRD = 100 / 3;

export function feedbackStateOf(level: FeedbackLevel): FeedbackState {
  if (typeof level !== "number") return level;
  return level < SLIDER_THIRD ? "poor" : level > 2 * SLIDER_THIRD ? "good" : "ok";
}

/** The stretches that fill a clip, which starts unanswered. Of two changes at one time, the later listed holds. */
export function spells({ seconds, changes }: Pick<ContinuousRecord, "seconds" | "changes">): Spell[] {
  const isInOrder = changes.every(({ t }, at) => at === 0 || (changes[at - 1]?.t ?? 0) <= t);
  const found: Spell[] = [];
  let start = 0;
  let level: FeedbackLevel = "unanswered";
  for (const change of isInOrder ? changes : changes.toSorted((first, second) => first.t - second.t)) {
    const end = Math.min(Math.max(change.t, 0), seconds);
    if (end > start) found.push({ start, end, level });
    start = end;
    level = change.level;
  }
  if (seconds > start) found.push({ start, end: seconds, level });
  return found;
}

export function sharesOf(shareOf: (state: FeedbackState) => number): StateShares {
  return { good: shareOf("good"), ok: shareOf("ok"), poor: shareOf("poor"), unanswered: shareOf("unanswered") };
}
