import { asValues, fieldOf, type SchemaField } from "@/components/forms/fields";
import { serverPlugins } from "@/lib/browser/plugins";
import type { PluginDeclaration, PluginParameter, PluginValue } from "@/lib/replication/plugins/plugin";
import { recipeSchemaWith } from "@/lib/replication/plugins/schemas";
import type { RecipeSchema } from "@/lib/replication/recipe";

function guessedParameter(value: PluginValue): PluginParameter {
  if (typeof value === "string") return { default: value, values: [value] };
  return { default: typeof value === "number" ? 0 : false };
}

let known = { loaded: serverPlugins(), lists: new Map<string, readonly PluginDeclaration[]>() };

/** The server's plug-ins and, if the recipe names another, a stand-in made from its settings. Alike recipes get one list. */
export function pluginsFor(recipe: object): readonly PluginDeclaration[] {
  const loaded = serverPlugins();
  const { kind, ...settings } = asValues(asValues(recipe).receiver);
  if (typeof kind !== "string" || loaded.some((plugin) => plugin.kind === kind)) return loaded;
  if (known.loaded !== loaded) known = { loaded, lists: new Map() };
  const parameters = Object.entries(settings).map(([name, value]) => [name, guessedParameter(value as PluginValue)]);
  const key = JSON.stringify([kind, parameters]);
  const description = "This server was started without it, so it cannot be simulated here.";
  const list = known.lists.get(key) ?? [...loaded, { kind, description, parameters: Object.fromEntries(parameters) }];
  known.lists.set(key, list);
  return list;
}

export interface KnownSchema {
  schema: RecipeSchema;
  field: SchemaField<"choice">;
}

/** Makes a schema once for each list of plug-ins: reading one takes milliseconds, and callers ask for each row of a table. */
export function schemaKeeper(
  make: (plugins: readonly PluginDeclaration[]) => RecipeSchema,
): (recipe: object) => KnownSchema {
  const kept = new WeakMap<object, KnownSchema>();
  return (recipe) => {
    const plugins = pluginsFor(recipe);
    let made = kept.get(plugins);
    if (!made) {
      const schema = make(plugins);
      made = { schema, field: fieldOf(schema) as SchemaField<"choice"> };
      kept.set(plugins, made);
    }
    return made;
  };
}

/** A recipe's declarations, those of its plug-in included. */
export const knownSchema = schemaKeeper(recipeSchemaWith);
