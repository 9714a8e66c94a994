import { adaptiveTables } from "@/lib/analysis/adaptive/tables";
import { matchedLevels } from "@/lib/analysis/adaptive/tracks";
import {
  analysisTables,
  bandwidthTables,
  detectionTable,
  equivalenceTable,
  errorEquivalenceTable,
  pairScoreTable,
  predictionTable,
  type ResultTable,
  ratingThresholdTable,
  ratioTable,
} from "@/lib/analysis/result-tables";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { MEASURES } from "@/lib/replication/measures/measures";
import type { Cell } from "@/lib/tables/write-csv";
import type { OutputTable } from "@/lib/tables/write-table";
import { outcomeTables, seatTable } from "./driving/tables";
import { outcomeViews } from "./driving/views";
import type { AnalysedCounts, ScaleResults, ScaleSummary, StudyResults } from "./types";

export const SESSION_FATES: Record<keyof AnalysedCounts, string> = {
  started: "Consented",
  withdrawn: "Withdrew",
  ineligible: "Screened out by an answer",
  overQuota: "Screened out by a full quota",
  failedComprehension: "Screened out by the comprehension check",
  failedPractice: "Did not pass the driving practice",
  unrated: "Rated no test clip",
  otherVersions: "In a version that is not pooled",
  byResearcher: "Excluded by a researcher",
  byRule: "Excluded by a rule",
  filteredOut: "Outside the filter",
  analysed: "Analysed",
  unfinished: "Analysed, but did not finish",
};

/** A table with a column for each key of its rows. */
function tableOf(name: string, title: string, rows: readonly Record<string, Cell>[]): ResultTable {
  return { name, title, columns: Object.keys(rows[0] ?? {}), rows: rows.map(Object.values) };
}

function scaleTables(scale: ScaleResults): ResultTable[] {
  const measured = [ratioTable(scale.ratios), ...bandwidthTables(scale.bandwidth), predictionTable(scale.prediction)];
  return [...analysisTables(scale), seatTable(scale), ...measured];
}

export function choiceTables({ scores, detected, detection, adaptive }: ChoiceResults): ResultTable[] {
  const shares = detected.map(({ stimulus, n, share, low, high }) => ({ stimulus, n, share, low, high }));
  return [
    pairScoreTable(scores),
    tableOf("detected", "Share of right answers", shares),
    detectionTable(detection),
    ...adaptiveTables(adaptive),
  ];
}

/** Some people's results, for setting beside other people's. */
export interface Cohort {
  label: string;
  scale: ScaleSummary | undefined;
  choices: ChoiceResults | undefined;
}

/** The cohorts that the protocol's rules make: those whom they keep, and everybody. */
export function ruleCohorts({ scales, choices, screening: { withoutRules } }: StudyResults, id: string): Cohort[] {
  if (!withoutRules) return [];
  return [
    { label: "With the rules", scale: scales[id], choices: choices[id] },
    { label: "Without them", scale: withoutRules.scales[id], choices: withoutRules.choices[id] },
  ];
}

export function groupCohorts({ groups }: StudyResults, id: string): Cohort[] {
  return (groups ?? []).map(({ label, scales, choices }) => ({ label, scale: scales[id], choices: choices[id] }));
}

function cohortTables({ scale, choices }: Cohort): ResultTable[] {
  if (!scale) return choices ? choiceTables(choices) : [];
  const scores = Object.entries(scale.stimuli).map(([stimulus, { n, mos, sd, ci95 }]) => ({
    stimulus,
    n,
    mos,
    sd,
    ci95,
  }));
  return [
    tableOf("scores", "Scores", scores),
    equivalenceTable(scale.equivalence),
    ratingThresholdTable(scale.families, scale.method.scale),
  ];
}

/** Each main table once, with the rows of every cohort. */
export function comparisonTables(prefix: "rules" | "groups", cohorts: readonly Cohort[]): ResultTable[] {
  const stacked = new Map<string, ResultTable>();
  for (const cohort of cohorts) {
    for (const { name, title, columns, rows } of cohortTables(cohort).filter((table) => table.rows.length > 0)) {
      stacked.set(name, {
        name: `${prefix}-${name}`,
        title: `${title}, ${prefix === "rules" ? "with and without the exclusion rules" : "in each group"}`,
        columns: ["group", ...columns],
        rows: [...(stacked.get(name)?.rows ?? []), ...rows.map((row) => [cohort.label, ...row])],
      });
    }
  }
  return [...stacked.values()];
}

