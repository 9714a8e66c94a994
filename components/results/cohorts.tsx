import type { ReactNode } from "react";
import { matchedLevels } from "@/lib/analysis/adaptive/tracks";
import type { FamilyResult } from "@/lib/analysis/types";
import { labelled, THRESHOLD_WORDS, type ThresholdWords, thresholdWords } from "@/lib/analysis/wording";
import {
  decimals,
  estimateText,
  exact,
  intervalText,
  NOTHING,
  scoreText,
  shareText,
  withUnit,
} from "@/lib/results/format";
import { type RatedScale, unitOf } from "@/lib/results/scale-view";
import { type Cohort, comparisonTables } from "@/lib/results/tables";
import { numeric, SavedTable, text } from "./parts";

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
