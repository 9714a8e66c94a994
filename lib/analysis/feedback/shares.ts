import { mean } from "@/lib/maths/summary";
import { type ChangeColumns, levelCode } from "./change-columns";
import { FEEDBACK_STATES, type FeedbackState, feedbackStateOf, type StateShares, sharesOf } from "./continuous";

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

/** `slider` is its time-weighted mean, or NaN if none was used. */
export type ParticipantShares = StateShares & { slider: number };

const UNANSWERED = levelCode("unanswered");

/** Of one participant's showings of one condition, each by its number in `changes`. They must all last some time. */
export function participantShares(
  { starts, times, levels }: ChangeColumns,
  showings: readonly { number: number; seconds: number }[],
): ParticipantShares {
  const totals = FEEDBACK_STATES.map(() => 0);
  let sliding = 0;
  let slider = 0;
  for (const { number, seconds } of showings) {
    const last = starts[number + 1] ?? 0;
    let start = 0;
    let level = UNANSWERED;
    for (let at = starts[number] ?? 0; at <= last; at++) {
      const end = at === last ? seconds : Math.min(Math.max(times[at] ?? 0, 0), seconds);
      const share = (end - start) / seconds;
      const state = -1 - (level < 0 ? level : levelCode(feedbackStateOf(level)));
      totals[state] = (totals[state] ?? 0) + share;
      if (level >= 0) {
        sliding += share;
        slider += share * level;
      }
      start = end;
      if (at < last) level = levels[at] ?? UNANSWERED;
    }
  }
  const [good = 0, ok = 0, poor = 0, unanswered = 0] = totals;
  const { length } = showings;
  return {
    good: good / length,
    ok: ok / length,
    poor: poor / length,
    unanswered: unanswered / length,
    slider: slider / sliding,
  };
}

/** Each participant counts once. A slider counts by thirds. */
export function pooledShares(stimulus: string, people: readonly ParticipantShares[]): ContinuousShares {
  const answered = ({ good, ok, poor }: StateShares) => good + ok + poor;
  const answering = people.filter((shares) => answered(shares) > 0);
  const ofAnswered = (state: FeedbackState) => mean(answering.map((shares) => shares[state] / answered(shares)));
  const sliders = people.map(({ slider }) => slider).filter((slider) => !Number.isNaN(slider));
  return {
    stimulus,
    n: people.length,
    shares: sharesOf((state) => mean(people.map((shares) => shares[state]))),
    answered:
      answering.length > 0
        ? { n: answering.length, good: ofAnswered("good"), ok: ofAnswered("ok"), poor: ofAnswered("poor") }
        : null,
    sliderMean: sliders.length > 0 ? mean(sliders) : null,
  };
}
