import type { Bandwidth, BandwidthPoint } from "@/lib/analysis/measures/bandwidth";
import { groupBy } from "@/lib/arrays";
import type { Chart, PlotSeries } from "@/lib/figures/chart";
import { MUTED } from "@/lib/figures/palette";
import { figures, scoreSpan, scoreText } from "../format";
import type { ScaleView } from "../scale-view";
import { familyLook, wordedAxis } from "./axes";

// Rates this far apart are easier to read on a logarithmic axis.
const WIDE_RATIO = 8;

function seriesOf(view: ScaleView, points: readonly BandwidthPoint[]): PlotSeries[] {
  const groups = groupBy(points, ({ family }) => family);
  return [...view.results.families.map(({ family }) => family), null].flatMap((family) => {
    const own = groups.get(family);
    if (!own) return [];
    const placed = own.map((point) => ({
      x: point.packetsPerSecond,
      y: point.mos,
      ySpan: scoreSpan(point),
      title: `${point.stimulus}: ${scoreText(point)} at ${figures(point.packetsPerSecond)} packets/s`,
    }));
    if (family === null) return { label: "In no family", colour: MUTED, hollow: true, points: placed };
    return { label: family, ...familyLook(view, family), points: placed, line: placed, thin: true };
  });
}

export function bandwidthChart(view: ScaleView, { points, targetRating }: Bandwidth): Chart | null {
  if (points.length === 0) return null;
  const rates = points.map(({ packetsPerSecond }) => packetsPerSecond);
  const log = Math.min(...rates) > 0 && Math.max(...rates) / Math.min(...rates) > WIDE_RATIO;
  const panel = {
    x: { label: `Packets a second${log ? ", logarithmic" : ""}`, log },
    y: wordedAxis(view.name, view.results.method.scale),
    series: seriesOf(view, points),
    rules: targetRating === null ? [] : [{ y: targetRating, label: "Target" }],
    height: 360,
  };
  return {
    name: `${view.id}-bandwidth`,
    title: `${view.name} against packets a second`,
    caption:
      "Mean ratings with 95% intervals. Higher and further left is better. Rates are those of the clips that were shown.",
    panels: [panel],
  };
}
