import type { Protocol } from "@/lib/protocol/schema";
import { type ClipSource, isRecipe } from "@/lib/protocol/video-clip";
import { allClips, mapClips } from "@/lib/protocol/videos";
import { unusedKeys } from "@/lib/replication/benchmark";
import { startingAt } from "@/lib/replication/drives/true-drive";
import { type Recipe, withKeys } from "@/lib/replication/recipe";
import { isHolder, settingAt, withSetting } from "@/lib/setting-paths";

export function allRecipes(protocol: Protocol): Recipe[] {
  return allClips(protocol).filter(isRecipe);
}

/** Videos stay as they are. */
export function mapRecipes(protocol: Protocol, change: (recipe: Recipe) => Recipe): Protocol {
  return mapClips(protocol, (clip) => (isRecipe(clip) ? change(clip) : clip));
}

/** Whether the setting has any effect on the recipe. */
export function usesSetting(recipe: Recipe, path: string): boolean {
  return settingAt(recipe, path) !== undefined && !unusedKeys(recipe).includes(path.replace(/\..*/, ""));
}

export function setForAllClips(protocol: Protocol, path: string, value: unknown): Protocol {
  return mapRecipes(protocol, (recipe) => (usesSetting(recipe, path) ? withSetting(recipe, path, value) : recipe));
}

const START = "drive.startFraction";
/** These tell a condition's clips apart. */
export const OWN_TO_A_CLIP = ["seed", START, "startFraction"];

// Steps of the golden section keep any number of start points apart, and off each other's opposite side.
const stepsRound = (from: number, steps: number): number => Number((Math.abs(from + 0.618 * steps) % 1).toFixed(3));

/** A clip keeps its start point or, coming from a drive with none, gets one from its seed. */
function withOwnStart(changed: Recipe, original: Recipe): Recipe {
  if (settingAt(changed, START) === undefined) return changed;
  return withSetting(changed, START, settingAt(original, START) ?? stepsRound(0, original.seed - 1));
}

export function withPart(recipe: Recipe, key: string, part: unknown): Recipe {
  return withOwnStart(withKeys(recipe, { [key]: part }), recipe);
}

const isGroup = (value: unknown): value is Record<string, unknown> => isHolder(value) && !Array.isArray(value);

function changeAlike(target: unknown, before: unknown, after: unknown, path: string): unknown {
  if (before === after || OWN_TO_A_CLIP.includes(path)) return target;
  if (!isGroup(before) || !isGroup(after) || before.kind !== after.kind) return after;
  // A part of another kind has other parameters, or the same names in other units.
  if (!isGroup(target) || target.kind !== before.kind) return target;
  return Object.keys({ ...before, ...after }).reduce(
    (changed, key) =>
      withSetting(changed, key, changeAlike(target[key], before[key], after[key], path ? `${path}.${key}` : key)),
    target,
  );
}

/** Makes, in any recipe, the change that turned `before` into `after`, and leaves its other settings alone. */
export function sameChange(before: Recipe, after: Recipe): (recipe: Recipe) => Recipe {
  const isOtherSort = (recipe: Recipe): boolean => settingAt(recipe, "scenario") !== settingAt(before, "scenario");
  return (recipe) => {
    if (isOtherSort(recipe)) return recipe;
    if (isOtherSort(after)) return { ...after, seed: recipe.seed };
    return withOwnStart(changeAlike(recipe, before, after, "") as Recipe, recipe);
  };
}

/** Another clip of the same condition: a seed that the pool has not used, and a start point further round. */
export function nextClip(pool: readonly Recipe[], last: Recipe): Recipe {
  const clip = { ...last, seed: Math.max(...pool.map(({ seed }) => seed)) + 1 };
  const start = settingAt(last, last.scenario ? "startFraction" : START);
  return typeof start === "number" ? startingAt(clip, stepsRound(start, 1)) : clip;
}

/** As `nextClip`. Another video cannot be made, so it starts as the last. */
export function anotherClip(pool: readonly ClipSource[], last: ClipSource): ClipSource {
  return isRecipe(last) ? nextClip(pool.some(isRecipe) ? pool.filter(isRecipe) : [last], last) : last;
}
