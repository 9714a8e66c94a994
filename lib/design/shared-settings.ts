import type { Protocol } from "@/lib/protocol/schema";
import type { Recipe } from "@/lib/replication/recipe";
import { SCENARIOS } from "@/lib/replication/scenarios";
import { settingAt } from "@/lib/setting-paths";
import { allRecipes, OWN_TO_A_CLIP, usesSetting } from "./bulk-edits";
import { listSettings, sameSettings } from "./settings";

/** These are what conditions are meant to differ in. */
const SCHEME_PARTS = [
  "sender",
  "packet",
  "predictor",
  "blender",
  "receiver",
  ...SCENARIOS.flatMap(({ schemeKeys }) => schemeKeys),
];

const partOf = (path: string): string => path.replace(/\..*/, "");

/** The length, track and network settings that have one value in every clip that they apply to, by path. */
export function sharedSettings(protocol: Protocol): Map<string, unknown> {
  const recipes = allRecipes(protocol);
  const paths = new Set(recipes.flatMap((recipe) => [...listSettings(recipe).keys()]));
  const shared = new Map<string, unknown>();
  for (const path of paths) {
    if (OWN_TO_A_CLIP.includes(path) || SCHEME_PARTS.includes(partOf(path))) continue;
    const applies = (recipe: Recipe): boolean => usesSetting(recipe, partOf(path));
    const [first, ...rest] = recipes.filter(applies).map((recipe) => settingAt(recipe, path));
    if (first !== undefined && rest.every((value) => sameSettings(value, first))) shared.set(path, first);
  }
  return shared;
}
