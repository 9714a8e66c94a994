import type { Prediction } from "@/lib/analysis/measures/prediction";
import { labelled } from "@/lib/analysis/wording";
import type { Chart, PlotSeries } from "@/lib/figures/chart";
import { MUTED, seriesLook } from "@/lib/figures/palette";
import { MEASURES } from "@/lib/replication/measures/measures";
import { decimals, figures, scoreSpan } from "../format";
import type { ScaleView } from "../scale-view";
import { wordedAxis } from "./axes";

export function measureName({ measure }: Prediction): string {
  const declared = MEASURES.find(({ key }) => key === measure);
  return declared ? labelled(declared.label, declared.unit) : measure;
}

export function predictionChart(view: ScaleView, shown: Prediction): Chart {
  const { stimuli, method } = view.results;
  const { points } = shown;
  const rated = points.map(({ stimulus, value, rating }) => ({
    x: value,
    y: rating,
    ySpan: scoreSpan({ mos: rating, ci95: stimuli[stimulus]?.ci95 ?? null }),
    title: `${stimulus}: ${decimals(rating)} at ${figures(value)}`,
  }));
  const predicted = points.map(({ stimulus, value, predicted: y }) => ({
    x: value,
    y,
    title: `${stimulus}: ${decimals(y)} predicted`,
  }));
  const series: PlotSeries[] = [
    { label: "Rated, with 95% interval", ...seriesLook(0), points: rated },
    { label: "Predicted from the others", colour: MUTED, marker: "diamond", hollow: true, points: predicted },
  ];
  return {
    name: `${view.id}-prediction`,
    title: `${view.name} against a measure`,
    panels: [{ x: { label: measureName(shown) }, y: wordedAxis(view.name, method.scale), series }],
  };
}
