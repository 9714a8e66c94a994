import { type FileOptions, readAndAnalyse } from "@/lib/analysis/analyse-file";
import { detectionDirection } from "@/lib/analysis/choices/detection";
import type { ExportedFamily } from "@/lib/analysis/files/own-export";
import { knownColumns } from "@/lib/analysis/files/rating-columns";
import { compareWithMeasures } from "@/lib/analysis/measures/with-measures";
import type { ConditionMeasures } from "@/lib/analysis/types";
import { explain } from "@/lib/browser/explain";
import { InputError } from "@/lib/input-error";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { MOST_CONDITIONS_COMPARED } from "@/lib/results/analyse-trials";
import type { ScaleResults } from "@/lib/results/types";
import { readGrid } from "@/lib/tables/read-grid";

export interface FileResults {
  /** The column that was analysed, where there is one. */
  column?: string;
  ratings?: { results: ScaleResults; errorEquivalence: EquivalenceTable[]; conditions: ConditionMeasures[] };
  choices?: ChoiceResults;
  /** Those of our own export. */
  stage: string | null;
  families: ExportedFamily[];
  /** All that was skipped or assumed. */
  warnings: string[];
}

/** The header comes even with an error, so that the columns can be mapped. */
export type FileOutcome = { header: readonly string[] } & ({ results: FileResults } | { error: string });

async function resultsOf(bytes: Uint8Array, name: string, options: FileOptions): Promise<FileResults> {
  const { kind, file, results } = await readAndAnalyse(bytes, name, {
    ...options,
    differences: MOST_CONDITIONS_COMPARED,
    // The form asks how ratings would move, whatever the file holds.
    detectionDirection: options.direction && detectionDirection(options.direction),
  });
  const { stage, families, warnings } = file;
  if (kind === "choices") return { choices: { ...results, detected: [] }, stage, families, warnings };
  if (file.ratings.rating.length === 0) throw new InputError([`${name} has no ratings.`, ...warnings].join(" "));
  const { conditions, column } = file;
  const { errorEquivalence, ...measured } = compareWithMeasures(results, conditions);
  return {
    ratings: { results: { ...results, ...measured }, errorEquivalence, conditions },
    column,
    stage,
    families,
    warnings,
  };
}

export async function analyseChosenFile(file: File, options: FileOptions): Promise<FileOutcome> {
  let header: readonly string[] = [];
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const mapping = options.columns ?? {};
    const grid = await readGrid(bytes, file.name, { ...options, isKnownColumn: knownColumns(mapping) });
    header = grid.header;
    return { header, results: await resultsOf(bytes, file.name, options) };
  } catch (error) {
    return { header, error: explain(error) };
  }
}
