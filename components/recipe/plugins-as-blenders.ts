import { z } from "zod";
import { asValues } from "@/components/forms/fields";
import { oneOf } from "@/lib/replication/declaration";
import { BLENDERS } from "@/lib/replication/parts";
import { receiverSchemaOf } from "@/lib/replication/plugins/declared";
import { IDLE_BLENDER, type Recipe, receiverOf, recipeSchemaWithFields, withKeys } from "@/lib/replication/recipe";
import { pluginsFor, schemaKeeper } from "./known-schema";

// A recipe has a blender or a receiver, so its form offers both in one list.

const NOTE = "As a plug-in it predicts for itself: the predictor is only the sender's model.";

export const formSchema = schemaKeeper((plugins) => {
  const offered = plugins.map((declared) => {
    const { kind, description = "" } = declared;
    const sentence = description.replace(/[^.!?]$/, "$&.");
    return {
      kind,
      schema: receiverSchemaOf(declared).meta({ title: kind, description: `${sentence} ${NOTE}`.trim() }),
    };
  });
  const blender = oneOf("blender", [...BLENDERS, ...offered]).prefault(IDLE_BLENDER);
  return recipeSchemaWithFields({
    blender,
    // An enum of nothing has no control.
    receiver: z.enum([]).optional(),
  });
});

/** It leaves out settings that the plug-in no longer declares, so that the next edit drops them. */
export function asInForm<Value extends Recipe>(recipe: Value): Value {
  const receiver = receiverOf(recipe);
  const declared = pluginsFor(recipe).find(({ kind }) => kind === receiver?.kind);
  if (!receiver || !declared) return recipe;
  const settings = Object.entries(declared.parameters ?? {}).map(([name, { default: usual }]) => [
    name,
    receiver[name] ?? usual,
  ]);
  return withKeys(recipe, { blender: { kind: declared.kind, ...Object.fromEntries(settings) } });
}

export function fromForm<Value extends Recipe>(shown: Value): Value {
  const { blender } = asValues(shown);
  const isPlugin = blender !== undefined && BLENDERS.every(({ kind }) => kind !== asValues(blender).kind);
  return isPlugin ? withKeys(shown, { receiver: blender }) : shown;
}
