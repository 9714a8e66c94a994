import type { NoAnswer } from "@/lib/maths/curve";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { Cell } from "@/lib/tables/write-csv";
import type { OutputTable } from "@/lib/tables/write-table";
import type { PairScore } from "./choices/bradley-terry";
import type { EquivalenceRatio } from "./levels/equivalence-ratio";
import type { Bandwidth } from "./measures/bandwidth";
import type { Prediction } from "./measures/prediction";
import type { RatingScale } from "./scale";
import type { Analysis, FamilyResult, GroupDifference } from "./types";
import { NO_ANSWER_WORDS, THRESHOLD_WORDS, type ThresholdWords, thresholdWords } from "./wording";

export interface ResultTable extends OutputTable {
  /** For a file's name. */
  name: string;
  title: string;
}

type CellKey<Row> = { [Key in keyof Row]: Row[Key] extends Cell ? Key : never }[keyof Row] & string;

export function table<Row>(name: string, title: string, rows: readonly Row[], columns: CellKey<Row>[]): ResultTable {
  return { name, title, columns, rows: rows.map((row) => columns.map((column) => row[column] as Cell)) };
}

function explained<Row extends { reason: NoAnswer | null }>(row: Row) {
  return { ...row, note: row.reason && NO_ANSWER_WORDS[row.reason] };
}

function equivalenceRows(tables: readonly EquivalenceTable[]) {
  return tables.flatMap(({ from, to, rows, intervals = null }) =>
    rows.map((row) => ({ from, to, ...explained(row), intervalMethod: intervals })),
  );
}

export function equivalenceTable(tables: readonly EquivalenceTable[]): ResultTable {
  const columns = ["from", "level", "rating", "label", "to", "equivalent", "low", "high", "interval", "note"] as const;
  return table("equivalence", "Equivalent levels", equivalenceRows(tables), [...columns, "intervalMethod"]);
}

export function errorEquivalenceTable(tables: readonly EquivalenceTable[]): ResultTable {
  const rows = equivalenceRows(tables).map((row) => ({ ...row, meanError: row.rating }));
  return table("error-equivalence", "Levels of equal mean error", rows, [
    "from",
    "level",
    "meanError",
    "to",
    "equivalent",
    "note",
  ]);
}

export function thresholdTable(
  families: readonly FamilyResult[],
  name: string,
  title: string,
  words: ThresholdWords = THRESHOLD_WORDS.quality,
): ResultTable {
  const rows = families.flatMap(({ family, threshold, intervals = null }) => {
    if (!threshold) return [];
    const row = { family, ...explained(threshold), intervalMethod: intervals };
    return row.reason === "flat-curve" && row.side ? { ...row, note: words[row.side] } : row;
  });
  return table(name, title, rows, ["family", "level", "low", "high", "interval", "note", "intervalMethod"]);
}

export function ratingThresholdTable(
  families: readonly FamilyResult[],
  scale: RatingScale | null | undefined,
): ResultTable {
  const words = thresholdWords(scale);
  return thresholdTable(families, "thresholds", words.title, words);
}

export function detectionTable(families: readonly FamilyResult[]): ResultTable {
  return thresholdTable(families, "detection", THRESHOLD_WORDS.detection.title, THRESHOLD_WORDS.detection);
}

export function groupDifferenceTable(rows: readonly GroupDifference[]): ResultTable {
  const sides = ["first", "firstGroup", "firstN", "second", "secondGroup", "secondN"] as const;
  const test = ["difference", "ci95", "df", "effectSize", "p", "pHolm"] as const;
  return table("group-differences", "Differences between groups", rows, [...sides, ...test]);
}

