import type { SchemaField } from "@/components/forms/fields";
import { fieldsIn } from "@/components/forms/fields";
import { knownSchema } from "@/components/recipe/known-schema";
import type { LabelOf } from "@/lib/design/settings";
import { titleFromKey } from "@/lib/plain-words";
import { settingAt } from "@/lib/setting-paths";

/** The declaration of a setting, given the parts that the recipe has chosen. */
export function recipeField(recipe: object, path: string): SchemaField | undefined {
  let [field, value]: [SchemaField | undefined, unknown] = [knownSchema(recipe).field, recipe];
  for (const key of path.split(".")) {
    field = field && fieldsIn(field, value).get(key);
    value = settingAt(value, key);
  }
  return field;
}

export const settingLabel: LabelOf = (recipe, path) => {
  const named = path.replace(/\.kind$/, "");
  return recipeField(recipe, named) ?? { title: titleFromKey(named.split(".").at(-1) ?? ""), unit: "" };
};
