import type { RatingScale } from "@/lib/analysis/scale";
import type { FamilyResult } from "@/lib/analysis/types";
import { labelled } from "@/lib/analysis/wording";
import type { ChartAxis } from "@/lib/figures/chart";
import { seriesLook } from "@/lib/figures/palette";
import { exact } from "../format";
import { type CurveView, type RatedScale, unitOf } from "../scale-view";

const MOST_TICKS = 11;
const AXIS_MARGIN = 0.07;

/** More would not fit on a page. */
export const MOST_ROWS_DRAWN = 70;

/** Ends a caption. */
export function cutNote(drawn: number, all: number, things: string): string {
  return all > drawn ? ` Only the first ${drawn} of ${all} ${things} are drawn.` : "";
}

export function familyLook({ results }: CurveView, family: string | null): ReturnType<typeof seriesLook> {
  const index = results.families.findIndex((each) => each.family === family);
  return seriesLook(index < 0 ? results.families.length : index);
}

export function shareAxis(label: string): ChartAxis {
  return { label, domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], percent: true };
}

export function ratingAxis(name: string, scale: RatingScale | null): ChartAxis {
  if (!scale) return { label: name };
  const { min, max, labels = [] } = scale;
  const step = (max - min) / (labels.length - 1);
  const ticks = labels.length > 1 && labels.length <= MOST_TICKS ? labels.map((_, at) => min + at * step) : undefined;
  return { label: `${name} (${min} to ${max})`, domain: [min, max], ticks };
}

/** With the scale's words beside its numbers, for an upright axis. */
export function wordedAxis(name: string, scale: RatingScale | null): ChartAxis {
  const axis = ratingAxis(name, scale);
  return { ...axis, tickLabels: axis.ticks?.map((tick, at) => `${scale?.labels?.[at] ?? ""} ${exact(tick)}`) };
}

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