/** Every table of an analysis. Some may have no rows. */
export function analysisTables(analysis: Analysis): ResultTable[] {
  const stimuli = Object.entries(analysis.stimuli).map(([stimulus, result]) => ({ stimulus, ...result }));
  const poor = stimuli.flatMap(({ stimulus, n, poorOrWorse }) =>
    poorOrWorse ? [{ stimulus, n, ...poorOrWorse }] : [],
  );
  const relative = stimuli.flatMap(({ stimulus, relative }) =>
    relative ? [{ stimulus, ...relative, difference: relative.mos }] : [],
  );
  const participants = Object.entries(analysis.participants).map(([participant, result]) => ({
    participant,
    ...result,
    flags: result.flags.join(" "),
  }));
  const { repeats, ...agreement } = analysis.agreement;
  const overall = Object.entries({
    ...agreement,
    repeatPairs: repeats.pairs,
    repeatDifference: repeats.meanDifference,
    driftPerTrial: analysis.fatigue.drift?.perTrial ?? null,
    driftCi95: analysis.fatigue.drift?.ci95 ?? null,
  }).map(([measure, value]) => ({ measure, value }));
  const flagged = Object.entries(analysis.participants).flatMap(([participant, { flags, reasons, leftOut }]) =>
    flags.map((rule, index) => ({ participant, rule, leftOut, reason: reasons[index] ?? null })),
  );
  return [
    table("scores", "Scores", stimuli, ["stimulus", "n", "mos", "sd", "ci95", "recovered", "label"]),
    equivalenceTable(analysis.equivalence),
    ratingThresholdTable(analysis.families, analysis.method.scale),
    table("poor", "Share of ratings below the scale's middle", poor, ["stimulus", "n", "share", "low", "high"]),
    table("relative", "Against the hidden benchmark", relative, ["stimulus", "n", "difference", "ci95"]),
    table("differences", "Paired differences", analysis.differences ?? [], [
      "first",
      "second",
      "n",
      "difference",
      "ci95",
      "effectSize",
      "p",
      "pHolm",
    ]),
    ...(analysis.groupDifferences ? [groupDifferenceTable(analysis.groupDifferences)] : []),
    table("agreement", "Agreement", overall, ["measure", "value"]),
    table("flags", "Flagged participants", flagged, ["participant", "rule", "leftOut", "reason"]),
    table("participants", "Participants", participants, [
      "participant",
      "ratings",
      "bias",
      "inconsistency",
      "correlation",
      "repeatDifference",
      "flags",
    ]),
    table("fatigue", "Residuals by position", analysis.fatigue.positions, ["trial", "n", "mean", "sd", "ci95"]),
  ];
}

export function bandwidthTables({ points, cheapest, savings, targetRating }: Bandwidth): ResultTable[] {
  const rows = points.map((point) => ({
    ...point,
    cheapestAcceptable: point.stimulus === cheapest?.stimulus,
    targetRating,
  }));
  return [
    table("bandwidth", "Rating against packets a second", rows, [
      "stimulus",
      "packetsPerSecond",
      "mos",
      "ci95",
      "cheapestAcceptable",
      "targetRating",
    ]),
    table("savings", "Share of packets saved at equal quality", savings.map(explained), [
      "from",
      "level",
      "to",
      "equivalent",
      "saving",
      "low",
      "high",
      "interval",
      "note",
    ]),
  ];
}

export function ratioTable(ratios: readonly EquivalenceRatio[]): ResultTable {
  return table("ratios", "Perceptual over error-based equivalents", ratios, [
    "from",
    "level",
    "to",
    "perceptual",
    "errorBased",
    "ratio",
    "low",
    "high",
    "interval",
  ]);
}

export function predictionTable(predictions: readonly Prediction[]): ResultTable {
  return table("prediction", "Ratings predicted from measures, cross-validated", predictions, [
    "measure",
    "rmse",
    "skill",
    "note",
  ]);
}

export function pairScoreTable(scores: readonly PairScore[]): ResultTable {
  const rows = scores.map(({ set = null, ...score }) => ({ set, ...score }));
  return table("pair-scores", "Bradley-Terry scores", rows, [
    ...(scores.some(({ set }) => set) ? (["set"] as const) : []),
    "stimulus",
    "wins",
    "comparisons",
    "score",
    "low",
    "high",
    "interval",
  ]);
}
