import { itemAt } from "@/lib/arrays";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSchema } from "@/lib/protocol/schema";
import { type ClipSource, isRecipe, isVideo, type VideoFile } from "@/lib/protocol/video-clip";
import { hiddenBenchmarkVideo } from "@/lib/protocol/videos";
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

/** What stands in a draft until the researcher chooses a video. */
export const UNCHOSEN_VIDEO: VideoFile = { asset: "" };

type SimulatedCondition = Omit<Condition, "clips"> & { clips: Recipe[] };

const isSimulated = (condition: Condition): condition is SimulatedCondition => condition.clips.every(isRecipe);

/** The condition that a grid starts from. */
export function typicalCondition({ conditions }: Protocol): SimulatedCondition {
  const simulated = [...conditions, FIRST_CONDITION].filter(isSimulated);
  const own = simulated.slice(0, -1);
  return own.find(({ role, clips }) => role === "test" && !clips.some(isUndisturbed)) ?? itemAt(simulated, 0);
}

/** The condition that new conditions and clips start from: a video's, if all that are under test have video. */
function modelCondition(protocol: Protocol): Condition {
  const tested = protocol.conditions.filter(({ role }) => role === "test");
  return (tested.some(isSimulated) ? undefined : tested[0]) ?? typicalCondition(protocol);
}

export function typicalClip(protocol: Protocol): ClipSource {
  return itemAt(modelCondition(protocol).clips, 0);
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

/** A video cannot be made better or worse, so unless its benchmark is known the researcher has to choose another. */
function clipInRole(protocol: Protocol, role: Condition["role"], clip: ClipSource, index = 0): ClipSource {
  if (!isVideo(clip)) return STARTS[role].clip(clip);
  if (role === "test") return clip;
  const benchmark = clip.benchmark ?? hiddenBenchmarkVideo(protocol, index);
  return { video: (role !== "attention-low" && benchmark) || UNCHOSEN_VIDEO };
}

/** Adds a condition on the same drives as the others. */
export function withNewCondition(protocol: Protocol, role: Condition["role"]): Protocol {
  const { clips, clipsShown, view, factors } = modelCondition(protocol);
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
    clips: clips.map((clip, index) => clipInRole(protocol, role, clip, index)),
    clipsShown: role.startsWith("attention") && clips.length > 1 ? 1 : clipsShown,
  };
  return { ...protocol, conditions: [...protocol.conditions, condition] };
}

export function newBenchmark(protocol: Protocol): Protocol["benchmark"] {
  return { recipe: clipInRole(protocol, "hidden-benchmark", typicalClip(protocol)), every: 4, beforePractice: true };
}

/** False for a study of videos of which none is a benchmark. */
export function knowsBenchmark(protocol: Protocol): boolean {
  const clip = clipInRole(protocol, "hidden-benchmark", typicalClip(protocol));
  return !isVideo(clip) || clip.video !== UNCHOSEN_VIDEO;
}
