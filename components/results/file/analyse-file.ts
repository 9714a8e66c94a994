import { analyseCoded } from "@/lib/analysis/analyse";
import { bradleyTerry } from "@/lib/analysis/choices/bradley-terry";
import { detectionDirection, detectionThresholds } from "@/lib/analysis/choices/detection";
import { type ExportedFamily, exportedDirections, HoldsChoices } from "@/lib/analysis/files/own-export";
import { knownColumns } from "@/lib/analysis/files/rating-columns";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { type ReadRatingsOptions, readCodedRatings } from "@/lib/analysis/files/read-ratings";
import { compareWithMeasures, MEASURES_USED } from "@/lib/analysis/measures/with-measures";
import type { AnalysisOptions, ConditionMeasures } from "@/lib/analysis/types";
import { explain } from "@/lib/browser/explain";
import { InputError } from "@/lib/input-error";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { MOST_CONDITIONS_COMPARED } from "@/lib/results/analyse-trials";
import type { ScaleResults } from "@/lib/results/types";
import { readGrid } from "@/lib/tables/read-grid";

export type FileOptions = ReadRatingsOptions &
  Pick<AnalysisOptions, "direction" | "excludeFlagged" | "benchmark"> & { pairs?: boolean };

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

async function fromRatings(bytes: Uint8Array, name: string, options: FileOptions): Promise<FileResults> {
  const { ratings, scale, conditions, stage, benchmark, families, column, warnings } = await readCodedRatings(
    bytes,
    name,
    {
      ...options,
      measures: MEASURES_USED,
    },
  );
  if (ratings.rating.length === 0) throw new InputError([`${name} has no ratings.`, ...warnings].join(" "));
  const differences = new Set(ratings.items.map(({ stimulus }) => stimulus)).size <= MOST_CONDITIONS_COMPARED;
  const directions = exportedDirections(families, options.direction);
  const analysis = analyseCoded(ratings, {
    ...options,
    scale,
    directions,
    differences,
    benchmark: options.benchmark ?? benchmark,
  });
  const { errorEquivalence, ...measured } = compareWithMeasures(analysis, conditions);
  return {
    ratings: { results: { ...analysis, ...measured }, errorEquivalence, conditions },
    column,
    stage,
    families,
    warnings,
  };
}

async function fromPairs(bytes: Uint8Array, name: string, options: FileOptions): Promise<FileResults> {
  const { pairs, detections, stage, families, warnings } = await readPairs(bytes, name, options);
  if (pairs.length + detections.length === 0) throw new InputError([`${name} has no choices.`, ...warnings].join(" "));
  const scored = pairs.length > 0 ? bradleyTerry(pairs) : { scores: [], notes: [] };
  const detection = detectionThresholds(detections, {
    direction: detectionDirection(options.direction ?? "falling"),
    directions: exportedDirections(families, options.direction, detectionDirection),
  });
  return { choices: { ...scored, detected: [], detection }, stage, families, warnings };
}

export async function analyseFile(file: File, options: FileOptions): Promise<FileOutcome> {
  let header: readonly string[] = [];
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const mapping = options.columns ?? {};
    const grid = await readGrid(bytes, file.name, { ...options, isKnownColumn: knownColumns(mapping) });
    header = grid.header;
    const results = await (options.pairs ? fromPairs : fromRatings)(bytes, file.name, options).catch((error) => {
      if (error instanceof HoldsChoices) return fromPairs(bytes, file.name, options);
      throw error;
    });
    return { header, results };
  } catch (error) {
    return { header, error: explain(error) };
  }
}
