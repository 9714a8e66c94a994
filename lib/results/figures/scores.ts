import type { PairScore } from "@/lib/analysis/choices/bradley-terry";
import { groupBy } from "@/lib/arrays";
import { type Chart, rowsAxis } from "@/lib/figures/chart";
import { MUTED, seriesLook } from "@/lib/figures/palette";
import { scoreSpan, scoreText, spanOf } from "../format";
import type { CurveView, RatedScale, ScaleView } from "../scale-view";
import type { Cohort } from "../tables";
import { cutNote, familyLook, MOST_ROWS_DRAWN, ratingAxis } from "./axes";

export function scoresChart(view: CurveView): Chart | null {
  const all = Object.entries(view.results.stimuli);
  const drawn = all.slice(0, MOST_ROWS_DRAWN).map(([stimulus, result], row) => ({ stimulus, row, ...result }));
  if (drawn.length === 0) return null;
  const series = [...groupBy(drawn, ({ family }) => family)].map(([family, own]) => ({
    ...(family === null ? { colour: MUTED, hollow: true } : familyLook(view, family)),
    points: own.map((each) => ({
      x: each.mos,
      y: -each.row,
      xSpan: scoreSpan(each),
      title: `${each.stimulus}: ${scoreText(each)}`,
    })),
  }));
  const y = rowsAxis(drawn.map(({ stimulus }) => stimulus));
  return {
    name: `${view.id}-scores`,
    title: `${view.name} in each condition`,
    caption: `Means of participants' means, with 95% intervals.${cutNote(drawn.length, all.length, "conditions")}`,
    panels: [{ x: ratingAxis(view.name, view.results.method.scale), y, series }],
  };
}

export function pairScoresChart(subject: RatedScale, scores: readonly PairScore[]): Chart | null {
  const drawn = scores.slice(0, MOST_ROWS_DRAWN);
  const points = drawn.flatMap((row, at) => (row.score === null ? [] : { x: row.score, y: -at, xSpan: spanOf(row) }));
  if (points.length === 0) return null;
  const y = rowsAxis(drawn.map(({ stimulus, set }) => (set ? `Set ${set}: ${stimulus}` : stimulus)));
  return {
    name: `${subject.id}-pair-scores`,
    title: `${subject.name}: the most preferred first${scores[0]?.set ? " in each set" : ""}`,
    caption: `Bradley-Terry scores with 95% intervals. A lead of 1.1 is being preferred three times in four.${cutNote(drawn.length, scores.length, "conditions")}`,
    panels: [{ x: { label: "Score (log odds)" }, y, series: [{ ...seriesLook(0), points }], rules: [{ x: 0 }] }],
  };
}

const MOST_ROWS_OF_GROUPS = 40;
/** Of a row's height. */
const SPREAD = 0.6;

export function groupsChart(view: ScaleView, cohorts: readonly Cohort[]): Chart | null {
  if (cohorts.length === 0) return null;
  const all = Object.keys(view.results.stimuli);
  const names = all.slice(0, MOST_ROWS_OF_GROUPS);
  const series = cohorts.map(({ label, scale }, at) => ({
    label,
    ...seriesLook(at),
    points: Object.entries(scale?.stimuli ?? {}).flatMap(([stimulus, score]) => {
      const y = -names.indexOf(stimulus) - SPREAD * ((at + 0.5) / cohorts.length - 0.5);
      return names.includes(stimulus)
        ? { x: score.mos, y, xSpan: scoreSpan(score), title: `${label}: ${scoreText(score)}` }
        : [];
    }),
  }));
  const x = ratingAxis(view.name, view.results.method.scale);
  return {
    name: `${view.id}-groups`,
    title: `${view.name} in each group`,
    caption: `Means with 95% intervals.${cutNote(names.length, all.length, "conditions")}`,
    panels: [{ x, y: rowsAxis(names), series, perRow: cohorts.length }],
  };
}