/** Those that hold for every scale. */
export function studyWideTables(results: StudyResults): ResultTable[] {
  const { screening } = results;
  const unmeasured = Object.fromEntries(
    [...MEASURES.map(({ key }) => key), ...results.conditions.flatMap(({ measures }) => Object.keys(measures))].map(
      (key) => [key, null],
    ),
  );
  const sessions = Object.entries(SESSION_FATES).flatMap(([key, label]) => {
    const count = results.sessions[key as keyof AnalysedCounts];
    return count === undefined ? [] : { sessions: label, count };
  });
  const flags = screening.flagged.flatMap(({ participant, flags: own, excludedBy }) =>
    own.map(({ rule, scale, reason }) => ({ participant, rule, scale, reason, excluded: excludedBy.length > 0 })),
  );
  const shares = results.continuous.map(({ stimulus, n, shares: whole, answered, sliderMean, poorCi95 }) => ({
    stimulus,
    n,
    ...whole,
    poorCi95,
    goodOfAnswered: answered?.good ?? null,
    okOfAnswered: answered?.ok ?? null,
    poorOfAnswered: answered?.poor ?? null,
    sliderMean,
  }));
  return [
    // Under its usual name, it would clash with a table of a scale called "error".
    { ...errorEquivalenceTable(results.errorEquivalence), name: "equal-error" },
    tableOf("continuous", "Shares of time rated Good, Ok and Poor", shares),
    tableOf(
      "measures",
      "Measures of the clips shown",
      results.conditions.map(({ stimulus, measures }) => ({ stimulus, ...unmeasured, ...measures })),
    ),
    tableOf("sessions", "What became of each session", sessions),
    tableOf(
      "exclusions",
      "Exclusions in each condition",
      screening.conditions.map((row) => ({ ...row })),
    ),
    tableOf("flagged", "Flagged participants", flags),
  ];
}

function tablesOfScale(results: StudyResults, id: string): ResultTable[] {
  const [scale, choices] = [results.scales[id], results.choices[id]];
  return [
    // A study's own list of flags, from screening everybody on every scale, takes the place of the scale's.
    ...(scale ? scaleTables(scale).filter(({ name }) => name !== "flags") : []),
    ...(choices ? choiceTables(choices) : []),
    ...comparisonTables("rules", ruleCohorts(results, id)),
    ...comparisonTables("groups", groupCohorts(results, id)),
  ];
}

/** Every table that has rows. Those of a scale, or of a measure of driving, have its id in front of their names. */
export function studyTables(results: StudyResults): ResultTable[] {
  const ofScales = [
    ...results.scaleDefinitions.map(({ id, name }) => ({ id, name, tables: tablesOfScale(results, id) })),
    ...outcomeViews(results).map(({ id, name, results: own }) => ({ id, name, tables: outcomeTables(own) })),
  ].flatMap(({ id, name, tables }) =>
    tables.map((table) => ({ ...table, name: `${id}-${table.name}`, title: `${table.title}: ${name}` })),
  );
  return [...ofScales, ...studyWideTables(results)].filter(({ rows }) => rows.length > 0);
}

/** From ratings, or from matching. */
export function equivalenceOn({ scales, choices }: StudyResults, id: string): ScaleResults["equivalence"] {
  return scales[id]?.equivalence ?? matchedLevels(choices[id]?.adaptive?.panels ?? []);
}

/** Every scale's lookup tables, with the error-based equivalent beside each row. */
export function equivalenceExport(results: StudyResults): OutputTable {
  const { scales, choices, errorEquivalence } = results;
  const rows = Object.keys({ ...scales, ...choices }).flatMap((id) =>
    equivalenceOn(results, id).flatMap((table) => {
      const byError = errorEquivalence.find(({ from, to }) => from === table.from && to === table.to)?.rows;
      const errorBased = table.rows.map(({ level }) => byError?.find((row) => row.level === level)?.equivalent ?? null);
      return equivalenceTable([table]).rows.map((row, at) => [id, ...row.toSpliced(-1, 0, errorBased[at] ?? null)]);
    }),
  );
  // The method's column came later, so it goes last, and the others keep their places.
  return { columns: ["scale", ...equivalenceTable([]).columns.toSpliced(-1, 0, "errorBased")], rows };
}
