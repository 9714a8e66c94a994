import { itemAt } from "@/lib/arrays";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSchema } from "@/lib/protocol/schema";
import { benchmarkOf, isUndisturbed } from "@/lib/replication/benchmark";
import type { Recipe, ScenarioRecipe } from "@/lib/replication/recipe";
import { recipeSchema, withKeys } from "@/lib/replication/recipe";
import { scenarioOf } from "@/lib/replication/scenarios";
import { withSetting } from "@/lib/setting-paths";

/** What a study with no conditions yet starts from. */
const FIRST_CONDITION = conditionSchema.parse({
  name: "An example",
  clips: [{ drive: { kind: "ellipse" }, sender: { kind: "spatial" } }],
});

/** The condition that new conditions and clips start from. */
export function typicalCondition({ conditions }: Protocol): Condition {
  const disturbed = conditions.find(({ role, clips }) => role === "test" && !clips.some(isUndisturbed));
  return disturbed ?? conditions[0] ?? FIRST_CONDITION;
}

export function typicalClip(protocol: Protocol): Recipe {
  return itemAt(typicalCondition(protocol).clips, 0);
}

export function unusedName(wanted: string, taken: readonly string[], separator = " "): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted}${separator}${count}`;
  return name;
}

/** A draft's recipe can be incomplete, as a recorded drive is until its upload is chosen. */
function undisturbed(recipe: Recipe): Recipe {
  return recipeSchema.safeParse(recipe).success ? benchmarkOf(recipe) : withSetting(recipe, "sender", undefined);
}

function obviousScenario(recipe: ScenarioRecipe, end: "low" | "high"): Recipe {
  return recipeSchema.safeParse(withKeys(undisturbed(recipe), scenarioOf(recipe).obvious(recipe)[end])).data ?? recipe;
}

function obviouslyGood(recipe: Recipe): Recipe {
  return recipe.scenario ? obviousScenario(recipe, "high") : undisturbed(recipe);
}

/** The car freezes, and jumps to its true place every two seconds, or twice in a short clip. */
function obviouslyBad(recipe: Recipe): Recipe {
  if (recipe.scenario) return obviousScenario(recipe, "low");
  const sender = { kind: "periodic", intervalMs: Math.min(2000, Math.round(recipe.seconds * 400)) };
  const bad = withKeys(recipe, { sender, predictor: { kind: "hold" }, blender: { kind: "snap" } });
  return recipeSchema.safeParse(bad).data ?? recipe;
}

const STARTS: Record<Condition["role"], { name: string; clip: (recipe: Recipe) => Recipe }> = {
  test: { name: "new condition", clip: (recipe) => recipe },
  "hidden-benchmark": { name: "hidden benchmark", clip: undisturbed },
  "attention-low": { name: "obviously bad", clip: obviouslyBad },
  "attention-high": { name: "obviously good", clip: obviouslyGood },
};

/** Adds a condition on the same drives as the others. */
export function withNewCondition(protocol: Protocol, role: Condition["role"]): Protocol {
  const { clips, clipsShown, view, factors } = typicalCondition(protocol);
  const condition: Condition = {
    name: unusedName(
      STARTS[role].name,
      protocol.conditions.map(({ name }) => name),
    ),
    family: null,
    level: null,
    role,
    view,
    ...(role === "test" && factors && { factors }),
    clips: clips.map(STARTS[role].clip),
    clipsShown: role.startsWith("attention") && clips.length > 1 ? 1 : clipsShown,
  };
  return { ...protocol, conditions: [...protocol.conditions, condition] };
}

export function newBenchmark(protocol: Protocol): Protocol["benchmark"] {
  return { recipe: undisturbed(typicalClip(protocol)), every: 4, beforePractice: true };
}
