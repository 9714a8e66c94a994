import { beforeAll, describe, expect, test } from "vitest";
import { distanceBetween } from "@/lib/clip/geometry";
import { benchmarkOf, isUndisturbed } from "../../benchmark";
import { mapRoad } from "../../drives/road-map";
import { recipeSchema } from "../../recipe";
import { AT_REST } from "../../state";
import { createReplicaModel } from "../../stepping/send";
import { run } from "../../testing/recipes";
import { shareOut } from "./sharing";

describe("a budget", () => {
  const STEPS = 3001;
  /** Each car stands `away` from the viewer, and its replica drifts from it at `drift`. */
  function packetsOf(cars, budget) {
    const driven = cars.map(({ away = 20, drift = 0 }) => ({
      states: Array(STEPS).fill({ ...AT_REST, x: away }),
      model: createReplicaModel({
        stepHz: 50,
        quantise: (state) => state,
        predict: (state) => (age) => ({ ...state, y: drift * age }),
      }),
    }));
    const settings = { stepHz: 50, packetsPerSecond: 7, heartbeatMs: 0, ...budget };
    return shareOut(driven, Array(STEPS).fill(AT_REST), settings).map((steps) => steps.size);
  }

  test("by turns is shared equally, and gives no car more than a packet a step", () => {
    expect(packetsOf([{ drift: 9 }, { away: 500 }, {}], { sharing: "turns" })).toEqual([140, 140, 140]);
    expect(packetsOf([{}, {}], { sharing: "turns", packetsPerSecond: 75 })).toEqual([2250, 2250]);
    expect(packetsOf([{}, {}], { sharing: "turns", packetsPerSecond: 1e6 })).toEqual([3000, 3000]);
  });

  test("by error starves a car that is predicted perfectly, until a heartbeat is set", () => {
    expect(packetsOf([{ drift: 1 }, {}], { sharing: "error" })).toEqual([420, 0]);
    expect(packetsOf([{ drift: 1 }, {}], { sharing: "error", heartbeatMs: 2000 })).toEqual([390, 30]);
    expect(packetsOf([{}, {}], { sharing: "error" })).toEqual([210, 210]);
  });

  test("by distance gives a car that is four times as far about a quarter as much", () => {
    const counts = packetsOf([{ away: 20 }, { away: 80 }, ...Array(14).fill({ away: 40 })], { sharing: "distance" });
    expect(counts[0] / counts[1]).toBeCloseTo(4, 0);
  });
});

describe("a field of sixteen", () => {
  const recipe = { scenario: "field", cars: 16, seconds: 8, stepHz: 20, budget: 2040, startFraction: 0.5 };
  const runs = {};
  beforeAll(async () => {
    for (const sharing of ["turns", "error", "distance"]) runs[sharing] = await run({ ...recipe, sharing });
  });

  test("spends its budget, and never more than it has earned", () => {
    for (const { cars, measures } of Object.values(runs)) {
      expect([cars.length, measures.packets, measures.bytesPerSecond]).toEqual([16, 240, 2040]);
      const times = cars
        .flatMap(({ packets }) => packets.map(({ sentAt }) => sentAt))
        .sort((first, second) => first - second);
      expect(times.filter((time, index) => (index + 1) / 30 > time + 1e-9)).toEqual([]);
    }
  });

  test("errs least at its worst by error, and least near the viewer by distance", () => {
    const { turns, error, distance } = runs;
    expect(error.measures.maxError).toBeLessThan(turns.measures.maxError);
    expect(distance.measures.nearestCarError).toBeLessThan(0.3 * turns.measures.nearestCarError);
    expect(distance.measures.worstCarError).toBeGreaterThan(turns.measures.worstCarError);
  });

  test("has a benchmark in which the same cars drive a whole lap on the road, and never touch", async () => {
    const benchmark = benchmarkOf(recipeSchema.parse({ ...recipe, seconds: 32, network: { loss: 0.5 } }));
    const { cars, world, measures } = await run(benchmark);
    expect([isUndisturbed(benchmark), measures.maxError, measures.packets]).toEqual([true, 0, 0]);
    expect(cars[9].replica.poses[100]).toEqual(runs.error.cars[9].truth.poses[100]);
    const map = mapRoad(world.road);
    const poses = cars.map(({ truth }) => truth.poses.filter((_, step) => step % 4 === 0));
    expect(Math.max(...poses.flat().map((pose) => Math.abs(map.locate(pose).left)))).toBeLessThan(
      world.road.width / 2 - 1,
    );
    const gaps = poses.slice(1).flatMap((own, car) => own.map((pose, step) => distanceBetween(pose, poses[car][step])));
    const carDiagonal = Math.hypot(4.5, 2);
    expect(Math.min(...gaps)).toBeGreaterThan(carDiagonal);
  });
});

test("the cars' velocities are those of their weaving paths, and each has its own losses", async () => {
  const recipe = {
    scenario: "field",
    cars: 3,
    seconds: 4,
    budget: 1e6,
    network: { loss: 0.3 },
    blender: { kind: "pvb" },
  };
  const { cars } = await run(recipe);
  const [first, second] = cars.slice(1).map(({ packets }) => packets.map(({ arrivedAt }) => arrivedAt === null));
  expect(first).not.toEqual(second);
  const late = await run({
    ...recipe,
    network: { latencyMs: 100 },
    blender: { kind: "snap" },
    predictor: { kind: "second-order" },
  });
  // Leaving the weave out of the velocity would cost over 10 cm.
  expect(late.measures.meanError).toBeLessThan(0.01);
});

test("a field too large for memory is refused", () =>
  expect(run({ scenario: "field", cars: 16, seconds: 300, stepHz: 100 })).rejects.toThrow(
    "lower seconds, stepHz or cars",
  ));
