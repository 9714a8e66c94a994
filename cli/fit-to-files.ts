import type { Recipe } from "@/lib/replication/recipe";
import type { Loader } from "@/lib/replication/simulate";
import type { DriveSummary } from "@/lib/replication/traces/library/describe";
import { examineDrive } from "@/lib/replication/traces/library/examine";
import { fittingSeconds } from "@/lib/replication/traces/library/starting-recipe";
import { warn } from "./print";

/** Reports, once, what was passed over in each drive's file, and shortens a recipe that states no length to fit it. */
export function fileFitter(loader: Loader): (recipe: Recipe, statesLength: boolean) => Promise<Recipe> {
  const summaries = new Map<string, DriveSummary | null>();
  return async (recipe, statesLength) => {
    if (recipe.scenario) return recipe;
    const key = JSON.stringify(recipe.drive);
    if (!summaries.has(key)) {
      summaries.set(key, await examineDrive(recipe, loader));
      for (const warning of summaries.get(key)?.warnings ?? []) warn(warning);
    }
    const summary = summaries.get(key);
    if (!summary || statesLength || fittingSeconds(summary) >= recipe.seconds) return recipe;
    warn(`The drive is shorter than the usual ${recipe.seconds} s, so the clip lasts ${fittingSeconds(summary)} s.`);
    return { ...recipe, seconds: fittingSeconds(summary) };
  };
}
