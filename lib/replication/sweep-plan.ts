import { z } from "zod";
import { withSetting } from "@/lib/setting-paths";
import { type Recipe, type RecipeSchema, recipeSchema, withKeys } from "./recipe";

const SWEEP_LIMIT_RUNS = 100_000;

function wordFault({ input }: { input?: unknown }): string | undefined {
  if (typeof input !== "string") return undefined;
  return Number.isNaN(Number.parseFloat(input))
    ? `a sweep varies only numbers, so give ${JSON.stringify(input)} a family of its own, which sets it under "change"`
    : `${JSON.stringify(input)} is text: write a plain number, with no quotes or unit`;
}

const axisSchema = z.strictObject({
  /** Such as `sender.threshold`. */
  path: z.string(),
  values: z
    .array(z.number({ error: wordFault }))
    .min(1)
    .max(1000),
});

export type SweepAxis = z.output<typeof axisSchema>;

const familySchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  /** Keys that replace those of the sweep's recipe, whole. */
  change: z.record(z.string(), z.unknown()).default({}),
  /** The first is the family's level. */
  vary: z.array(axisSchema).min(1).max(2),
});

export type SweepFamily = z.output<typeof familySchema>;

const shapeSchema = z.strictObject({
  recipe: recipeSchema,
  /** How many seeds, counting up from the recipe's. */
  seeds: z.int().min(1).max(1000).default(5),
  /** On a circuit, gives each seed a start point of its own, spread evenly round the lap. */
  spreadStarts: z.boolean().default(false),
  /** Measures each run's artefacts too, which takes about half as long again. */
  artefacts: z.boolean().optional(),
  families: z.array(familySchema).min(1).max(50),
});

export type Sweep = z.output<typeof shapeSchema>;
export type SweepInput = z.input<typeof shapeSchema>;

/** The paths that a sweep can vary. */
export function numericPaths(recipe: Recipe): string[] {
  const paths = Object.entries(recipe).flatMap(([key, value]) => {
    if (typeof value !== "object") return value === undefined ? [] : [key];
    return Object.entries(value).flatMap(([inner, item]) => (typeof item === "number" ? [`${key}.${inner}`] : []));
  });
  return paths.filter((path) => path !== "seed");
}

type Complain = (path: PropertyKey[], message: string) => void;

function checkFamily(recipes: RecipeSchema, sweep: Sweep, { change, vary }: SweepFamily, complain: Complain): void {
  const { data: recipe, error } = recipes.safeParse(withKeys(sweep.recipe, change));
  for (const issue of error?.issues ?? []) complain(["change", ...issue.path], issue.message);
  if (!recipe) return;
  const known = numericPaths(recipe);
  for (const [axis, { path, values }] of vary.entries()) {
    const place = ["vary", axis, "path"];
    if (!known.includes(path))
      complain(place, `cannot vary ${JSON.stringify(path)} (the paths are ${known.join(", ")})`);
    else if (axis > 0 && path === vary[0]?.path) complain(place, `${path} is varied twice`);
    else if (sweep.spreadStarts && path === "drive.startFraction") complain(place, "spreadStarts already sets this");
    else {
      for (const [index, value] of values.entries()) {
        const fault = recipes.safeParse(withSetting(recipe, path, value)).error?.issues[0];
        if (fault) complain(["vary", axis, "values", index], fault.message);
      }
    }
  }
}

export function countRuns({ families, seeds }: Sweep): number {
  return families.reduce(
    (runs, { vary }) => runs + vary.reduce((count, { values }) => count * values.length, seeds),
    0,
  );
}

function checkSweep(recipes: RecipeSchema, sweep: Sweep, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  const complain: Complain = (path, message) => context.addIssue({ code: "custom", path, message });
  const runs = countRuns(sweep);
  if (runs > SWEEP_LIMIT_RUNS) {
    complain(["families"], `${runs} runs are over the limit of ${SWEEP_LIMIT_RUNS}`);
    return;
  }
  for (const [index, family] of sweep.families.entries()) {
    const inFamily: Complain = (path, message) => complain(["families", index, ...path], message);
    if (sweep.families.findIndex(({ name }) => name === family.name) < index) inFamily(["name"], "is used twice");
    checkFamily(recipes, sweep, family, inFamily);
  }
}

/** A sweep that passes can be run to its end: every value has been checked against its parameter. */
export function sweepSchemaOf(recipes: RecipeSchema): typeof shapeSchema {
  return shapeSchema.extend({ recipe: recipes }).superRefine((sweep, context) => checkSweep(recipes, sweep, context));
}

/** It cannot check a plug-in's parameters. */
export const sweepSchema = sweepSchemaOf(recipeSchema);

export interface PlannedPoint {
  family: string;
  /** One for each varied path, in the family's order. */
  settings: { path: string; value: number }[];
  recipe: Recipe;
}

export function planPoints(sweep: Sweep, recipes = recipeSchema): PlannedPoint[] {
  return sweep.families.flatMap(({ name, change, vary }) => {
    let points: PlannedPoint[] = [
      { family: name, settings: [], recipe: recipes.parse(withKeys(sweep.recipe, change)) },
    ];
    for (const { path, values } of vary) {
      points = points.flatMap(({ family, settings, recipe }) =>
        values.map((value) => ({
          family,
          settings: [...settings, { path, value }],
          recipe: withSetting(recipe, path, value),
        })),
      );
    }
    return points;
  });
}
