import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import { planPoints, sweepSchema } from "@/lib/replication/sweep-plan";
import { fragmentOf, readFragment } from "./address";
import { benchSchema, without, withRecipe, withReplica } from "./bench";
import { EXAMPLES } from "./examples";
import { axesOf, menuLabel, suggestAxis, sweepableIn, sweepKey, sweepOf } from "./sweep-of";
import { thinOut } from "./thin-out";

const drive = { kind: "circle" };
const bench = benchSchema.parse({
  replicas: [
    { name: "Größe 🏁", recipe: { drive, sender: { kind: "spatial", threshold: 2 }, network: { loss: 0.1 } } },
    { recipe: { drive } },
    { recipe: { drive, sender: { kind: "periodic" }, network: { latencyMs: 80 } } },
  ],
});

describe("the address", () => {
  const fragment = fragmentOf(bench);

  test("holds the whole state", () => {
    for (const each of [bench, ...EXAMPLES.map((example) => example.bench)]) {
      expect(readFragment(fragmentOf(each))).toEqual(each);
    }
  });

  test("is refused wherever it is cut", () => {
    for (let length = 1; length < fragment.length; length++) {
      expect(() => readFragment(fragment.slice(0, length))).toThrow("damaged");
    }
  });

  test("never gives other settings for a wrong character", () => {
    const typo = fc.tuple(fc.integer({ min: 1, max: fragment.length - 2 }), fc.constantFrom(..."AZaz09-_%"));
    const outcome = ([at, character]) => {
      try {
        return readFragment(fragment.slice(0, at) + character + fragment.slice(at + 1));
      } catch (error) {
        return error.name === "InputError" && bench;
      }
    };
    fc.assert(
      fc.property(typo, (change) => void expect(outcome(change)).toEqual(bench)),
      { seed: 1, numRuns: 500 },
    );
  });

  test("names a setting that it cannot take", () => {
    const unknown = fragmentOf({ replicas: [{ recipe: { drive: { kind: "moon" } } }] });
    expect(() => readFragment(unknown)).toThrow('unknown drive "moon"');
  });
});

describe("replicas", () => {
  const moved = recipeSchema.parse({ ...bench.replicas[0].recipe, seconds: 5, drive: { kind: "straight" } });

  test("share a drive, and keep their own schemes", () => {
    const recipes = withRecipe(bench, 0, moved).replicas.map(({ recipe }) => recipe);
    expect(recipes).toEqual(bench.replicas.map(({ recipe }) => ({ ...recipe, seconds: 5, drive: moved.drive })));
  });

  test("share a network when asked to", () => {
    const { replicas } = withRecipe({ ...bench, sameNetwork: true }, 0, moved);
    expect(replicas.map(({ recipe }) => recipe.network)).toEqual(Array(3).fill(moved.network));
  });

  test("removing one keeps the selection, and something to show", () => {
    expect(without({ ...bench, selected: 2 }, 0).selected).toBe(1);
    const onlyFirst = withReplica(withReplica(bench, 1, { shown: false }), 2, { shown: false });
    expect(without(onlyFirst, 0).replicas.map(({ shown }) => shown)).toEqual([true, false]);
  });
});

describe("the sweep", () => {
  const parsed = (each) => sweepSchema.parse(sweepOf(each));

  test("has a family for each replica with a sender, which passes through that replica's recipe", () => {
    const points = planPoints(parsed(bench));
    expect(points.map(({ settings }) => settings[0].value)).toEqual([0.5, 1, 2, 4, 8, 25, 50, 100, 200, 400]);
    expect([points[2].recipe, points[7].recipe]).toEqual([bench.replicas[0].recipe, bench.replicas[2].recipe]);
  });

  test("suggests values that run, for every parameter of every example", () => {
    for (const example of EXAMPLES) {
      for (const parameter of sweepableIn(example.bench.replicas[0].recipe)) {
        const varied = withReplica({ ...example.bench, sampling: {} }, 0, { vary: [suggestAxis(parameter)] });
        expect(parsed(varied).families[0].vary[0].values.length, parameter.path).toBeGreaterThan(1);
      }
    }
  });

  test("drops a parameter that the recipe no longer has", () => {
    const vary = [{ path: "sender.threshold", values: [1] }];
    expect(axesOf({ ...bench.replicas[2], vary })[0].path).toBe("sender.intervalMs");
  });

  test("is the same sweep after a varied parameter is set, and another after any other is", () => {
    const pinned = withReplica(bench, 0, { vary: axesOf(bench.replicas[0]) });
    const { recipe } = bench.replicas[0];
    const keyWith = (change) =>
      sweepKey(parsed(withRecipe(pinned, 0, { ...recipe, sender: { ...recipe.sender, ...change } })));
    expect(keyWith({ threshold: 8 })).toBe(sweepKey(parsed(bench)));
    expect(keyWith({ heartbeatMs: 100 })).not.toBe(sweepKey(parsed(bench)));
  });
});

test("the first example shows what its lesson says", async () => {
  const runs = await Promise.all(EXAMPLES[0].bench.replicas.map(({ recipe }) => simulate(recipe)));
  const [straight, turning, interpolated] = runs.map(({ measures }) => measures);
  expect(straight.jumps).toBeGreaterThan(10);
  expect(turning.jumps).toBe(0);
  expect(turning.meanError).toBeLessThan(straight.meanError);
  expect(turning.bytesPerSecond).toBeLessThan(1.5 * straight.bytesPerSecond);
  expect(interpolated.lagSeconds).toBeCloseTo(0.2, 1);
  expect(interpolated.bytesPerSecond).toBeGreaterThan(5 * turning.bytesPerSecond);
});

test("a thinned series keeps its ends and its extremes, in order", () => {
  const series = fc.array(fc.nat(1000), { minLength: 1, maxLength: 300, size: "max" });
  const check = (values) => {
    const kept = thinOut(values, 10);
    expect(kept).toEqual(kept.toSorted((first, second) => first - second));
    expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
    expect(kept.length).toBeLessThanOrEqual(22);
    expect(kept.map((index) => values[index])).toEqual(
      expect.arrayContaining([Math.min(...values), Math.max(...values)]),
    );
  };
  fc.assert(fc.property(series, check), { seed: 1 });
});

test("replicas keep their own schemes when their drive becomes a photo finish", () => {
  const { bench } = EXAMPLES[0];
  const { drive: _, ...scheme } = bench.replicas[0].recipe;
  const race = withRecipe(bench, 0, recipeSchema.parse({ ...scheme, scenario: "photo-finish" }));
  const parts = ({ replicas }) => replicas.map(({ recipe }) => [recipe.sender, recipe.predictor, recipe.blender]);
  expect(parts(benchSchema.parse(race))).toEqual(parts(bench));
  expect(race.replicas.map(({ recipe }) => recipe.scenario)).toEqual(Array(3).fill("photo-finish"));
});

test("a menu keeps the end of a family's name, which tells it from the next", () => {
  const family = "A: my studio's shipping netcode";
  expect(menuLabel(`${family}, latency 50 ms`, [{ family }])).toBe("A: my studio's shipping…, latency 50 ms");
  expect(menuLabel(family, [{ family }])).toBe(family);
  expect(menuLabel("B: short, loss 5%", [{ family }, { family: "B: short" }])).toBe("B: short, loss 5%");
});
