import { nearestLabel, type RatingScale, scaleMiddle } from "@/lib/analysis/scale";
import { NO_ANSWER_WORDS } from "@/lib/analysis/wording";
import type { Interval } from "@/lib/maths/bootstrap";
import type { NoAnswer } from "@/lib/maths/curve";
import type { Score } from "@/lib/maths/summary";
import { meanShare } from "@/lib/maths/summary";

export const NOTHING = "–";

type Format = (value: number) => string;

function formatter(options: Intl.NumberFormatOptions): (value: number | null | undefined) => string {
  const { format } = new Intl.NumberFormat("en-GB", { signDisplay: "negative", ...options });
  return (value) => (typeof value === "number" ? format(value).replace("-", "−") : NOTHING);
}

/** Three figures, or all the whole ones. */
export const figures = formatter({
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});
export const decimals = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const percent = formatter({ style: "percent" });
export const finePercent = formatter({ style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** For a level that was set, and not estimated. */
export const exact = formatter({ maximumSignificantDigits: 10 });

export function probability(value: number | null): string {
  return value === null ? NOTHING : value < 0.001 ? "< 0.001" : value.toFixed(3);
}

export function withUnit(text: string, unit: string): string {
  return unit ? `${text}\u00a0${unit}` : text;
}

export function intervalText({ low, high, interval }: Interval, format: Format = figures): string {
  if (interval === "none") return NOTHING;
  if (low === null && high === null) return "open at both ends";
  return `${low === null ? "open" : format(low)} to ${high === null ? "open" : format(high)}`;
}

export function spanOf({ low, high, interval }: Interval): [number | null, number | null] | undefined {
  return interval === "none" ? undefined : [low, high];
}

export function scoreSpan({ mos, ci95 }: Pick<Score, "mos" | "ci95">): [number, number] | undefined {
  return ci95 === null ? undefined : [mos - ci95, mos + ci95];
}

/** Wilson's interval of a share of `n` participants, which keeps a width at 0 and at 1. */
export function shareSpan(share: number, n: number): [number, number] | undefined {
  const { low, high } = meanShare(new Float64Array(n).fill(share));
  return low === null || high === null ? undefined : [low, high];
}

export function scoreText(score: Pick<Score, "mos" | "ci95"> | null | undefined, format: Format = decimals): string {
  if (!score) return NOTHING;
  return score.ci95 === null ? format(score.mos) : `${format(score.mos)} ± ${format(score.ci95)}`;
}

export function shareText(
  value: { share: number; low: number | null; high: number | null } | null | undefined,
): string {
  if (!value) return NOTHING;
  return value.low === null
    ? percent(value.share)
    : `${percent(value.share)} (${percent(value.low)} to ${percent(value.high)})`;
}

/** A level that was read off a curve, or why none could be. */
export function levelText(level: number | null, reason: NoAnswer | null): string {
  return reason ? NO_ANSWER_WORDS[reason] : figures(level);
}

export function estimateText(level: number | null, estimate: Interval & { reason: NoAnswer | null }): string {
  const text = levelText(level, estimate.reason);
  return level === null || estimate.interval === "none" ? text : `${text} (${intervalText(estimate)})`;
}

/** A scale with an even number of labels has none at its middle. */
export function middleName(scale: RatingScale): string {
  const middle = scaleMiddle(scale);
  const hasLabel = (scale.labels?.length ?? 0) % 2 === 1;
  return hasLabel ? `“${nearestLabel(scale, middle)}”` : `the scale's middle (${middle})`;
}
