import { z } from "zod";
import { CLIP_LIMIT_CARS, CLIP_LIMIT_SECONDS } from "@/lib/limits";
import type { Loader, PartSettings } from "../declaration";
import type { MeasureLabel, Measures } from "../measures/measures";
import { timingFields } from "../recipe-fields";
import type { Run } from "../run";

/** It bounds the memory that a run takes, and allows the longest clip of the most cars at 60 Hz. */
export const MOST_CAR_STEPS = CLIP_LIMIT_CARS * CLIP_LIMIT_SECONDS * 60;

/** A run whose poses are laid out only when they are wanted. */
export interface Played {
  measures: Measures;
  film(): Omit<Run, "measures" | "stepSeconds">;
}

/** What a scenario's file writes. */
export interface Scenario<Recipe = object, Name extends string = string> {
  name: Name;
  description: string;
  source: string;
  /** Its own measures, and any of a car's to which it gives its own meaning. */
  measures: MeasureLabel[];
  /** The keys that say how it copes with the network. The first names the choice. */
  schemeKeys: string[];
  /** What takes the network out of the picture. Empty where only a perfect network does. */
  undisturbed: Record<string, string | number | undefined>;
  /** The changes to its benchmark that make a clip plainly low, or plainly high, on its preset's scale. */
  obvious(recipe: Recipe): Record<"low" | "high", object>;
  /** The keys that have no effect, given the others. */
  unused(recipe: Recipe): string[];
  /** Whether its clip shows replicas beside true cars, and so has artefacts to measure. */
  showsReplicas?: boolean;
  /** Measures that only several runs have. */
  summarise?(runs: readonly Measures[]): Measures;
  /** Loads what the recipe needs, and returns the function that plays it, which is pure and waits only for a plug-in. */
  prepare(recipe: Recipe, loader: Loader): Promise<() => Played | Promise<Played>>;
}

export function defineScenario<const Name extends string, Shape extends z.ZodRawShape>(
  declaration: { parameters: Shape } & Scenario<PartSettings<NoInfer<Shape> & typeof timingFields>, Name>,
) {
  const { name, description, parameters } = declaration;
  const schema = z.strictObject({ scenario: z.literal(name), ...timingFields, ...parameters });
  return { ...declaration, schema: schema.meta({ title: name, description }) };
}
