"use client";

import type { ReactNode } from "react";
import { fieldsIn, optionOf } from "@/components/forms/fields";
import { SchemaForm } from "@/components/forms/schema-form";
import { shownInstead, TRUE_DRIVE, unusedKeys } from "@/lib/replication/benchmark";
import { type Recipe, withKeys } from "@/lib/replication/recipe";
import { sender } from "@/lib/replication/recipe-fields";
import { asInForm, formSchema, fromForm } from "./plugins-as-blenders";
import { SCHEME_KEYS } from "./recipe-parts";
import { StartingPoints } from "./starting-points";

export const RARELY_USED = new Set([
  "stepHz",
  "leadInSeconds",
  "packet",
  "drive.roadWidth",
  "drive.road",
  "drive.headingOffset",
  "drive.car",
  "drive.follow",
  "drive.height",
  "drive.columns",
  "drive.units",
  "drive.axes",
  "drive.sheet",
  "drive.decimal",
  "drive.mass",
  "drive.power",
  "drive.grip",
  "roadWidth",
  "mass",
  "power",
  "grip",
  "world.captureDistance",
  "world.announceMs",
  "world.idle",
  "network.burstLength",
  "network.reorder",
  "network.reorderMs",
  "network.delaysMs",
  "network.recorded",
]);

const USUAL_SENDER = sender.parse({ kind: "spatial" });

interface RecipeFormProps<Value> {
  value: Value;
  /** The recipe can be incomplete, as a trace is until its upload is chosen: parse it before use. */
  onChange: (recipe: Value) => void;
  /** Shows only what is driven, or only how it is replicated. */
  only?: "drive" | "scheme";
}

export function RecipeForm<Value extends Recipe>({ value, onChange, only }: RecipeFormProps<Value>): ReactNode {
  const { schema, field } = formSchema(value);
  const shown = asInForm(value);
  const hidden = (path: string): boolean => {
    if (path.includes(".")) return path.endsWith(".file");
    if (!SCHEME_KEYS.includes(path)) return only === "scheme";
    return only === "drive" || unusedKeys(shown).includes(path);
  };
  // With no sender, leaving a scenario would give the benchmark, in which nothing happens.
  const change = (next: Value): void =>
    onChange(fromForm(value.scenario && shownInstead(next) === TRUE_DRIVE ? { ...next, sender: USUAL_SENDER } : next));
  return (
    <div className="space-y-4">
      {only !== "drive" && fieldsIn(field, shown).has("sender") && (
        <StartingPoints recipe={value} onChoose={(parts) => onChange(withKeys(value, parts))} />
      )}
      <SchemaForm
        // The scenario is chosen with the drive.
        schema={(only === "scheme" && optionOf(field, shown)?.schema) || schema}
        value={shown}
        onChange={change}
        hidden={hidden}
        folded={(path) => RARELY_USED.has(path)}
        compact
      />
      {only !== "drive" && shownInstead(value) === TRUE_DRIVE && (
        <p className="text-muted text-xs">With no sender this is the benchmark: the true drive, undisturbed.</p>
      )}
    </div>
  );
}
