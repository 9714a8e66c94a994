import { expect, test } from "vitest";
import { blankPose, poseAt } from "@/lib/clip/pose-at";
import { every, run, stepLengths } from "../testing/recipes";

/** How far the car moves in each frame at 144 Hz, with a packet at every step. */
async function frames(kind) {
  const drive = { kind: "circle", radius: 50, speed: 30 };
  const { cars, measures } = await run({ seconds: 2, drive, sender: every(20), predictor: { kind } });
  const poses = Array.from({ length: 280 }, (_, frame) => poseAt(cars[0].replica, 0.02, frame / 144, blankPose()));
  return { moves: stepLengths(poses), measures };
}

test("slight snaps at every step are all counted, and do not make the car judder", async () => {
  const { moves, measures } = await frames("first-order");
  expect(measures.jumps).toBe(100);
  for (const move of moves) expect(move).toBeCloseTo(30 / 144, 1);
});

test("a car that is held between packets does stand still", async () => {
  const { moves } = await frames("hold");
  expect(new Set(moves.map((move) => move.toFixed(2)))).toEqual(new Set(["0.00", "0.60"]));
});
