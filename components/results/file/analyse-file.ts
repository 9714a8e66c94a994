import { type AnalysedFile, type FileOptions, readAndAnalyse } from "@/lib/analysis/analyse-file";
import { detectionDirection } from "@/lib/analysis/choices/detection";
import { type AnswerTable, openTable } from "@/lib/analysis/files/table/open-table";
import type { Inference } from "@/lib/analysis/inference/types";
import { listSome } from "@/lib/analysis/wording";
import { explain } from "@/lib/browser/explain";
import { InputError } from "@/lib/input-error";
import { LOCAL_FILE_LIMIT_BYTES, megabytes } from "@/lib/limits";
import type { StatedTests } from "@/lib/protocol/preregistration";
import { MOST_CONDITIONS_COMPARED } from "@/lib/results/analyse-trials";
import { type FileView, fileView } from "@/lib/results/file-view";
import { designOfFile, type FileDesign, testFile } from "@/lib/results/inference/file-tests";
import type { NamedFile } from "@/lib/tables/table-files";
import type { ChosenFiles } from "./chosen-files";

export interface FileResults {
  view: FileView;
  holdsChoices: boolean;
  /** That of our own export. */
  stage: string | null;
  /** Of what was analysed, by what each counts. */
  counts: Record<string, number>;
  /** What only the user can settle. */
  doubts: string[];
  /** All else that was skipped or assumed. */
  notes: string[];
}

/** The first rows, and what each column was read as. */
export interface Preview {
  header: readonly string[];
  rows: (readonly string[])[];
  meanings: (string | undefined)[];
}

/** The preview comes even with an error, so that the columns can be mapped. */
export interface FileOutcome {
  preview?: Preview;
  results?: FileResults;
  error?: string;
}

function countsOf({ kind, file, results }: AnalysedFile): FileResults["counts"] {
  if (kind === "ratings") {
    const people = Object.values(results.participants).filter(({ leftOut }) => !leftOut);
    return { Participants: people.length, Stimuli: Object.keys(results.stimuli).length, Ratings: results.counts.used };
  }
  const { pairs, detections, tracked = [] } = file;
  const detected = [...detections, ...tracked];
  return {
    Participants: new Set([...pairs, ...detected].map(({ participant }) => participant)).size,
    Stimuli: results.scores.length || new Set(detected.map(({ family, level }) => `${family} ${level}`)).size,
    Choices: Math.max(pairs.length, detections.length) + tracked.length,
  };
}

async function resultsOf(table: AnswerTable, name: string, options: FileOptions): Promise<FileResults> {
  const analysed = await readAndAnalyse(table, name, {
    ...options,
    differences: MOST_CONDITIONS_COMPARED,
    // The form asks how ratings would move, whatever the file holds.
    detectionDirection: options.direction && detectionDirection(options.direction),
  });
  const { stage, warnings, doubts } = analysed.file;
  if (analysed.kind === "ratings" && analysed.file.ratings.rating.length === 0)
    throw new InputError([`${name} has no ratings.`, ...warnings].join(" "));
  const notes = warnings.filter((warning) => !doubts.includes(warning));
  return {
    view: fileView(analysed),
    holdsChoices: analysed.kind === "choices",
    stage,
    counts: countsOf(analysed),
    doubts,
    notes,
  };
}

async function bytesOf({ name, tables }: ChosenFiles): Promise<NamedFile[]> {
  if (tables.length === 0) throw new InputError(`${name} holds no CSV, xlsx or JSON file`);
  if (tables.reduce((sum, { file }) => sum + file.size, 0) > LOCAL_FILE_LIMIT_BYTES)
    throw new InputError(`${name} is over the limit of ${megabytes(LOCAL_FILE_LIMIT_BYTES)}`);
  const files = [];
  for (const each of tables) files.push({ name: each.name, bytes: new Uint8Array(await each.file.arrayBuffer()) });
  return files;
}

function previewOf({ grid, remarks }: AnswerTable): Preview {
  return { header: grid.header, rows: grid.head.map(({ cells }) => cells), meanings: remarks.meanings };
}

export async function analyseChosenFiles(chosen: ChosenFiles, options: FileOptions): Promise<FileOutcome> {
  let table: AnswerTable | undefined;
  try {
    table = await openTable(await bytesOf(chosen), chosen.name, options);
    if (chosen.unread.length > 0) table.remarks.notes.add(`Did not read ${listSome(chosen.unread)}.`);
    const results = await resultsOf(table, chosen.name, options);
    // Our own export of choices is first tried as one of ratings, which leaves its marks on the table.
    if (results.holdsChoices && !options.pairs) return await analyseChosenFiles(chosen, { ...options, pairs: true });
    return { preview: previewOf(table), results };
  } catch (error) {
    return { preview: table && previewOf(table), error: explain(error) };
  }
}

/** The design comes even with an error, so that the tests can be changed. */
export interface TestsOutcome {
  design?: FileDesign;
  inference?: Inference | null;
  error?: string;
}

/** Without `tests`, those that the design suggests are run. */
export async function testChosenFiles(
  chosen: ChosenFiles,
  options: FileOptions,
  tests: StatedTests | null,
): Promise<TestsOutcome> {
  let design: FileDesign | undefined;
  try {
    const table = await openTable(await bytesOf(chosen), chosen.name, options);
    design = await designOfFile(table, chosen.name, options, await readAndAnalyse(table, chosen.name, options));
    return { design, inference: await testFile(table, chosen.name, options, tests ?? design.proposed) };
  } catch (error) {
    return { design, error: explain(error) };
  }
}
