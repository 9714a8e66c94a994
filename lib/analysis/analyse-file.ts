import { InputError } from "@/lib/input-error";
import type { Direction } from "@/lib/maths/curve";
import { panelNotes } from "./adaptive/tables";
import { type AdaptiveResults, analyseTracks, panelThresholds } from "./adaptive/tracks";
import { analyseCoded } from "./analyse";
import { bradleyTerry, type PairScore } from "./choices/bradley-terry";
import { detectionDirection, detectionThresholds } from "./choices/detection";
import type { ChoiceOptions } from "./files/choices/choice-readers";
import type { LayoutKind } from "./files/layout-types";
import { exportedDirections, exportedIntervals, HoldsChoices } from "./files/own-export";
import { type PairsFile, readPairs } from "./files/read-pairs";
import { type RatingsFile, type ReadRatingsOptions, readCodedRatings } from "./files/read-ratings";
import type { TableInput } from "./files/table/open-table";
import { observeChoices } from "./inference/choices";
import { requestedFactors, withInference, withRatingTests } from "./inference/requested";
import type { Inference, InferenceOptions } from "./inference/types";
import { compareWithMeasures, MEASURES_USED, type MeasuredResults } from "./measures/with-measures";
import type { CodedRatings } from "./ratings/coded-ratings";
import type { Analysis, AnalysisOptions, FamilyResult } from "./types";

export interface FileOptions
  extends Omit<ReadRatingsOptions, "measures" | "factors">,
    ChoiceOptions,
    Omit<AnalysisOptions, "scale" | "differences">,
    InferenceOptions {
  /** The rows are choices between two stimuli. Ghostlap's own export says so by itself. */
  pairs?: boolean;
  /** Compare every pair of stimuli, or do so if there are no more than this many. */
  differences?: boolean | number;
  /** The rating that the cheapest setting must reach. Default: the scale's middle. */
  target?: number;
  /** For choices, in place of `direction`: how the share of right answers moves as the level grows. */
  detectionDirection?: Direction;
}

/** What was read, and all that was skipped or assumed. */
interface Provenance {
  stage: string | null;
  warnings: string[];
}

/** The objective measures' tables are there if the file has such measures, and the tests if any were asked for. */
export type RatingsAnalysis = Analysis &
  Partial<MeasuredResults> &
  Partial<Inference> & { source: Provenance & { layout: LayoutKind } };

export interface ChoicesAnalysis extends Partial<Inference> {
  scores: PairScore[];
  detection: FamilyResult[];
  /** For the export of an adaptive study. */
  adaptive?: AdaptiveResults;
  notes: string[];
  source: Provenance;
}

export type AnalysedFile =
  | { kind: "ratings"; file: RatingsFile<CodedRatings>; results: RatingsAnalysis }
  | { kind: "choices"; file: PairsFile; results: ChoicesAnalysis };

function checkFamilies(name: string, options: FileOptions, rows: readonly { family?: string | null }[]): void {
  for (const family of Object.keys(options.directions ?? {})) {
    if (!rows.some((row) => row.family === family))
      throw new InputError(`--direction: ${name} has no family ${family}`);
  }
}

async function fromRatings(input: TableInput, name: string, options: FileOptions): Promise<AnalysedFile> {
  const file = await readCodedRatings(input, name, {
    ...options,
    measures: MEASURES_USED,
    factors: requestedFactors(options),
  });
  const { ratings, scale, stage, layout, conditions, warnings } = file;
  if (ratings.rating.length === 0 && !file.ownExport)
    throw new InputError([`${name} has no ratings.`, ...warnings].join(" "));
  checkFamilies(name, options, ratings.items);
  const stimuli = new Set(ratings.items.map(({ stimulus }) => stimulus));
  const { benchmark, differences } = options;
  if (benchmark !== undefined && !stimuli.has(benchmark))
    throw new InputError(`--benchmark: ${name} has no stimulus ${benchmark}`);
  const analysis = analyseCoded(ratings, {
    ...options,
    scale,
    directions: { ...exportedDirections(file.families, options.direction), ...options.directions },
    intervals: options.intervals ?? exportedIntervals(file),
    benchmark: benchmark ?? file.benchmark,
    differences: typeof differences === "number" ? stimuli.size <= differences : differences,
  });
  const measured = conditions.length > 0 ? compareWithMeasures(analysis, conditions, options.target) : null;
  const results = { ...analysis, ...measured, source: { layout, stage, warnings } };
  return { kind: "ratings", file, results: withRatingTests(results, ratings, options) };
}

async function fromChoices(input: TableInput, name: string, options: FileOptions): Promise<AnalysedFile> {
  const file = await readPairs(input, name, { ...options, factors: requestedFactors(options) });
  const { pairs, detections, tracked = [], stage, families, warnings } = file;
  if (pairs.length + detections.length + tracked.length === 0)
    throw new InputError([`${name} has no choices.`, ...warnings].join(" "));
  checkFamilies(name, options, [...detections, ...tracked]);
  if (options.benchmark !== undefined && detections.length === 0) {
    throw new InputError(`--benchmark: no row of ${name} has ${options.benchmark}, a family and a level`);
  }
  const { scores, notes } = pairs.length > 0 ? bradleyTerry(pairs, options) : { scores: [], notes: [] };
  const direction = options.detectionDirection ?? options.direction;
  const directions = { ...exportedDirections(families, direction, detectionDirection), ...options.directions };
  const intervals = options.intervals ?? exportedIntervals(file);
  const detection = detectionThresholds(detections, { seed: options.seed, direction, directions, intervals });
  const results = { scores, detection, notes, source: { stage, warnings } };
  if (tracked.length === 0) {
    const { observations, measure, notes: limits } = observeChoices(file, requestedFactors(options));
    const noted = { ...results, notes: [...notes, ...limits] };
    return {
      kind: "choices",
      file,
      results: withInference(noted, { measure, ...options }, "choice", () => observations),
    };
  }
  if (requestedFactors(options).length > 0)
    throw new InputError(
      `${name} is of an adaptive study, whose levels depend on the answers and so cannot be tested as factors`,
    );
  const stated = new Map(Object.entries(directions));
  const ofRatings = Object.fromEntries(
    tracked.map(({ family }) => [family, detectionDirection(stated.get(family) ?? direction ?? "rising")]),
  );
  const adaptive = analyseTracks(tracked, ofRatings);
  const panels = { detection: panelThresholds(adaptive.panels, ofRatings), notes: panelNotes(adaptive) };
  return { kind: "choices", file, results: { ...results, ...panels, adaptive } };
}

/** Reads one table or several, of ratings or of choices, and analyses it. `name` is for messages. */
export async function readAndAnalyse(
  input: TableInput,
  name: string,
  options: FileOptions = {},
): Promise<AnalysedFile> {
  try {
    return await (options.pairs ? fromChoices : fromRatings)(input, name, options);
  } catch (error) {
    if (error instanceof HoldsChoices) return fromChoices(input, name, options);
    throw error;
  }
}
