import { randomStream } from "@/lib/maths/random";
import { type Loader, loadPart, partOf } from "../declaration";
import { DRIVES } from "../parts";
import type { DriveRecipe, Recipe } from "../recipe";
import type { Drive, DriveContext, TrueDrive } from "./drive";
import { stepped } from "./stepped";

/** Recipes with equal keys have the same true drive. */
export function driveKey(recipe: Recipe): string {
  if (recipe.scenario) return JSON.stringify(recipe);
  const { drive, seconds, stepHz, seed } = recipe;
  return JSON.stringify([drive, seconds, stepHz, partOf(DRIVES, drive.kind).seeded ? seed : null]);
}

/** Loads what the recipe's drive needs, and returns the pure function that computes it. */
export async function loadDrive(recipe: DriveRecipe, loader: Loader): Promise<() => TrueDrive> {
  const create = await loadPart<DriveContext, Drive>(DRIVES, recipe.drive, loader);
  const { stepHz, seed } = recipe;
  const seconds = Math.round(recipe.seconds * stepHz) / stepHz;
  return () => {
    const { world, others, ...own } = create({ seconds, random: randomStream(seed, "drive") });
    return { ...stepped(own, world, recipe), others: others?.map((car) => stepped(car, world, recipe)) };
  };
}

/** The recipe from another start point, if it is on a circuit. */
export function startingAt(recipe: Recipe, startFraction: number): Recipe {
  if (recipe.scenario) return "startFraction" in recipe ? { ...recipe, startFraction } : recipe;
  return "startFraction" in recipe.drive ? { ...recipe, drive: { ...recipe.drive, startFraction } } : recipe;
}
