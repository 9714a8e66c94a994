import { viewSchema } from "@/lib/clip/view";
import type { Protocol } from "@/lib/protocol/schema";
import { type ClipSource, isRecipe } from "@/lib/protocol/video-clip";
import type { Recipe } from "@/lib/replication/recipe";
import { schemeFields } from "@/lib/replication/recipe-fields";
import { driving } from "@/lib/replication/scenarios/driving";

/** Close enough to steer by, and high enough to see the car ahead over one's own. */
export const DRIVING_VIEW = viewSchema.parse({ camera: { kind: "chase", distance: 11, height: 5, fieldOfView: 0.8 } });

const KEPT = ["seconds", "stepHz", "seed", ...Object.keys(schemeFields)];

/** The car ahead is sent and shown as the recipe's car was. */
function asDrivingTask(recipe: ClipSource): Recipe {
  if (isRecipe(recipe) && recipe.scenario === driving.name) return recipe;
  const kept = Object.entries(recipe).filter(([key]) => KEPT.includes(key));
  const plain = { scenario: driving.name };
  return driving.schema.safeParse({ ...Object.fromEntries(kept), ...plain }).data ?? driving.schema.parse(plain);
}

/** Makes every clip a task on the circuit, seen from behind the participant's car. */
export function withDrivingTasks(protocol: Protocol): Protocol {
  const { conditions, practice, view } = protocol;
  const isReady = conditions.every(({ clips }) =>
    clips.every((clip) => isRecipe(clip) && clip.scenario === driving.name),
  );
  return {
    ...protocol,
    view: isReady && view.camera.kind === "chase" ? view : DRIVING_VIEW,
    conditions: conditions.map((condition) => ({
      ...condition,
      clips: condition.clips.map(asDrivingTask),
      view: condition.view?.camera.kind === "chase" ? condition.view : null,
    })),
    practice: practice.map(asDrivingTask),
  };
}
