import { z } from "zod";
import type { Loader } from "../declaration";
import { type RecipeSchema, recipeSchemaWithFields } from "../recipe";
import { receiverSchemaOf } from "./declared";
import { pluginNotLoaded } from "./failure";
import type { PluginDeclaration } from "./plugin";

/** A recipe that is to be run: its receiver must be one of these, and gets its defaults as a built-in part does. */
export function recipeSchemaWith(plugins: readonly PluginDeclaration[]): RecipeSchema {
  const error = ({ input }: { input?: unknown }) => pluginNotLoaded(Object(input).kind, plugins);
  const [first, ...others] = plugins.map(receiverSchemaOf);
  const receiver = first ? z.discriminatedUnion("kind", [first, ...others], { error }) : z.never({ error });
  return recipeSchemaWithFields({ receiver: receiver.optional().meta({ title: "Receiver" }) });
}

export function runnableSchema(loader?: Loader): RecipeSchema {
  return recipeSchemaWith(loader?.plugins?.map(({ declared }) => declared) ?? []);
}
