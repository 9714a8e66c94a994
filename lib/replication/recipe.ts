import { z } from "zod";
import { oneOf } from "./declaration";
import { DRIVES } from "./parts";
import { leadInSeconds, schemeFields, timingFields } from "./recipe-fields";
import { SCENARIOS } from "./scenarios";

export const driveRecipeSchema = z
  .strictObject({
    // No value at all: the key's absence is what tells this recipe from a scenario's.
    scenario: z.enum([]).optional(),
    ...timingFields,
    leadInSeconds,
    drive: oneOf("drive", DRIVES),
    ...schemeFields,
  })
  .meta({ title: "one car" });

const NAMES = SCENARIOS.map(({ name }) => name).join(", ");

/** A recipe with a receiver still has this, as every default is written out. */
export const IDLE_BLENDER = { kind: "snap" } as const;

export function hasOneFarEnd(recipe: { stepHz: number; receiver?: object; blender?: { kind: string } }): boolean {
  return !recipe.receiver || recipe.blender?.kind === IDLE_BLENDER.kind;
}

export const BOTH_GIVEN = {
  path: ["blender"],
  error: "a receiver takes the blender's place, so give only one of them",
};

const SORTS = [driveRecipeSchema, ...SCENARIOS.map(({ schema }) => schema)] as const;

function oneOfSorts(sorts: typeof SORTS) {
  return z
    .discriminatedUnion("scenario", sorts, {
      error: ({ code, input }) =>
        code === "invalid_union"
          ? `unknown scenario ${JSON.stringify((input as { scenario: unknown }).scenario)} (the scenarios are ${NAMES})`
          : undefined,
    })
    .refine(hasOneFarEnd, BOTH_GIVEN)
    .meta({ title: "Scenario" });
}

export const recipeSchema = oneOfSorts(SORTS);
export type RecipeSchema = typeof recipeSchema;

/** With other declarations for some keys of a scheme, in each sort of recipe that can have a receiver. */
export function recipeSchemaWithFields(fields: z.ZodRawShape): RecipeSchema {
  const sorts = SORTS.map((sort: z.ZodObject) =>
    "receiver" in sort.shape ? sort.extend(fields).meta({ ...sort.meta() }) : sort,
  );
  return oneOfSorts(sorts as unknown as typeof SORTS);
}

export type Recipe = z.output<typeof recipeSchema>;
export type RecipeInput = z.input<typeof recipeSchema>;
export type DriveRecipe = z.output<typeof driveRecipeSchema>;
export type DriveRecipeInput = z.input<typeof driveRecipeSchema>;
export type ScenarioRecipe = Exclude<Recipe, DriveRecipe>;

export function receiverOf(recipe: RecipeInput): DriveRecipe["receiver"] {
  return "receiver" in recipe ? recipe.receiver : undefined;
}

/** Replaces whole keys. A blender and a receiver each take the other's place. */
export function withKeys<Given extends object>(recipe: Given, keys: object): Given {
  if ("receiver" in keys && keys.receiver) return { ...recipe, blender: IDLE_BLENDER, ...keys };
  if (!("blender" in keys)) return { ...recipe, ...keys };
  const { receiver: _, ...rest } = { receiver: undefined, ...recipe, ...keys };
  return rest as Given;
}
