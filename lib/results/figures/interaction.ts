import type { Inference, MarginalMeans } from "@/lib/analysis/inference/types";
import { groupBy, itemAt } from "@/lib/arrays";
import type { Chart, ChartAxis, PlotPanel, PlotSeries } from "@/lib/figures/chart";
import { nthLineStyle, seriesLook } from "@/lib/figures/palette";
import { MOST_PANELS } from "@/lib/figures/print";
import { allOf } from "../describe-settings";
import { decimals } from "../format";
import type { RatedScale } from "../scale-view";
import { cutNote } from "./axes";

/** Of the step between two levels. Lines are set apart, so that their intervals do not hide each other. */
const DODGE = { each: 0.1, most: 0.4 };
const MARGIN = 0.08;

/** The factor with most levels lies along the axis, the next has the lines, and any others have the panels. */
function rolesOf({ factors, means }: MarginalMeans) {
  const described = factors.map((name, at) => {
    const levels = [...new Set(means.map((mean) => itemAt(mean.levels, at)))];
    return { name, at, levels, isNumeric: levels.every((level) => Number.isFinite(Number(level))) };
  });
  const [along, lines, ...others] = described.toSorted(
    (first, second) => second.levels.length - first.levels.length || Number(second.isNumeric) - Number(first.isNumeric),
  );
  return along && lines && { along, lines, others };
}

function panelsOf(effect: MarginalMeans, y: ChartAxis): PlotPanel[] {
  const roles = rolesOf(effect);
  if (!roles) return [];
  const { along, lines, others } = roles;
  const x: ChartAxis = {
    label: along.name,
    domain: [-0.5, along.levels.length - 0.5],
    ticks: along.levels.map((_, at) => at),
    tickLabels: along.levels,
    named: true,
  };
  const count = lines.levels.length;
  const step = Math.min(DODGE.each, DODGE.most / count);
  const byPanel = groupBy(effect.means, ({ levels }) =>
    others.map(({ name, at }) => `${name}: ${levels[at]}`).join(", "),
  );
  return [...byPanel].map(([heading, means]) => {
    const series = lines.levels.map((level, index): PlotSeries => {
      const points = means
        .filter(({ levels }) => levels[lines.at] === level)
        .map(({ levels, mean, low, high }) => ({
          x: along.levels.indexOf(itemAt(levels, along.at)) + step * (index - (count - 1) / 2),
          y: mean,
          ySpan: [low, high] as const,
          title: `${levels.join(", ")}: ${decimals(mean)} (${decimals(low)} to ${decimals(high)})`,
        }));
      const label = `${lines.name}: ${level}`;
      return { label, ...seriesLook(index), lineStyle: nthLineStyle(index), points, line: points };
    });
    return { heading, x, y, series };
  });
}

/** One for all the panels. */
function domainHolding({ means }: MarginalMeans): [number, number] {
  const ends = means.flatMap(({ low, high }) => [low, high]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return [least - MARGIN * (most - least), most + MARGIN * (most - least)];
}

/** The marginal means of the effect that has most factors. It needs two. */
export function interactionChart(
  { id, name }: Pick<RatedScale, "id" | "name">,
  { marginalMeans = [] }: Partial<Pick<Inference, "marginalMeans">>,
  y: ChartAxis,
): Chart | null {
  const [effect] = marginalMeans.toSorted((first, second) => second.factors.length - first.factors.length);
  if (!effect || effect.factors.length < 2) return null;
  const all = panelsOf(effect, { ...y, domain: y.domain ?? domainHolding(effect) });
  const panels = all.slice(0, MOST_PANELS);
  return {
    name: `${id}-interaction`,
    title: `${name} by ${allOf(effect.factors)}`,
    caption: `Marginal means with 95% intervals. Levels are evenly spaced, whatever their values. Without an interaction, the lines would be parallel.${cutNote(panels.length, all.length, "panels")}`,
    panels,
  };
}
