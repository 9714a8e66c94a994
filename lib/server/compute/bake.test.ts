import { expect, onTestFinished, test, vi } from "vitest";
import { meanMeasures } from "@/lib/replication/measures/measures";
import { recipeSchema } from "@/lib/replication/recipe";
import { TYPICAL_RUNS, typicalMeasures } from "@/lib/replication/typical";
import { typicalRuns } from "./bake";
import { newPace } from "./pace";

test("typical runs in batches give the measures of all at once", async () => {
  const recipe = recipeSchema.parse({
    seconds: 1,
    drive: { kind: "circle", radius: 50, speed: 30 },
    sender: { kind: "spatial", threshold: 1 },
    network: { latencyMs: 200, loss: 0.3 },
  });
  const expected = await typicalMeasures(recipe);
  let now = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const batches = [];
  while (batches.flat().length < TYPICAL_RUNS) {
    batches.push(await typicalRuns({ recipe, from: batches.flat().length, assets: new Map(), pace: newPace() }));
  }
  expect(batches.length).toBeGreaterThan(2);
  expect(meanMeasures(batches.flat())).toEqual(expected);
});
