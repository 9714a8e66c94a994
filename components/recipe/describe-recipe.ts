import { asValues, fieldsIn, type SchemaField } from "@/components/forms/fields";
import { shownInstead, unusedKeys } from "@/lib/replication/benchmark";
import { type Recipe, type RecipeInput, recipeSchema } from "@/lib/replication/recipe";
import { knownSchema } from "./known-schema";
import { SCHEME_KEYS } from "./recipe-parts";

function amount(value: number, unit: string): string {
  return unit === "fraction" ? `${Number((100 * value).toPrecision(6))}%` : `${value} ${unit}`.trim();
}

export function describeSetting({ title, unit }: Pick<SchemaField, "title" | "unit">, value: unknown): string {
  const name = title.replace(/^[A-Z](?![A-Z])/, (capital) => capital.toLowerCase());
  if (typeof value === "number") return `${name} ${amount(value, unit)}`;
  if (typeof value === "boolean") return `${name} ${value ? "on" : "off"}`;
  // Eight characters tell uploads apart.
  if (typeof value === "string") return `${name} ${value.replace(/^([0-9a-f]{8})[0-9a-f]{56}$/, "$1")}`;
  return Array.isArray(value) ? `${value.length} ${name}` : name;
}

const isDefault = (field: SchemaField, value: unknown): boolean =>
  value === undefined || JSON.stringify(value) === JSON.stringify(field.byDefault);

function describePart(key: string, field: SchemaField, value: unknown): string {
  const values = asValues(value);
  const members = [...fieldsIn(field, value)].filter(([, inner]) => inner.type !== "constant");
  // A sender, blender or plug-in is known by its first number, whether or not that is the default.
  const [leadKey, lead] = (["sender", "blender", "receiver"].includes(key) && members[0]) || [];
  const leadValue = lead?.type === "number" ? amount(Number(values[leadKey ?? ""] ?? lead.byDefault), lead.unit) : "";
  const changed = members
    .filter(([name, inner]) => !(leadValue && name === leadKey) && !isDefault(inner, values[name]))
    .map(([name, inner]) => describeSetting(inner, values[name]))
    .join(", ");
  if (field.type === "group") return changed;
  return [values.kind, leadValue, changed && `(${changed})`].filter(Boolean).join(" ");
}

/** A recipe on one line: its parts, and each setting that is not the default. It may be incomplete. */
export function describeRecipe(recipe: RecipeInput, only?: "drive" | "scheme"): string {
  const unused = unusedKeys(recipeSchema.safeParse(recipe).data ?? (recipe as Recipe));
  const phrases = (inScheme: boolean): string[] =>
    [...fieldsIn(knownSchema(recipe).field, recipe)]
      .filter(([key]) => SCHEME_KEYS.includes(key) === inScheme && !unused.includes(key))
      .sort(([, first], [, second]) => Number(first.type === "number") - Number(second.type === "number"))
      .map(([key, field]) => {
        const value = asValues(recipe)[key] ?? field.byDefault;
        if (field.type === "group" || field.type === "choice") return describePart(key, field, value);
        if (field.type === "constant") return String(value ?? "");
        if (field.type === "enum") return describeSetting(field, value);
        return isDefault(field, value) ? "" : describeSetting(field, value);
      });
  const instead = shownInstead(recipe);
  const scheme = instead ? [instead.summary] : phrases(true);
  return [...(only === "scheme" ? [] : phrases(false)), ...(only === "drive" ? [] : scheme)]
    .filter(Boolean)
    .join(" · ");
}
