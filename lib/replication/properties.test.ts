import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { recipeSchema } from "./recipe";
import { createSimulator } from "./simulate";
import { AT_REST } from "./state";
import { loadScheme } from "./stepping/scheme";
import { anyRecipe, selfContained, settingsOf } from "./testing/arbitraries";
import { every, measure, run, stepLengths } from "./testing/recipes";

const kinds = (role) => selfContained(role).map((part) => part.kind);
const parts = ["drive", "sender", "predictor", "blender"].flatMap((role) =>
  selfContained(role).map((part) => [role, part.kind, part]),
);

function finiteJson(value) {
  return JSON.stringify(value, (key, item) => {
    if (typeof item === "number" && !Number.isFinite(item)) throw new Error(`${key} is ${item}`);
    return item;
  });
}

test.each(parts)("the %s %s is repeatable and finite, at any settings and with any other parts", (role, _, part) =>
  fc.assert(
    fc.asyncProperty(anyRecipe({ [role]: settingsOf(part.schema) }), async (recipe) => {
      const first = await run(recipe);
      expect(finiteJson(await run(recipe)) === finiteJson(first)).toBe(true);
      expect(first.cars[0].replica.poses).toHaveLength(Math.round(recipe.seconds * recipe.stepHz) + 1);
    }),
    { seed: 1, numRuns: part.costly ? 3 : 25 },
  ),
);

test("every pair of predictor and blender stays near a racing car at 50% loss", async () => {
  const simulator = createSimulator();
  const network = { latencyMs: 100, jitter: 0.5, loss: 0.5, reorder: 0.1 };
  for (const predictor of kinds("predictor")) {
    for (const blender of kinds("blender")) {
      const scheme = { sender: every(100), predictor: { kind: predictor }, blender: { kind: blender } };
      const { measures } = await simulator.run(recipeSchema.parse({ drive: { kind: "circuit" }, network, ...scheme }));
      // At 19 m/s, no default lags by a second.
      expect(measures.meanError, `${predictor} with ${blender}`).toBeLessThan(19);
    }
  }
});

describe("a car that brakes, waits, reverses and stops", () => {
  const accelerationAt = (step) => (step < 0 ? 0 : ([-5, -5, 0, 0, -4, 0, 4][Math.floor(step / 50)] ?? 0));
  const all = [];
  for (let step = -500, x = 0, vx = 10; step <= 700; step++) {
    const ax = accelerationAt(step);
    all.push({ ...AT_REST, x, vx, ax });
    x += vx / 50 + ax / 5000;
    vx += ax / 50;
  }
  const drive = { world: { road: null, obstacles: [] }, past: all.slice(0, 500), states: all.slice(500) };

  test.each(kinds("blender"))("stays sane under %s", async (blender) => {
    for (const predictor of kinds("predictor")) {
      const recipe = recipeSchema.parse({
        drive: { kind: "straight" },
        sender: every(300),
        network: { latencyMs: 60 },
        predictor: { kind: predictor },
        blender: { kind: blender },
      });
      const { poses } = (await (await loadScheme(recipe))(drive, 1)).replica;
      const errors = poses.map((pose, step) => Math.hypot(pose.x - drive.states[step].x, pose.y));
      expect(Math.max(...errors), predictor).toBeLessThan(7);
      expect(errors.at(-1), predictor).toBeLessThan(0.06);
      expect(Math.max(...poses.map((pose) => Math.abs(pose.heading))), predictor).toBeLessThan(0.01);
      expect(Math.max(...stepLengths(poses.slice(-50))), predictor).toBeLessThan(0.001);
    }
  });
});

test.each(["first-order", "second-order", "rotating", "arc", "turn-accel", "track-aware"])(
  "%s is exact on a straight, alone and under pvb, spline and offset-decay",
  (kind) =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 0, max: 90 }),
        fc.integer({ min: 20, max: 1000 }),
        fc.integer({ min: 0, max: 500 }),
        fc.constantFrom(30, 50, 60),
        async (speed, intervalMs, latencyMs, stepHz) => {
          for (const blender of ["snap", "pvb", "spline", "offset-decay"]) {
            const measures = await measure({
              seconds: 3,
              stepHz,
              drive: { kind: "straight", speed },
              sender: every(intervalMs),
              network: { latencyMs, jitter: 0.3, loss: 0.3 },
              predictor: { kind },
              blender: { kind: blender },
            });
            expect(measures.maxError).toBeLessThan(1e-9);
            expect(measures.jumps).toBe(0);
          }
        },
      ),
      { seed: 1, numRuns: 8 },
    ),
);
