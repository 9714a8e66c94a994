import { mean } from "@/lib/maths/summary";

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

export interface ContinuousShares {
  stimulus: string;
  /** Participants. */
  n: number;
  /** Fractions of the clip's whole time. */
  shares: StateShares;
  /** Fractions of the answered time, over those who answered at all. */
  answered: { n: number; good: number; ok: number; poor: number } | null;
  /** The slider's time-weighted mean. */
  sliderMean: number | null;
}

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

type Showing = Pick<ContinuousRecord, "seconds" | "changes">;

function eachSpell(
  { seconds, changes }: Showing,
  visit: (start: number, end: number, level: FeedbackLevel) => void,
): void {
  const isInOrder = changes.every(({ t }, at) => at === 0 || (changes[at - 1]?.t ?? 0) <= t);
  let start = 0;
  let level: FeedbackLevel = "unanswered";
  for (const change of isInOrder ? changes : changes.toSorted((first, second) => first.t - second.t)) {
    const end = Math.min(Math.max(change.t, 0), seconds);
    if (end > start) visit(start, end, level);
    start = end;
    level = change.level;
  }
  if (seconds > start) visit(start, seconds, level);
}

/** The stretches that fill a clip, which starts unanswered. Of two changes at one time, the later listed holds. */
export function spells(showing: Showing): Spell[] {
  const found: Spell[] = [];
  eachSpell(showing, (start, end, level) => found.push({ start, end, level }));
  return found;
}

/** Sorted first, so that rounding does not depend on the order of the records. */
function orderlessMean(values: readonly number[]): number {
  // Two add up alike in either order, and most people see a condition once or twice.
  return mean(values.length > 2 ? new Float64Array(values).sort() : values);
}

export function sharesOf(shareOf: (state: FeedbackState) => number): StateShares {
  return { good: shareOf("good"), ok: shareOf("ok"), poor: shareOf("poor"), unanswered: shareOf("unanswered") };
}

/** Shares of one showing's time: in each state, with a slider in use, and that last weighted by its position. */
function showingShares(record: ContinuousRecord): StateShares & { sliding: number; slider: number } {
  const time = { good: 0, ok: 0, poor: 0, unanswered: 0, sliding: 0, slider: 0 };
  eachSpell(record, (start, end, level) => {
    const state = feedbackStateOf(level);
    const length = end - start;
    if (state === "good") time.good += length;
    else if (state === "ok") time.ok += length;
    else if (state === "poor") time.poor += length;
    else time.unanswered += length;
    if (typeof level !== "number") return;
    time.sliding += length;
    time.slider += length * level;
  });
  const { seconds } = record;
  return {
    good: time.good / seconds,
    ok: time.ok / seconds,
    poor: time.poor / seconds,
    unanswered: time.unanswered / seconds,
    sliding: time.sliding / seconds,
    slider: time.slider / seconds,
  };
}

export interface ParticipantShares {
  shares: StateShares;
  answered: number;
  slider: number | null;
}

/** Of one participant's showings of one condition, which must all last some time. */
export function participantShares(records: readonly ContinuousRecord[]): ParticipantShares {
  const showings = records.map(showingShares);
  const shares = {
    good: orderlessMean(showings.map(({ good }) => good)),
    ok: orderlessMean(showings.map(({ ok }) => ok)),
    poor: orderlessMean(showings.map(({ poor }) => poor)),
    unanswered: orderlessMean(showings.map(({ unanswered }) => unanswered)),
  };
  const sliding = orderlessMean(showings.map((showing) => showing.sliding));
  return {
    shares,
    answered: shares.good + shares.ok + shares.poor,
    slider: sliding > 0 ? orderlessMean(showings.map(({ slider }) => slider)) / sliding : null,
  };
}

/** Each participant counts once. A slider counts by thirds. */
export function pooledShares(stimulus: string, people: readonly ParticipantShares[]): ContinuousShares {
  const answering = people.filter(({ answered }) => answered > 0);
  const ofAnswered = (state: FeedbackState) =>
    orderlessMean(answering.map(({ shares, answered }) => shares[state] / answered));
  const sliders = people.map(({ slider }) => slider).filter((slider) => slider !== null);
  return {
    stimulus,
    n: people.length,
    shares: sharesOf((state) => orderlessMean(people.map(({ shares }) => shares[state]))),
    answered:
      answering.length > 0
        ? { n: answering.length, good: ofAnswered("good"), ok: ofAnswered("ok"), poor: ofAnswered("poor") }
        : null,
    sliderMean: sliders.length > 0 ? orderlessMean(sliders) : null,
  };
}
