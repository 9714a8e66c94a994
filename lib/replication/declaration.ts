import { z } from "zod";
import type { Random } from "@/lib/maths/random";
import type { LoadedPlugin } from "./plugins/plugin";

/** An upload, named by its hash, or a path relative to the recipe's file. */
export type Source = { asset: string } | { file: string };

/** All that a run gets from outside. */
export interface Loader {
  (source: Source): Promise<Uint8Array>;
  /** The receivers that a recipe may name. */
  plugins?: readonly LoadedPlugin[];
}

export function withPlugins(loader: Loader, plugins: readonly LoadedPlugin[]): Loader {
  return Object.assign((source: Source) => loader(source), { plugins });
}

export interface Label {
  title: string;
  /** Empty for a plain number. */
  unit: string;
  description: string;
}

export function quantity(label: Label, range: { min: number; max: number; default: number }) {
  return z
    .number()
    .min(range.min)
    .max(range.max)
    .default(range.default)
    .meta({ ...label });
}

export function flag(label: Omit<Label, "unit">, byDefault: boolean) {
  return z
    .boolean()
    .default(byDefault)
    .meta({ ...label });
}

export function count(label: Omit<Label, "unit">, range: { min: number; max: number; default: number }) {
  return z
    .int()
    .min(range.min)
    .max(range.max)
    .default(range.default)
    .meta({ ...label, unit: "" });
}

/** One of a few words. The first is the default. */
export function word<const Words extends readonly [string, ...string[]]>(label: Omit<Label, "unit">, words: Words) {
  return z
    .enum(words)
    .default(words[0] as never)
    .meta({ ...label });
}

export interface PartContext {
  stepSeconds: number;
  /** The part's own stream. */
  random: Random;
}

export type PartSettings<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** What a part's file writes. `load` is the only place for imports of heavy code and for the loader. */
export interface Declaration<Kind extends string, Shape extends z.ZodRawShape, Context, Product, Loaded> {
  kind: Kind;
  description: string;
  source: string;
  parameters: Shape;
  load?(settings: PartSettings<Shape>, loader: Loader): Promise<Loaded>;
  create(settings: PartSettings<Shape>, context: Context, loaded: Loaded): Product;
}

/** A declaration as the lists hold it. */
export interface Part<Context = never, Product = unknown> {
  kind: string;
  description: string;
  source: string;
  /** The part as a recipe writes it: `kind` and the parameters. */
  schema: z.ZodObject;
  load?(settings: object, loader: Loader): Promise<unknown>;
  create(settings: object, context: Context, loaded: unknown): Product;
}

/** Makes the function that declares one sort of part. `Traits` is what else its declarations say. */
export function declarer<Context, Product, Traits = unknown>() {
  return <const Kind extends string, Shape extends z.ZodRawShape, Loaded = undefined>(
    declaration: Declaration<Kind, Shape, Context, Product, Loaded> & Traits,
  ) => {
    const { kind, description, parameters } = declaration;
    const schema = z.strictObject({ kind: z.literal(kind), ...parameters }).meta({ title: kind, description });
    // What a part loads is its own business, and would bring the physics' types into the library's.
    const listed: Declaration<Kind, Shape, Context, Product, unknown> & Traits = declaration;
    return { ...listed, schema };
  };
}

export function oneOf<Parts extends readonly { kind: string; schema: z.ZodObject }[]>(
  noun: string,
  parts: Parts,
  advice = "",
) {
  type Schema = Parts[number]["schema"];
  const kinds = parts.map((part) => part.kind).join(", ");
  return z.discriminatedUnion("kind", parts.map((part) => part.schema) as [Schema, ...Schema[]], {
    error: ({ input }) => {
      const kind = (input as { kind?: unknown } | null | undefined)?.kind;
      const fault =
        typeof kind === "string" ? `unknown ${noun} ${JSON.stringify(kind)}` : `expected a ${noun} with a "kind"`;
      return `${fault} (the kinds are ${kinds})${advice}`;
    },
  });
}

export function partOf<Listed extends { kind: string }>(parts: readonly Listed[], kind: string): Listed {
  const part = parts.find((candidate) => candidate.kind === kind);
  if (!part) throw new RangeError(`No part is declared as ${kind}.`);
  return part;
}

/** Loads what a part needs, and returns the synchronous function that creates it. */
export async function loadPart<Context, Product>(
  parts: readonly Part<Context, Product>[],
  settings: { kind: string },
  loader: Loader,
): Promise<(context: Context) => Product> {
  const part = partOf(parts, settings.kind);
  const loaded = await part.load?.(settings, loader);
  return (context) => part.create(settings, context, loaded);
}
