import { InputError } from "@/lib/input-error";
import { listSome } from "../wording";
import { checkInferenceOptions } from "./check-options";
import { levelIn, orderedLevels } from "./design";
import { infer } from "./infer";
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

/** As `infer`, but refuses a factor or a level that no answer has. */
export function inferRequested(
  observations: readonly Observation[],
  options: InferenceOptions,
  outcome: Outcome,
): Inference {
  const named = levelsNamedIn(options);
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
