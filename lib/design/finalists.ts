import { itemAt } from "@/lib/arrays";
import type { View } from "@/lib/clip/view";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { type Condition, conditionSchema, type Protocol } from "@/lib/protocol/schema";
import { benchmarkOf } from "@/lib/replication/benchmark";
import { startingAt } from "@/lib/replication/drives/true-drive";
import type { Recipe } from "@/lib/replication/recipe";
import type { TriedSetting } from "@/lib/replication/search/search";
import { emptyProtocol } from "./empty";

export const USUAL_FINALISTS = 5;
const LONGEST_SCHEME_NAME = 80;

/** The search's first run and, with other losses, one from the other side of the lap. */
function clipsOf(recipe: Recipe): Recipe[] {
  const start = recipe.scenario || !("startFraction" in recipe.drive) ? 0 : recipe.drive.startFraction;
  return [recipe, { ...startingAt(recipe, (start + 0.5) % 1), seed: recipe.seed + 1 }];
}

export function finalistCondition({ family, settings, recipe }: TriedSetting): Condition {
  const values = settings.map(({ value }) => value).join(", ");
  const name = family.slice(0, LONGEST_SCHEME_NAME) + (values && ` (${values})`);
  return conditionSchema.parse({ name, clips: clipsOf(recipe) });
}

/** A study in which people rate each setting, with the true drive hidden among them. */
export function finalistsProtocol(settings: readonly TriedSetting[], view: View): Protocol {
  const { recipe } = itemAt(settings, 0);
  const hidden = { name: "hidden benchmark", role: "hidden-benchmark", clips: clipsOf(benchmarkOf(recipe)) };
  return protocolSchema.parse({
    view,
    scales: emptyProtocol().scales,
    conditions: [...settings.map(finalistCondition), hidden],
    repeats: 2,
    practice: [{ ...startingAt(recipe, 0.25), seed: recipe.seed + 2 }],
    benchmark: { recipe: benchmarkOf(recipe), every: 6, beforePractice: true },
  });
}
