import { parseInput } from "@/lib/input-error";
import type { Loader } from "../declaration";
import type { CarMeasures, Measures } from "../measures/measures";
import { runnableSchema } from "../plugins/schemas";
import type { DriveRecipeInput, Recipe, RecipeInput } from "../recipe";
import type { Run } from "../run";
import { createSimulator } from "../simulate";
import { runSweep, type SweepOptions, type SweepResult } from "../sweep";
import { type SweepInput, sweepSchemaOf } from "../sweep-plan";
import type { DriveSummary } from "../traces/library/describe";
import { examineDrive } from "../traces/library/examine";
import { fittingSeconds } from "../traces/library/starting-recipe";
import { type LoadOptions, loaderOf } from "./options";

export interface SimulateOptions extends LoadOptions {
  /** Told what was passed over in a drive's file, and when a clip was shortened to fit one. */
  onWarning?(warning: string): void;
}

/** Reports, once, what was passed over in each drive's file, and shortens a recipe that states no length to fit it. */
function fileFitter(loader: Loader, warn?: (warning: string) => void) {
  const summaries = new Map<string, DriveSummary | null>();
  return async (recipe: Recipe, statesLength: boolean): Promise<Recipe> => {
    if (recipe.scenario || (statesLength && !warn)) return recipe;
    const key = JSON.stringify(recipe.drive);
    if (!summaries.has(key)) {
      summaries.set(key, await examineDrive(recipe, loader));
      for (const warning of summaries.get(key)?.warnings ?? []) warn?.(warning);
    }
    const summary = summaries.get(key);
    if (!summary || statesLength || fittingSeconds(summary) >= recipe.seconds) return recipe;
    warn?.(`The drive is shorter than the usual ${recipe.seconds} s, so the clip lasts ${fittingSeconds(summary)} s.`);
    return { ...recipe, seconds: fittingSeconds(summary) };
  };
}

/** `simulate` for one recipe after another. Those in a row that have the same drive compute it once. */
export function simulatorWith(options: SimulateOptions): (recipe: RecipeInput) => Promise<Run> {
  const loader = loaderOf(options);
  const schema = runnableSchema(loader);
  const fit = fileFitter(loader, options.onWarning);
  const simulator = createSimulator(loader);
  return async (recipe) => simulator.run(await fit(parseInput(schema, recipe), recipe.seconds !== undefined));
}

/** Runs a recipe as it is written in a file. Its `measures` are what `ghostlap simulate --json` prints. */
export function simulate(recipe: DriveRecipeInput, options?: SimulateOptions): Promise<Run<CarMeasures>>;
export function simulate(recipe: RecipeInput, options?: SimulateOptions): Promise<Run<Measures>>;
export async function simulate(recipe: RecipeInput, options: SimulateOptions = {}): Promise<Run> {
  return simulatorWith(options)(recipe);
}

/** Runs a sweep as it is written in a file, and gives what `ghostlap sweep --json` prints. */
export async function sweep(
  plan: SweepInput,
  options: LoadOptions & Omit<SweepOptions, "loader"> = {},
): Promise<SweepResult> {
  const loader = loaderOf(options);
  return runSweep(parseInput(sweepSchemaOf(runnableSchema(loader)), plan), { ...options, loader });
}
