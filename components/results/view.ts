import type { ChartAxis } from "@/components/charts/axes";
import { seriesLook } from "@/components/charts/palette";
import type { ConditionMeasures, FamilyResult } from "@/lib/analysis/types";
import { labelled } from "@/lib/analysis/wording";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { FamilyFacts, ScaleResults } from "@/lib/results/types";
import { exact } from "./format";

/** What every results view knows of its scale, whether that came from a study or from a file. */
export interface RatedScale {
  /** Starts the names of saved files. */
  id: string;
  name: string;
  /** A file gives at most their names and units. */
  families: readonly (Pick<FamilyFacts, "name" | "unit"> & Partial<FamilyFacts>)[];
}

export interface ScaleView extends RatedScale {
  results: ScaleResults;
  errorEquivalence: readonly EquivalenceTable[];
  conditions: readonly ConditionMeasures[];
}

/** Whether there is anything to set the ratings against. Measures of error say nothing of a judgement such as who won. */
export function hasMeasures({ ratios, prediction, method }: ScaleResults): boolean {
  return !method.scale?.bipolar && (ratios.length > 0 || prediction.some(({ points }) => points.length > 0));
}

export function unitOf({ families }: Pick<RatedScale, "families">, family: string): string {
  return families.find(({ name }) => name === family)?.unit ?? "";
}

export function familyLook({ results }: ScaleView, family: string | null): ReturnType<typeof seriesLook> {
  const index = results.families.findIndex((each) => each.family === family);
  return seriesLook(index < 0 ? results.families.length : index);
}

const MOST_TICKS = 11;

export function ratingAxis({ name, results }: ScaleView): ChartAxis {
  const { scale } = results.method;
  if (!scale) return { label: name };
  const { min, max, labels = [] } = scale;
  const step = (max - min) / (labels.length - 1);
  const ticks = labels.length > 1 && labels.length <= MOST_TICKS ? labels.map((_, at) => min + at * step) : undefined;
  return { label: `${name} (${min} to ${max})`, domain: [min, max], ticks };
}

/** With the scale's words beside its numbers, for an upright axis. */
export function wordedAxis(view: ScaleView): ChartAxis {
  const axis = ratingAxis(view);
  const { ticks } = axis;
  const labels = view.results.method.scale?.labels;
  return ticks && labels
    ? {
        ...axis,
        format: (value) => `${labels[ticks.indexOf(value)] ?? ""}\u00a0${exact(value)}`.replaceAll(" ", "\u00a0"),
      }
    : axis;
}

const AXIS_MARGIN = 0.07;

/** Its domain is stated, so that lines can be drawn to its edges. */
export function levelAxis(
  subject: RatedScale,
  { family, axis, levels }: FamilyResult,
): ChartAxis & { domain: [number, number] } {
  const ticks = levels.map(({ level }) => level);
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const factor = (high / low) ** AXIS_MARGIN;
  const margin = (high - low) * AXIS_MARGIN || 1;
  const log = axis === "log" && high > low;
  return {
    label: labelled(family, unitOf(subject, family)) + (log ? ", logarithmic" : ""),
    log,
    domain: log ? [low / factor, high * factor] : [low - margin, high + margin],
    ticks: ticks.length <= MOST_TICKS ? ticks : undefined,
  };
}
