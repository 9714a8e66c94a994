import { z } from "zod";
import { simulatorWith } from "@/lib/replication/library/whole-runs";
import { runnableSchema } from "@/lib/replication/plugins/schemas";
import type { RecipeInput } from "@/lib/replication/recipe";
import { readJsonFile } from "./json-file";
import type { PluginFlags } from "./plugins";
import { loaderFor } from "./recipe-loader";

/** A file's recipe or list of recipes, as they are written, and the function that runs one. */
export async function recipesIn(path: string, flags: PluginFlags, onWarning: (warning: string) => void) {
  const loader = await loaderFor(path, flags);
  const schema = runnableSchema(loader);
  let recipes: RecipeInput[] = [];
  // Checked here too, so that a fault is given with its line.
  const input = await readJsonFile(path, (value) => {
    recipes = [value].flat() as RecipeInput[];
    return Array.isArray(value) ? z.array(schema).min(1, "the list has no recipes") : schema;
  });
  return { recipes, isList: Array.isArray(input), simulate: simulatorWith({ loader, onWarning }) };
}
