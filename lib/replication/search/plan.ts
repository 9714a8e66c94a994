import type { z } from "zod";
import { isHolder } from "@/lib/setting-paths";
import type { Loader } from "../declaration";
import { runnableSchema } from "../plugins/schemas";
import type { DriveRecipe } from "../recipe";
import { type Sweep, sweepSchemaOf } from "../sweep-plan";
import { usualSweep } from "./usual-sweep";

export const NEEDS_DRIVE = "a search needs a drive, and not a scenario";

/** A search is given a sweep, or a recipe for which it makes the usual one. Their shapes tell them apart. */
export function searchPlanSchema(value: unknown, loader?: Loader): z.ZodType<Sweep> {
  const recipes = runnableSchema(loader);
  if (isHolder(value) && ("families" in value || "recipe" in value)) return sweepSchemaOf(recipes);
  const plugins = loader?.plugins?.map(({ declared }) => declared) ?? [];
  return recipes
    .refine(({ scenario }) => !scenario, { path: ["scenario"], error: NEEDS_DRIVE })
    .transform((recipe) => usualSweep(recipe as DriveRecipe, plugins));
}
