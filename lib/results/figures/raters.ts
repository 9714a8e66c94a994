import type { Chart } from "@/lib/figures/chart";
import { seriesLook } from "@/lib/figures/palette";
import { scoreSpan, scoreText } from "../format";
import type { ScaleView } from "../scale-view";

const MOST_RATERS_DRAWN = 600;

/** `isSample` where `view` holds only a page of the raters. */
export function ratersChart(view: ScaleView, flagged: ReadonlySet<string>, isSample: boolean): Chart | null {
  const known = Object.entries(view.results.participants).flatMap(([title, { bias: x, inconsistency: y }]) =>
    x === null || y === null ? [] : { x, y, title },
  );
  if (known.length === 0) return null;
  const every = Math.ceil(known.length / MOST_RATERS_DRAWN);
  const drawn = known.filter((_, at) => at % every === 0);
  const series = [false, true].map((isFlagged) => ({
    label: isFlagged ? "Flagged" : "Not flagged",
    ...seriesLook(Number(isFlagged)),
    hollow: !isFlagged,
    points: drawn.filter(({ title }) => flagged.has(title) === isFlagged),
  }));
  const panel = {
    x: { label: "Bias (points)" },
    y: { label: "Inconsistency (points)" },
    series: series.filter(({ points }) => points.length > 0),
    rules: [{ x: 0 }, { y: 0 }],
  };
  return {
    name: `${view.id}-raters`,
    title: `Bias and inconsistency on ${view.name}`,
    caption: `Bias is how much higher than the panel a person rates. Inconsistency is the scatter that is left.${every > 1 ? ` One in ${every} is drawn.` : ""}${isSample ? ` A sample of ${drawn.length} raters is drawn.` : ""}`,
    panels: [panel],
  };
}

export function fatigueChart(view: ScaleView): Chart | null {
  const { positions, drift } = view.results.fatigue;
  if (positions.length === 0) return null;
  const points = positions.map(({ trial, mean, ci95 }) => ({
    x: trial,
    y: mean,
    ySpan: scoreSpan({ mos: mean, ci95 }),
  }));
  const trend = drift
    ? ` Ratings drift by ${scoreText({ mos: 10 * drift.perTrial, ci95: drift.ci95 && 10 * drift.ci95 })} points in ten trials.`
    : "";
  const panel = {
    x: { label: "Position in the session (trial)" },
    y: { label: "Residual (points)" },
    series: [{ ...seriesLook(0), points }],
    rules: [{ y: 0 }],
  };
  return {
    name: `${view.id}-fatigue`,
    title: `Fatigue on ${view.name}`,
    caption: `What is left of a rating after its condition's mean and its rater's bias, with 95% intervals.${trend}`,
    panels: [panel],
  };
}
