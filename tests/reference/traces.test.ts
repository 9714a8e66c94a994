import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { mapRoad } from "@/lib/replication/drives/road-map";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import { relativeError } from "@/lib/replication/testing/recipes";
import { DESCRIBE_DRIVE } from "@/lib/replication/traces/library/describe";
import { startingRecipe } from "@/lib/replication/traces/library/starting-recipe";

const read = (name) => readFileSync(new URL(`../../../shared/traces/${name}`, import.meta.url));

/** Each file's published duration and length. */
const TRACES = [...String(read("README.md")).matchAll(/^\| `(.+\.csv)` .*\| ([\d.]+) s \| ([\d.]+) m \|$/gm)].map(
  ([, file, seconds, length]) => ({ file, seconds: Number(seconds), length: Number(length) }),
);

test("there are three traces", () => expect(TRACES).toHaveLength(3));

test.each([
  ["Oschersleben_raceline.csv", 35.80260250292473, 250.0098833546126, 8.049508580651556],
  ["mettet_sample_output.csv", 9, 152.76967102806873, 29.051923077265652],
  ["racestudio3-aim.csv", 25.1, 376.5270717331686, 21.23295107009619],
])("%s gives the numbers of the first release", async (file, ...numbers) => {
  const { seconds, length, topSpeed } = (await DESCRIBE_DRIVE.trace(read(file), file, {})).summary;
  expect([seconds, length, topSpeed]).toEqual(numbers.map((number) => expect.closeTo(number, 9)));
});

describe.each(TRACES)("$file", ({ file, seconds, length }) => {
  test("imports as it is, with its duration and length", async () => {
    const { summary } = await DESCRIBE_DRIVE.trace(read(file), file, {});
    expect(relativeError(summary.seconds, seconds)).toBeLessThan(0.03);
    expect(relativeError(summary.length, length)).toBeLessThan(0.03);
    expect(summary.smoothing.meanMove).toBeLessThan(0.1);
  });

  test("makes a clip in which the car moves as a car can, on its road", async () => {
    const { summary } = await DESCRIBE_DRIVE.trace(read(file), file, {});
    const recipe = recipeSchema.parse({ ...startingRecipe("trace", { file }, summary), sender: undefined });
    const { world, cars } = await simulate(recipe, async () => read(file));
    const { poses } = cars[0].truth;
    const road = mapRoad(world.road);
    for (let step = 1; step < poses.length - 1; step++) {
      const [ax, ay] = ["x", "y"].map((axis) => poses[step + 1][axis] - 2 * poses[step][axis] + poses[step - 1][axis]);
      expect(Math.hypot(ax, ay) * recipe.stepHz ** 2).toBeLessThan(2 * 9.81);
      expect(Math.abs(road.locate(poses[step]).left)).toBeLessThan(0.2);
    }
  });
});
