import type { ReactNode } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { seriesLook } from "@/components/charts/palette";
import { matchedLevels } from "@/lib/analysis/adaptive/tracks";
import type { FamilyResult } from "@/lib/analysis/types";
import { labelled, THRESHOLD_WORDS, type ThresholdWords, thresholdWords } from "@/lib/analysis/wording";
import { type Cohort, comparisonTables } from "@/lib/results/tables";
import { rowsOf } from "./forest";
import {
  decimals,
  estimateText,
  exact,
  intervalText,
  NOTHING,
  scoreSpan,
  scoreText,
  shareText,
  withUnit,
} from "./format";
import { numeric, SavedTable, text } from "./parts";
import { type RatedScale, ratingAxis, type ScaleView, unitOf } from "./view";

type Entries = (cohort: Cohort, subject: RatedScale) => [row: string, value: string][];

function thresholds(
  families: readonly FamilyResult[] = [],
  subject: RatedScale,
  words: ThresholdWords,
): [string, string][] {
  return families.map(({ family, threshold }) => [
    labelled(family, unitOf(subject, family)),
    threshold ? (threshold.side ? words[threshold.side] : estimateText(threshold.level, threshold)) : NOTHING,
  ]);
}

/** By the name of the table that is saved. */
const TABLES: Record<string, { heading: string; entries: Entries }> = {
  equivalence: {
    heading: "Equivalent level (95% interval)",
    entries: ({ scale, choices }, subject) =>
      (scale?.equivalence ?? matchedLevels(choices?.adaptive?.panels ?? [])).flatMap(({ from, to, rows }) =>
        rows.map((row): [string, string] => [
          `${from} ${withUnit(exact(row.level), unitOf(subject, from))} as ${labelled(to, unitOf(subject, to))}`,
          estimateText(row.equivalent, row),
        ]),
      ),
  },
  thresholds: {
    heading: "Threshold (95% interval)",
    entries: ({ scale }, subject) => thresholds(scale?.families, subject, thresholdWords(scale?.method.scale)),
  },
  scores: {
    heading: "Mean ± 95% interval",
    entries: ({ scale }) =>
      Object.entries(scale?.stimuli ?? {}).map(([stimulus, score]) => [
        stimulus,
        `${scoreText(score)} (n\u00a0=\u00a0${score.n})`,
      ]),
  },
  "pair-scores": {
    heading: "Log odds (95% interval)",
    entries: ({ choices }) =>
      (choices?.scores ?? []).map((row) => [
        row.stimulus,
        decimals(row.score) + (row.interval === "none" ? "" : ` (${intervalText(row, decimals)})`),
      ]),
  },
  detection: {
    heading: "Level (95% interval)",
    entries: ({ choices }, subject) => thresholds(choices?.detection, subject, THRESHOLD_WORDS.detection),
  },
  detected: {
    heading: "Right answers (95% interval)",
    entries: ({ choices }) => (choices?.detected ?? []).map((row) => [row.stimulus, shareText(row)]),
  },
};

interface CohortsProps {
  subject: RatedScale;
  prefix: "rules" | "groups";
  cohorts: readonly Cohort[];
}

/** The main results, with a column for each cohort. */
export function CohortTables({ subject, prefix, cohorts }: CohortsProps): ReactNode {
  const files = comparisonTables(prefix, cohorts);
  return Object.entries(TABLES).map(([name, { heading, entries }]) => {
    const values = cohorts.map((cohort) => new Map(entries(cohort, subject)));
    return (
      <SavedTable<string>
        key={name}
        of={subject.id}
        file={files.find((file) => file.name === `${prefix}-${name}`)}
        rows={[...new Set(values.flatMap((own) => [...own.keys()]))]}
        columns={[
          text(heading, (row) => row),
          ...cohorts.map(({ label }, at) => numeric<string>(label, (row) => values[at]?.get(row) ?? NOTHING)),
        ]}
      />
    );
  });
}

const MOST_ROWS_DRAWN = 40;
/** Of a row's height. */
const SPREAD = 0.7;

export function GroupsFigure({ view, cohorts }: { view: ScaleView; cohorts: readonly Cohort[] }): ReactNode {
  const all = Object.keys(view.results.stimuli);
  const names = all.slice(0, MOST_ROWS_DRAWN);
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
  const { y, height } = rowsOf(names);
  return (
    <PlotFigure
      name={`${view.id}-groups`}
      title={`${view.name} in each group`}
      caption={`Means with 95% intervals.${all.length > names.length ? ` Only the first ${names.length} conditions are drawn.` : ""}`}
      plot={{ x: ratingAxis(view), y, series, height: height * Math.max(1, cohorts.length / 2) }}
    />
  );
}
