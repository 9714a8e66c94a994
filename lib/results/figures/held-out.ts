import { groupBy } from "@/lib/arrays";
import type { Chart, PlotPanel, PlotSeries } from "@/lib/figures/chart";
import { MUTED } from "@/lib/figures/palette";
import type { ByPredictor } from "@/lib/replication/rating/fit";
import { decimals, scoreSpan } from "../format";
import type { RatingModelFile } from "../rating-model";
import type { ScaleView } from "../scale-view";
import { familyLook, ratingAxis } from "./axes";

export function heldOutChart(view: ScaleView, { conditions, heldOut, scale }: RatingModelFile): Chart {
  const way = heldOut.families ? "withoutFamily" : "withoutCondition";
  const axis = ratingAxis(view.name, view.results.method.scale);
  const line = [scale.min, scale.max].map((x) => ({ x, y: x }));
  const panel = (by: keyof ByPredictor, label: string): PlotPanel => {
    const series = [...groupBy(conditions, ({ family }) => family)].flatMap(([family, members]): PlotSeries[] => {
      const points = members.flatMap(({ stimulus, rating, ci95, [way]: predicted }) => {
        if (!predicted) return [];
        const title = `${stimulus}: rated ${decimals(rating)}, predicted ${decimals(predicted[by])}`;
        return { x: predicted[by], y: rating, ySpan: scoreSpan({ mos: rating, ci95 }), title };
      });
      return points.length > 0 ? [{ label: family ?? "In no family", ...familyLook(view, family), points }] : [];
    });
    return {
      x: { ...axis, label },
      y: axis,
      series: [{ colour: MUTED, lineStyle: "dashed", thin: true, line }, ...series],
    };
  };
  return {
    name: `${view.id}-held-out`,
    title: `${view.name}, as rated and as predicted`,
    caption: `Each ${heldOut.families ? "family" : "condition"} is predicted by a fit to all the others. On the dashed line, the prediction is right. Bars are the ratings' 95% intervals.`,
    panels: [panel("model", "Predicted by the model"), panel("meanErrorAlone", "Predicted by mean error alone")],
  };
}
