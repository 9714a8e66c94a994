import type { z } from "zod";
import { asValues, fieldOf, fieldsIn, joinPath, type SchemaField } from "./fields";

export interface NumericParameter {
  /** Such as `sender.threshold`. */
  path: string;
  title: string;
  /** The title of the part that holds it, such as "Sender"; empty at the top. */
  group: string;
  unit: string;
  description: string;
  value: number;
  /** Checks a value against its bounds. */
  schema: z.ZodType;
}

function collect(field: SchemaField, value: unknown, path: string, group: string): NumericParameter[] {
  if (value === undefined || value === null) return [];
  const { title, unit, description, schema } = field;
  if (field.type === "number") return [{ path, title, group, unit, description, value: Number(value), schema }];
  return [...fieldsIn(field, value)].flatMap(([key, inner]) =>
    collect(inner, asValues(value)[key] ?? inner.byDefault, joinPath(path, key), path && title),
  );
}

// Reading a schema takes milliseconds, and callers ask for each row of a table.
const fields = new WeakMap<z.ZodType, SchemaField>();

/** The numbers in a value, in the order declared, for the parts that it has chosen. */
export function numericParameters(schema: z.ZodType, value: unknown): NumericParameter[] {
  const field = fields.get(schema) ?? fieldOf(schema);
  fields.set(schema, field);
  return collect(field, value, "", "");
}
