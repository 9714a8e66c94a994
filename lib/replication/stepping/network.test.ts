import { expect, test } from "vitest";
import { randomStream } from "@/lib/maths/random";
import { car, every, mean, measure } from "../testing/recipes";
import { createChannel, networkSchema } from "./network";

const delays = (settings, count = 50_000) =>
  Array.from({ length: count }, createChannel(networkSchema.parse(settings), randomStream(1, "test")));

test("jitter spreads the delay evenly about the latency", () => {
  const sorted = delays({ latencyMs: 200, jitter: 0.1 }).sort((first, second) => first - second);
  for (const [index, expected] of [
    [0, 0.18],
    [12_500, 0.19],
    [49_999, 0.22],
  ])
    expect(sorted[index]).toBeCloseTo(expected, 3);
});

test.each([
  [0.2, 1, 1.25],
  [0.2, 5, 5],
  [0.5, 3, 3],
])("a loss of %d with a burst length of %d loses runs of %d", (loss, burstLength, expected) => {
  const lost = delays({ loss, burstLength }).map((delay) => delay === null);
  const bursts = lost.filter((isLost, index) => isLost && !lost[index - 1]).length;
  expect(Math.abs(mean(lost) - loss)).toBeLessThan(0.015);
  expect(lost.filter(Boolean).length / bursts / expected).toBeCloseTo(1, 1);
});

test("reordering holds back its share of packets", () => {
  expect(mean(delays({ latencyMs: 50, reorder: 0.1, reorderMs: 150 }).map((delay) => delay === 0.2))).toBeCloseTo(
    0.1,
    2,
  );
});

test("recorded delays repeat, in place of the latency", () => {
  expect(delays({ latencyMs: 900, delaysMs: [10, null, 30] }, 4)).toEqual([0.01, null, 0.03, 0.01]);
});

test("an overtaken packet is ignored", async () => {
  const replicaWith = async (delaysMs) =>
    (await car({ drive: { kind: "circle" }, sender: every(100), network: { delaysMs } })).replica;
  expect(await replicaWith([250, 20])).toEqual(await replicaWith([null, 20]));
});

test("rounding reaches the replica and saves bytes", async () => {
  const recipe = { drive: { kind: "circle" }, sender: every(20) };
  const packet = { positionResolution: 0.5, velocityResolution: 0.25, angleResolution: 0.01 };
  const { replica, packets } = await car({ ...recipe, packet });
  expect(replica.poses.every(({ x, y }) => Number.isInteger(2 * x) && Number.isInteger(2 * y))).toBe(true);
  expect(packets[0].bytes).toBe(28 + Math.ceil((32 + 3 * 14 + 4 * 10 + 2 * 11) / 8));
  expect((await measure(recipe)).bytesPerSecond).toBe(50 * 68);
  expect((await measure({ ...recipe, predictor: { kind: "second-order" } })).bytesPerSecond).toBe(50 * 80);
});
