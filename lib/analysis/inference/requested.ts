import { InputError } from "@/lib/input-error";
import type { CodedRatings } from "../ratings/coded-ratings";
import type { Analysis } from "../types";
import { listSome } from "../wording";
import { checkInferenceOptions } from "./check-options";
import { levelIn, orderedLevels } from "./design";
import { infer } from "./infer";
import { observationsOf } from "./observations";
import { levelsOfSide } from "./sides";
import type { Inference, InferenceOptions, Observation, Outcome } from "./types";

// For a command or a script, where a name that the data lack is a slip of the pen.

const MOST_LEVELS_LISTED = 12;

function levelsNamedIn({ contrasts = [], equivalences = [] }: InferenceOptions): [factor: string, levels: string[]][] {
  return [...contrasts, ...equivalences].flatMap(({ first, second }) => [
    ...levelsOfSide(first),
    ...levelsOfSide(second),
  ]);
}

/** Every factor that the options name. With none, no test is asked for. */
export function requestedFactors(options: InferenceOptions): string[] {
  checkInferenceOptions(options);
  const { within = [], between = [], pairwise = [] } = options;
  return [...new Set([...within, ...between, ...pairwise, ...levelsNamedIn(options).map(([factor]) => factor)])];
}

/** As `infer`, but refuses a factor or a level that no answer has, a stated reference level too. */
export function inferRequested(
  observations: readonly Observation[],
  options: InferenceOptions,
  outcome: Outcome,
): Inference {
  const references = Object.entries(options.levelOrder ?? {}).map(([factor, levels]): [string, string[]] => [
    factor,
    levels.slice(0, 1).map(String),
  ]);
  const named = [...levelsNamedIn(options), ...references];
  for (const name of observations.length > 0 ? requestedFactors(options) : []) {
    const found = new Set<string>();
    for (const { factors } of observations) found.add(levelIn(factors, name) ?? "");
    found.delete("");
    if (found.size === 0) throw new InputError(`no answer has a level of the factor ${name}`);
    const unknown = named
      .flatMap(([factor, levels]) => (factor === name ? levels : []))
      .find((level) => !found.has(level));
    if (unknown === undefined) continue;
    const levels = listSome(orderedLevels(name, found, options), MOST_LEVELS_LISTED);
    throw new InputError(`no answer that counts has the ${name} "${unknown}" (there are ${levels})`);
  }
  return infer(observations, options, outcome);
}

export const hasInference = (results: Partial<Inference>): results is Inference => results.design !== undefined;

/** Adds the tests that the options ask for, if any, to an analysis. Those that could not be made join its notes. */
export function withInference<Results extends { notes: string[] }>(
  results: Results,
  options: InferenceOptions,
  outcome: Outcome,
  observations: () => readonly Observation[],
): Results & Partial<Inference> {
  if (requestedFactors(options).length === 0) return results;
  const inference = inferRequested(observations(), options, outcome);
  return { ...results, ...inference, notes: [...results.notes, ...inference.untested.map(({ sentence }) => sentence)] };
}

/** Of the ratings that the analysis counted. */
export function withRatingTests<Results extends Analysis>(
  analysis: Results,
  ratings: CodedRatings,
  options: InferenceOptions,
): Results & Partial<Inference> {
  const isLeftOut = (participant: string) => analysis.participants[participant]?.leftOut === true;
  return withInference(analysis, options, "rating", () => observationsOf(ratings, isLeftOut));
}
