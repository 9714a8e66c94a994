import { z } from "zod";
import { titleFromKey } from "@/lib/plain-words";
import { flag, quantity, word } from "../declaration";
import { BLENDERS } from "../parts";
import { pluginKind, pluginValue, WIDEST_PLUGIN_NUMBER as WIDEST } from "../recipe-fields";
import { PACKET_FIELDS } from "../state";
import type { PluginDeclaration, PluginParameter } from "./plugin";

const MOST_PARAMETERS = 50;
/** Any part of a recipe gives these a meaning of its own, or an export does. */
const RESERVED = ["kind", "asset", "file", "hash"];

// A word travels to a program between spaces.
const plainWord = z.string().regex(/^[\w.-]{1,60}$/, "use up to 60 letters, digits, points and hyphens");

function faultIn({ default: usual, min = -WIDEST, max = WIDEST, values }: PluginParameter): string | null {
  if (typeof usual === "string") return values?.includes(usual) ? null : 'must be one of the words in "values"';
  if (values) return 'must be a word, since there are "values"';
  return typeof usual === "number" && (usual < min || usual > max) ? `must be from ${min} to ${max}` : null;
}

const parameterSchema = z
  .strictObject({
    default: pluginValue,
    min: z.number().optional(),
    max: z.number().optional(),
    values: z.array(plainWord).max(50).optional(),
    unit: z.string().max(20).optional(),
    title: z.string().min(1).max(80).optional(),
    description: z.string().max(1000).optional(),
  })
  .superRefine((parameter, context) => {
    const message = faultIn(parameter);
    if (message) context.addIssue({ code: "custom", path: ["default"], message });
  });

const parametersSchema = z.record(z.string(), parameterSchema).superRefine((parameters, context) => {
  const refuse = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
  const names = Object.keys(parameters);
  if (names.length > MOST_PARAMETERS) refuse([], `at most ${MOST_PARAMETERS} are allowed`);
  for (const name of names) {
    if (!/^[A-Za-z]\w{0,59}$/.test(name)) refuse([name], "name it with up to 60 letters and digits");
    if (RESERVED.includes(name) || name in Object.prototype) refuse([name], "this name is reserved");
  }
});

/** A declaration as a protocol keeps it. It drops other keys, since a module may hold its own functions there. */
const declarationSchema = z.object({
  kind: pluginKind,
  description: z.string().max(1000).optional(),
  parameters: parametersSchema.optional(),
  reads: z.array(z.enum(PACKET_FIELDS)).max(PACKET_FIELDS.length).optional(),
  memoryless: z.boolean().optional(),
});

/** For one that is being loaded. Forms list it among the blenders, so it cannot have the name of one. */
export const newDeclarationSchema = declarationSchema.refine(
  ({ kind }) => BLENDERS.every((blender) => blender.kind !== kind),
  { path: ["kind"], error: "a built-in blender has this name" },
);

/** `halfLifeMs`, in ms, is "Half life". */
export function parameterTitle(name: string, { title, unit = "" }: PluginParameter): string {
  const words = titleFromKey(name);
  return title ?? (words.endsWith(` ${unit.toLowerCase()}`) ? words.slice(0, -unit.length - 1) : words);
}

function fieldFor(name: string, parameter: PluginParameter): z.ZodType {
  const { default: usual, min = -WIDEST, max = WIDEST, values = [], unit = "", description = "" } = parameter;
  const label = { title: parameterTitle(name, parameter), description };
  if (typeof usual === "number")
    return quantity({ ...label, unit }, { min: Math.max(min, -WIDEST), max: Math.min(max, WIDEST), default: usual });
  if (typeof usual === "boolean") return flag(label, usual);
  return word(label, [usual, ...values.filter((value) => value !== usual)]);
}

const schemas = new WeakMap<PluginDeclaration, z.ZodObject>();

/** The receiver as a recipe writes it, in the form that a built-in part's schema has. */
export function receiverSchemaOf(declared: PluginDeclaration): z.ZodObject {
  const known = schemas.get(declared);
  if (known) return known;
  const { kind, description = "", parameters = {} } = declared;
  const fields = Object.entries(parameters).map(([name, parameter]) => [name, fieldFor(name, parameter)]);
  const schema = z
    .strictObject(
      { kind: z.literal(kind), ...Object.fromEntries(fields) },
      {
        error: (issue) =>
          issue.code === "unrecognized_keys"
            ? `Unrecognized key: "${issue.keys[0]}" (its parameters are ${Object.keys(parameters).join(", ") || "none"})`
            : undefined,
      },
    )
    .meta({ title: kind, description });
  schemas.set(declared, schema);
  return schema;
}

export const recordSchema = declarationSchema.extend({
  hash: z
    .string()
    .regex(/^[0-9a-f]{64}$/, "expected a SHA-256")
    .describe("The SHA-256 of its code."),
});
