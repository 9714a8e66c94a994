import { expect, test } from "vitest";
import { MEASURES } from "./measures/measures";
import { recipeSchema } from "./recipe";
import { createSimulator, simulate } from "./simulate";
import { car, every, mean, measure, relativeError, run } from "./testing/recipes";
import { typicalMeasures } from "./typical";

const paper = {
  drive: { kind: "ellipse" },
  sender: { kind: "spatial", threshold: 6 },
  network: { latencyMs: 200, jitter: 0.1 },
  predictor: { kind: "first-order", compensateLatency: false },
};

test("the benchmark is the true drive, whatever the network and the blender", async () => {
  const { cars, measures } = await run({ drive: paper.drive, network: paper.network, blender: { kind: "linear" } });
  expect(cars[0].replica).toEqual(cars[0].truth);
  expect(cars[0].truth.poses).toHaveLength(1001);
  expect(measures).toMatchObject({ packets: 0, maxError: 0, jumps: 0, maxJump: 0, maxLurch: 0, lagSeconds: 0 });
  expect(Object.keys(measures)).toEqual(MEASURES.map(({ key }) => key));
});

test("a snap is marked at the first step at or after each arrival, and the heading is held in between", async () => {
  const { replica, packets } = await car(paper);
  const arrivals = packets.map(({ arrivedAt }) => Math.ceil(arrivedAt * 50)).filter((step) => step <= 1000);
  const turns = replica.poses.flatMap((pose, step) =>
    step > 0 && pose.heading !== replica.poses[step - 1].heading ? [step] : [],
  );
  expect(replica.jumps).toEqual(arrivals);
  expect(turns).toEqual(arrivals);
});

test("without compensation, the replica trails by the latency from the first step", async () => {
  const measures = await measure({ ...paper, drive: { kind: "straight", speed: 30 }, network: { latencyMs: 210 } });
  expect(measures.meanError).toBeCloseTo(6.3);
  expect(measures.rmsError).toBeCloseTo(6.3);
  expect(measures.lagSeconds).toBeCloseTo(0.21);
  expect(measures.lagAdjustedError).toBeCloseTo(0);
  expect(measures.jumps).toBe(0);
});

test("the measures of a held position are those of a sawtooth", async () => {
  const measures = await measure({
    drive: { kind: "straight", speed: 10 },
    sender: every(1000),
    predictor: { kind: "hold" },
  });
  expect(measures.p95Error).toBeCloseTo(9.4);
  expect(measures.maxError).toBeCloseTo(9.8);
  expect(measures.maxJump).toBeCloseTo(10);
  expect(measures.maxLurch).toBeCloseTo(9.8);
  expect(measures.jumps).toBe(20);
  expect(measures.bytesPerSecond).toBe(28 + 4 + 7 * 4);
});

test("acceleration, jerk and heading error on a circle are as calculus says", async () => {
  const drive = { kind: "circle", radius: 50, speed: 30 };
  const benchmark = await measure({ drive });
  expect(benchmark.rmsAcceleration).toBeCloseTo(18, 2);
  expect(benchmark.rmsJerk).toBeCloseTo(18 * 0.6, 2);
  expect((await measure({ drive, sender: every(1000) })).meanHeadingError).toBeCloseTo(0.6 * 0.49, 2);
});

test("the seed changes the jitter and nothing else", async () => {
  const [first, second] = [await car(paper), await car({ ...paper, seed: 2 })];
  const times = ({ packets }, key) => packets.map((packet) => packet[key]);
  expect(times(second, "sentAt")).toEqual(times(first, "sentAt"));
  expect(times(second, "arrivedAt")).not.toEqual(times(first, "arrivedAt"));
});

test("a clip's drive and packets are the same under any blender and lead-in", async () => {
  const recipe = { ...paper, drive: { kind: "circuit" }, network: { latencyMs: 100, jitter: 0.5, loss: 0.3 } };
  const [snapped, blended] = [await car(recipe), await car({ ...recipe, blender: { kind: "linear" } })];
  expect(blended.truth).toEqual(snapped.truth);
  expect(blended.packets).toEqual(snapped.packets);
});

test.each([30, 60, 1000])("a step of %d Hz gives much the same as 50", async (stepHz) => {
  const recipe = { ...paper, sender: { kind: "time-space", threshold: 2 } };
  const [usual, other] = [await measure(recipe), await measure({ ...recipe, stepHz })];
  expect(Math.abs(other.packets - usual.packets)).toBeLessThanOrEqual(1);
  expect(relativeError(other.meanError, usual.meanError)).toBeLessThan(0.03);
});

test("a simulator that reuses drives gives what simulate gives", async () => {
  const simulator = createSimulator();
  for (const change of [
    {},
    { seed: 2 },
    { stepHz: 30 },
    { drive: { kind: "random-keys" } },
    { drive: { kind: "random-keys" }, seed: 2 },
  ]) {
    const recipe = recipeSchema.parse({ ...paper, seconds: 2, ...change });
    expect(await simulator.run(recipe)).toEqual(await simulate(recipe));
  }
  expect(simulator.drivesComputed).toBe(4);
});

test("typical measures are the mean over 50 seeds and start points, whichever clip is asked about", async () => {
  const errors = [];
  for (let index = 0; index < 50; index++) {
    const drive = { kind: "ellipse", startFraction: index / 50 };
    errors.push((await measure({ ...paper, drive, seed: index + 1 })).meanError);
  }
  const clip = recipeSchema.parse({ ...paper, seed: 77, drive: { kind: "ellipse", startFraction: 0.3 } });
  expect((await typicalMeasures(clip)).meanError).toBeCloseTo(mean(errors), 9);
});
