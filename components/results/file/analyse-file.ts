import { type FileOptions, readAndAnalyse } from "@/lib/analysis/analyse-file";
import { detectionDirection } from "@/lib/analysis/choices/detection";
import { knownColumns } from "@/lib/analysis/files/rating-columns";
import { explain } from "@/lib/browser/explain";
import { InputError } from "@/lib/input-error";
import { MOST_CONDITIONS_COMPARED } from "@/lib/results/analyse-trials";
import { type FileView, fileView } from "@/lib/results/file-view";
import { readGrid } from "@/lib/tables/read-grid";

export interface FileResults {
  view: FileView;
  /** That of our own export. */
  stage: string | null;
  /** All that was skipped or assumed. */
  warnings: string[];
}

/** The header comes even with an error, so that the columns can be mapped. */
export type FileOutcome = { header: readonly string[] } & ({ results: FileResults } | { error: string });

async function resultsOf(bytes: Uint8Array, name: string, options: FileOptions): Promise<FileResults> {
  const analysed = await readAndAnalyse(bytes, name, {
    ...options,
    differences: MOST_CONDITIONS_COMPARED,
    // The form asks how ratings would move, whatever the file holds.
    detectionDirection: options.direction && detectionDirection(options.direction),
  });
  const { stage, warnings } = analysed.file;
  if (analysed.kind === "ratings" && analysed.file.ratings.rating.length === 0)
    throw new InputError([`${name} has no ratings.`, ...warnings].join(" "));
  return { view: fileView(analysed), stage, warnings };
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
