import { equivalenceTable, type ResultTable, table, thresholdTable } from "@/lib/analysis/result-tables";
import type { Analysis } from "@/lib/analysis/types";
import type { ThresholdWords } from "@/lib/analysis/wording";
import type { OutcomeResults } from "./types";

export const WORSENING_WORDS: ThresholdWords = {
  title: "Levels at which people drive worse",
  above: "worse at every level tested",
  below: "worse at no level tested",
};

export function outcomeTables({ stimuli, equivalence, worsening, worseBy }: OutcomeResults): ResultTable[] {
  const means = Object.entries(stimuli).map(([stimulus, { mos, ...rest }]) => ({ stimulus, mean: mos, ...rest }));
  const levels = thresholdTable(worsening, "worsening", WORSENING_WORDS.title, WORSENING_WORDS);
  return [
    table("means", "Means", means, ["stimulus", "n", "mean", "sd", "ci95"]),
    equivalenceTable(equivalence),
    { ...levels, columns: [...levels.columns, "worseBy"], rows: levels.rows.map((row) => [...row, worseBy]) },
  ];
}

export function seatTable({ thresholdRatios = [] }: Pick<Analysis, "thresholdRatios">): ResultTable {
  const rows = thresholdRatios.map(({ first, second, ...rest }) => ({ watched: first, driven: second, ...rest }));
  const columns = ["watched", "driven", "ratio", "low", "high", "interval"] as const;
  return table("seats", "The driver's acceptability threshold over the passenger's", rows, [...columns]);
}
