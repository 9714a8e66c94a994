import { asValues, withValues } from "@/components/forms/fields";
import type { Recipe } from "@/lib/replication/recipe";
import { SCENARIOS } from "@/lib/replication/scenarios";

/** A recipe's keys that say how the network is coped with. The rest say what is driven. */
export const SCHEME_KEYS = [
  ...SCENARIOS.flatMap(({ schemeKeys }) => schemeKeys),
  ...["sender", "packet", "network", "predictor", "blender", "receiver"],
];

export function schemeOf(recipe: Recipe): Record<string, unknown> {
  return Object.fromEntries(Object.entries(recipe).filter(([key]) => SCHEME_KEYS.includes(key)));
}

/** One recipe's drive under another's scheme. Of a scheme for another scenario, the parts that both have carry over. */
export function onDriveOf(driven: Recipe, replicated: Recipe): Recipe {
  const isInBoth = (key: string): boolean => key in driven && key in replicated;
  // A receiver fits wherever a blender does.
  const keys = SCHEME_KEYS.filter(
    (key) => driven.scenario === replicated.scenario || isInBoth(key === "receiver" ? "blender" : key),
  );
  return withValues(driven, Object.fromEntries(keys.map((key) => [key, asValues(replicated)[key]]))) as Recipe;
}
