import { groupBy } from "@/lib/arrays";
import { mean, sum, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import { type ContinuousRecord, feedbackStateOf, type StateShares, sharesOf, spells } from "./continuous";

export interface TimelinePoint {
  /** Clip time, in seconds. */
  t: number;
  /** Of participants, at `t` plus the lag. */
  shares: StateShares;
  /** Poor, among those who had answered. */
  poorOfAnswered: number | null;
}

const DEFAULT_STEP_SECONDS = 0.1;
const LONGEST_LAG_SECONDS = 3;

/**
 * Feedback through the showings of one clip, each participant counting once. Feedback is moved earlier by the
 * reaction lag, to line up with what caused it, so the last `lagSeconds` of the clip have no point.
 */
export function feedbackOverTime(
  records: readonly ContinuousRecord[],
  { lagSeconds = 0, stepSeconds = DEFAULT_STEP_SECONDS }: { lagSeconds?: number; stepSeconds?: number } = {},
): TimelinePoint[] {
  const stepAt = (seconds: number) => Math.max(0, Math.ceil((seconds - lagSeconds) / stepSeconds - TOLERANCE));
  const steps = records.reduce((most, { seconds }) => Math.max(most, stepAt(seconds)), 0);
  const totals = Array.from({ length: steps }, () => sharesOf(() => 0));
  for (const own of groupBy(records, ({ participant }) => participant).values()) {
    for (const { start, end, level } of own.flatMap(spells)) {
      const state = feedbackStateOf(level);
      for (const total of totals.slice(stepAt(start), stepAt(end))) total[state] += 1 / own.length;
    }
  }
  return totals.map((total, step) => {
    const answered = total.good + total.ok + total.poor;
    return {
      t: Number((step * stepSeconds).toFixed(9)),
      shares: sharesOf((state) => total[state] / (answered + total.unanswered) || 0),
      poorOfAnswered: answered > 0 ? total.poor / answered : null,
    };
  });
}

function correlation(first: readonly number[], second: readonly number[]): number | null {
  const spread = Math.sqrt(sumOfSquares(first) * sumOfSquares(second));
  const centre = mean(first);
  return spread > TOLERANCE ? sum(first.map((value, at) => (value - centre) * (second[at] ?? 0))) / spread : null;
}

/** The lag, up to 3 s, at which the share of Poor follows the clip's error best. Null if it never rises with it. */
export function bestLag(
  records: readonly ContinuousRecord[],
  errors: ArrayLike<number>,
  errorStepSeconds: number,
): { lagSeconds: number; correlation: number } | null {
  const points = feedbackOverTime(records);
  let best: { lagSeconds: number; correlation: number } | null = null;
  for (const { t: lagSeconds } of points.filter(
    ({ t }) => t <= LONGEST_LAG_SECONDS && 2 * t < (points.at(-1)?.t ?? 0),
  )) {
    const pairs = points.flatMap(({ t, poorOfAnswered: poor }) => {
      const error = t < lagSeconds ? undefined : errors[Math.round((t - lagSeconds) / errorStepSeconds)];
      return poor === null || error === undefined ? [] : [{ poor, error }];
    });
    const fit = correlation(
      pairs.map(({ poor }) => poor),
      pairs.map(({ error }) => error),
    );
    if (fit !== null && fit > (best?.correlation ?? 0)) best = { lagSeconds, correlation: fit };
  }
  return best;
}
