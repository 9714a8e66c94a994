import { z } from "zod";
import { titleFromKey } from "@/lib/plain-words";

interface Declared {
  /** Without its default, but with its null. */
  schema: z.ZodType;
  title: string;
  unit: string;
  description: string;
  /** All that the declaration says of itself. */
  meta: Record<string, unknown>;
  /** The value for "none", if it may be left out. */
  none: { value: null | undefined } | null;
  /** What parsing gives when it is left out. */
  byDefault: unknown;
}

type Shape =
  | { type: "number" | "boolean" | "text" | "json" }
  | { type: "constant"; value: unknown }
  | { type: "enum"; values: string[] }
  | { type: "list"; item: SchemaField; most: number }
  | { type: "group"; fields: Map<string, SchemaField> }
  | { type: "choice"; options: SchemaField<"group">[] };

/** What a form needs to know of a schema. */
export type SchemaField<Type extends Shape["type"] = Shape["type"]> = Declared & Shape & { type: Type };

export type Values = Record<string, unknown>;

export function asValues(value: unknown): Values {
  return typeof value === "object" && value !== null ? (value as Values) : {};
}

export function joinPath(path: string, key: string | number): string {
  return path ? `${path}.${key}` : String(key);
}

function optionsOf(union: z.ZodUnion): SchemaField[] {
  return union.options.flatMap((option) => {
    const field = fieldOf(option as z.ZodType);
    return field.type === "choice" ? field.options : [field];
  });
}

function shapeOf(schema: z.ZodType): Shape {
  if (schema instanceof z.ZodNumber) return { type: "number" };
  if (schema instanceof z.ZodBoolean) return { type: "boolean" };
  if (schema.type === "string") return { type: "text" };
  if (schema instanceof z.ZodLiteral) return { type: "constant", value: [...schema.values][0] };
  // An enum of nothing is a key that must be absent.
  if (schema instanceof z.ZodEnum && schema.options.length === 0) return { type: "constant", value: undefined };
  if (schema instanceof z.ZodEnum) return { type: "enum", values: schema.options.map(String) };
  if (schema instanceof z.ZodArray) {
    const { maxItems = Infinity } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
    return { type: "list", item: fieldOf(schema.element as z.ZodType), most: maxItems };
  }
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries<z.ZodType>(schema.shape).map(([key, inner]) => [key, fieldOf(inner, key)] as const);
    return { type: "group", fields: new Map(fields) };
  }
  const options = schema instanceof z.ZodUnion ? optionsOf(schema) : [];
  const isGroup = (option: SchemaField): option is SchemaField<"group"> => option.type === "group";
  return options.length > 0 && options.every(isGroup) ? { type: "choice", options } : { type: "json" };
}

function unwrapped(schema: z.ZodType): z.ZodType | null {
  if (schema instanceof z.ZodPipe) return (schema.in instanceof z.ZodTransform ? schema.out : schema.in) as z.ZodType;
  return "innerType" in schema.def ? (schema.def.innerType as z.ZodType) : null;
}

/** Reads a schema's declarations. `key` names a field that declares no title. */
export function fieldOf(declared: z.ZodType, key = ""): SchemaField {
  const layers = [declared];
  let core = declared;
  for (let inner = unwrapped(core); inner; inner = unwrapped(core)) {
    core = inner;
    layers.unshift(inner);
  }
  const meta: Values = Object.assign({}, ...layers.map((layer) => layer.meta()));
  const absent = declared.safeParse(undefined);
  const nullable = layers.some((layer) => layer instanceof z.ZodNullable);
  return {
    ...shapeOf(core),
    schema: nullable ? core.nullable() : core,
    title: String(meta.title ?? titleFromKey(key)),
    unit: String(meta.unit ?? ""),
    description: String(meta.description ?? ""),
    meta,
    none: nullable ? { value: null } : absent.success && absent.data === undefined ? { value: undefined } : null,
    byDefault: absent.data,
  };
}

/** The option whose constants (such as `kind`) the value has and, of those, the one that knows most of its keys. */
export function optionOf({ options }: SchemaField<"choice">, value: unknown): SchemaField<"group"> | undefined {
  const values = asValues(value);
  const keysKnown = ({ fields }: SchemaField<"group">): number =>
    Object.keys(values).filter((key) => fields.has(key)).length;
  return options
    .filter(({ fields }) =>
      [...fields].every(
        ([key, field]) => field.type !== "constant" || (values[key] ?? field.byDefault) === field.value,
      ),
    )
    .sort((first, second) => keysKnown(second) - keysKnown(first))[0];
}

export function optionName({ title, fields }: SchemaField<"group">): string {
  const constant = [...fields.values()].find((field) => field.type === "constant");
  return title || (constant ? String(constant.value) : titleFromKey([...fields.keys()].join(", ")));
}

/** The fields that a value has, given the option that it takes. */
export function fieldsIn(field: SchemaField, value: unknown): Map<string, SchemaField> {
  if (field.type === "group") return field.fields;
  return (field.type === "choice" && optionOf(field, value)?.fields) || new Map();
}

/** A value to start from: the declared default, or else the plainest that there is. */
export function startingValue(field: SchemaField): unknown {
  if (field.byDefault !== undefined && field.byDefault !== null) return field.byDefault;
  switch (field.type) {
    case "constant":
      return field.value;
    case "number":
      return [0, 1, (field.schema as z.ZodNumber).minValue].find((value) => field.schema.safeParse(value).success);
    case "boolean":
      return false;
    case "text":
      return "";
    case "enum":
      return field.values[0];
    case "list":
      return [];
    case "group":
      return withValues(
        {},
        Object.fromEntries(
          [...field.fields].map(([key, inner]) => [key, inner.none ? inner.byDefault : startingValue(inner)]),
        ),
      );
    case "choice":
      return field.options[0] && startingValue(field.options[0]);
    case "json":
      return null;
  }
}

/** Merges changes in. One that is undefined removes its key. */
export function withValues(value: unknown, changes: object): Values {
  return Object.fromEntries(
    Object.entries({ ...asValues(value), ...changes }).filter(([, item]) => item !== undefined),
  );
}

/** Another option's defaults, but for what the user has set that means the same in both. */
export function switchOption(choice: SchemaField<"choice">, value: unknown, to: SchemaField<"group">): Values {
  const kept = [...fieldsIn(choice, value)].flatMap(([key, old]) => {
    const item = asValues(value)[key];
    const next = to.fields.get(key);
    const alike = next?.title === old.title && next.unit === old.unit && next.schema.safeParse(item).success;
    // An upload suits only the part that it was chosen for.
    return alike && item !== old.byDefault && key !== "asset" ? [[key, item]] : [];
  });
  return withValues(startingValue(to), Object.fromEntries(kept));
}
