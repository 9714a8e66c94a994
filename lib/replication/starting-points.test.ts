import { expect, test } from "vitest";
import { STARTING_POINTS } from "./starting-points";
import { measure } from "./testing/recipes";

test.each([
  ["dis", 0.2, 0],
  ["source", 20, 0.15],
  ["mirror", 20, 0.167],
  ["unity-netcode", 30, 0.2],
  ["unreal", 30, 0.05],
])("on a straight with 50 ms of latency, %s sends %d packets a second and lags by %d s", async (key, rate, lag) => {
  const { scheme } = STARTING_POINTS.find((point) => point.key === key);
  const measures = await measure({ stepHz: 60, drive: { kind: "straight" }, network: { latencyMs: 50 }, ...scheme });
  expect(measures.packetsPerSecond).toBe(rate);
  expect(measures.lagSeconds).toBeCloseTo(lag, 2);
  expect(measures.jumps).toBe(0);
});
