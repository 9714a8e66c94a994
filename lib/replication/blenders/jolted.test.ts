import { expect, test } from "vitest";
import { car, every } from "../testing/recipes";

test("each packet throws the car as high as it is told, for as long as a fall takes, and moves it in no other way", async () => {
  const recipe = { seconds: 4, drive: { kind: "circle" }, sender: every(1000) };
  const { poses } = (await car({ ...recipe, blender: { kind: "jolted", hopHeight: 0.5 } })).replica;
  const grounded = (await car({ ...recipe, blender: { kind: "offset-decay" } })).replica.poses;
  expect(poses.map((pose) => ({ ...pose, z: 0 }))).toEqual(grounded);
  const lastSecond = poses.slice(-poses.length / 4).map(({ z }) => z);
  expect(Math.max(...lastSecond)).toBeCloseTo(0.5, 2);
  expect(Math.min(...lastSecond)).toBe(0);
  expect(lastSecond.filter((z) => z > 0).length / lastSecond.length).toBeCloseTo(2 * Math.sqrt(1 / 9.81), 1);
});
