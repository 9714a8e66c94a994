import { z } from "zod";
import { groupBy, itemAt } from "@/lib/arrays";
import { anyOf } from "@/lib/results/describe-settings";
import type { JsonSchema } from "../openapi/type-schemas";
import { bullets, code, table } from "./markdown";

/** One key of a JSON object, in the manual's words. */
export interface Field {
  key: string;
  schema: JsonSchema;
  values: string;
  meaning: string;
}

/** A bound beyond this only keeps a number finite, and would be noise on the page. */
const LARGEST_BOUND_SHOWN = 1e6;
const LONGEST_DEFAULT_SHOWN = 40;

const isSchema = (value: unknown): value is JsonSchema =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `output` suits a query, whose text is read as numbers and switches. */
export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output" = "input"): JsonSchema {
  return z.toJSONSchema(schema, { io, unrepresentable: "any" });
}

function alternativesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

/** The shapes that a value can have, or that its items can. */
function objectsIn(schema: JsonSchema): JsonSchema[] {
  return alternativesOf(schema).flatMap((each) =>
    each.properties ? [each] : [each.items, each.additionalProperties].filter(isSchema).flatMap(objectsIn),
  );
}

function describeNumber({ type, minimum, maximum, unit }: JsonSchema): string {
  const [least, most] = [minimum, maximum].map((bound) =>
    bound !== undefined && Math.abs(bound) <= LARGEST_BOUND_SHOWN ? bound.toLocaleString("en") : undefined,
  );
  const kind = type === "integer" ? "a whole number" : "a number";
  const range = least && most ? `${least} to ${most}` : least ? `${kind} from ${least}` : kind;
  return unit && unit !== "fraction" ? `${range} ${unit}` : range;
}

function describeList({ items, minItems = 0, maxItems }: JsonSchema): string {
  if (isSchema(items) && items.enum) return `a list of any of ${describeValues([items])}`;
  if (maxItems === undefined) return "a list";
  if (minItems === maxItems) return `a list of ${maxItems}`;
  return `a list of ${minItems === 0 ? "up" : minItems} to ${maxItems.toLocaleString("en")}`;
}

function namesOfValues(schema: JsonSchema): string[] {
  const listed = "const" in schema ? [schema.const] : schema.enum;
  if (listed) return listed.map((value) => code(String(value)));
  switch (schema.type) {
    case "number":
    case "integer":
      return [describeNumber(schema)];
    case "array":
      return [describeList(schema)];
    case "boolean":
      return [code("true"), code("false")];
    case "null":
      return [code("null")];
    case "object":
      return ["an object"];
    default:
      return ["text"];
  }
}

function describeValues(schemas: readonly JsonSchema[]): string {
  return anyOf(schemas.flatMap(alternativesOf).flatMap(namesOfValues));
}

function describeDefault({ default: usual }: JsonSchema): string {
  const text = typeof usual === "string" ? usual : (JSON.stringify(usual) ?? "");
  const isWorthShowing = !["", "[]", "{}"].includes(text) && text.length <= LONGEST_DEFAULT_SHOWN;
  return isWorthShowing ? `; default ${code(text)}` : "";
}

/** Where objects come in kinds, their keys are listed together, and a key that only some kinds have says which. */
export function fieldsOf(holder: JsonSchema): Field[] {
  const objects = objectsIn(holder);
  const uses = objects.flatMap(({ properties = {}, required = [] }) => {
    const kind = isSchema(properties.kind) ? code(String(properties.kind.const)) : "";
    return Object.entries(properties).flatMap(([key, schema]) =>
      isSchema(schema) ? { key, schema, kind, isRequired: required.includes(key) && !("default" in schema) } : [],
    );
  });
  const alike = groupBy(uses, ({ key, schema }) => (key === "kind" ? key : key + JSON.stringify(schema)));
  return [...alike.values()].map((same) => {
    const { key, schema, isRequired } = itemAt(same, 0);
    const only = same.length < objects.length && `Only if \`kind\` is ${anyOf(same.map(({ kind }) => kind))}.`;
    const description = schema.description ?? (key === "kind" && objects.length > 1 && "Which kind it is.");
    return {
      key,
      schema,
      values: describeValues(same.map((use) => use.schema)) + (isRequired ? "; required" : describeDefault(schema)),
      meaning: [schema.title && `${schema.title}.`, description, only].filter(Boolean).join(" "),
    };
  });
}

export function fieldTable(fields: readonly Field[]): string {
  return table(
    ["Key", "Values", "Meaning"],
    fields.map(({ key, values, meaning }) => [code(key), values, meaning]),
  );
}

/** For long keys, beside which a table would leave no room. */
export function fieldList(fields: readonly Field[]): string {
  return bullets(fields.map(({ key, values, meaning }) => `${code(key)}: ${values}. ${meaning}`.trim()));
}
