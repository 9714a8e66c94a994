import stringify from "safe-stable-stringify";
import { replayOf } from "./parts";
import { type Recipe, type RecipeInput, receiverOf, recipeSchema } from "./recipe";
import { DELIVERY_KEYS } from "./recipe-fields";
import { scenarioOf } from "./scenarios";
import { PERFECT_NETWORK } from "./stepping/network";

/** The same drive or scenario with nothing disturbed. */
export function benchmarkOf(recipe: Recipe): Recipe {
  if (recipe.scenario) return { ...recipe, network: PERFECT_NETWORK, ...scenarioOf(recipe).undisturbed };
  const { seconds, stepHz, seed, leadInSeconds, drive } = recipe;
  return recipeSchema.parse({ seconds, stepHz, seed, leadInSeconds, drive });
}

export const TRUE_DRIVE = { name: "benchmark", summary: "the true drive" };

/** What a drive's recipe shows in place of a simulated replica: the true drive, or a game's own. It may be incomplete. */
export function shownInstead(recipe: RecipeInput): { name: string; summary: string } | undefined {
  if (recipe.scenario) return undefined;
  return recipe.sender ? replayOf(recipe.sender) : TRUE_DRIVE;
}

/** Whether the network and the scheme leave its clip as its benchmark's. It may be incomplete. */
export function isUndisturbed(recipe: Recipe): boolean {
  if (!recipe.scenario) return shownInstead(recipe) === TRUE_DRIVE;
  const switches = Object.entries(scenarioOf(recipe).undisturbed);
  if (switches.length === 0) return stringify(recipe.network) === stringify(PERFECT_NETWORK);
  return switches.every(([key, value]) => recipe[key as keyof Recipe] === value);
}

/** The keys that have no effect on the recipe, as the network has none on the true drive. */
export function unusedKeys(recipe: Recipe): string[] {
  if (shownInstead(recipe)) return DELIVERY_KEYS;
  return [...(recipe.scenario ? scenarioOf(recipe).unused(recipe) : []), ...(receiverOf(recipe) ? ["blender"] : [])];
}

/** Its receiver, if it has one and runs it. */
export function receiverInUse(recipe: RecipeInput): ReturnType<typeof receiverOf> {
  return shownInstead(recipe) ? undefined : receiverOf(recipe);
}
