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

export const recipeSchema = z
  .discriminatedUnion("scenario", [driveRecipeSchema, ...SCENARIOS.map(({ schema }) => schema)], {
    error: ({ code, input }) =>
      code === "invalid_union"
        ? `unknown scenario ${JSON.stringify((input as { scenario: unknown }).scenario)} (the scenarios are ${NAMES})`
        : undefined,
  })
  .meta({ title: "Scenario" });

export type Recipe = z.output<typeof recipeSchema>;
export type RecipeInput = z.input<typeof recipeSchema>;
export type DriveRecipe = z.output<typeof driveRecipeSchema>;
export type DriveRecipeInput = z.input<typeof driveRecipeSchema>;
export type ScenarioRecipe = Exclude<Recipe, DriveRecipe>;
