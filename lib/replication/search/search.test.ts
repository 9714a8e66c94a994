import { expect, test } from "vitest";
import { ARTEFACTS } from "../artefacts";
import { sizesAmong } from "../rating/inputs";
import { rateMotion } from "../rating/rate";
import { simulatedModel } from "../rating/testing/models";
import { recipeSchema } from "../recipe";
import { createSimulator } from "../simulate";
import { runRecipe } from "../sweep";
import { planPoints, sweepSchema } from "../sweep-plan";
import { every } from "../testing/recipes";
import { goalOf, standingOf } from "./goal";
import { searchPlanSchema } from "./plan";
import { runSearch } from "./search";

const recipe = {
  seconds: 4,
  drive: { kind: "circle", radius: 50, speed: 30 },
  network: { latencyMs: 50, loss: 0.15 },
  sender: every(100),
};
const vary = [{ path: "sender.intervalMs", values: [100, 800, 40, 400, 200] }];
const sweep = sweepSchema.parse({
  recipe,
  seeds: 4,
  families: [
    { name: "snapping", vary },
    { name: "blending", change: { blender: { kind: "offset-decay" } }, vary },
    { name: "holding", change: { predictor: { kind: "hold" } }, vary },
  ],
});

const simulator = createSimulator();
const everyRun = [];
for (const point of planPoints(sweep)) {
  const runs = [];
  for (let index = 0; index < sweep.seeds; index++)
    runs.push(await simulator.measure(runRecipe(sweep, point.recipe, index)));
  everyRun.push({ family: point.family, interval: point.settings[0].value, runs });
}

/** Each family's longest interval at which the first runs all pass, by trying everything. */
function cheapest(passes, seeds = sweep.seeds) {
  const passing = everyRun.filter(({ runs }) => runs.slice(0, seeds).every(passes));
  return Object.fromEntries(
    passing.sort((a, b) => a.interval - b.interval).map((each) => [each.family, each.interval]),
  );
}

const found = ({ finalists }) =>
  Object.fromEntries(finalists.map(({ family, settings }) => [family, settings[0].value]));

test("under any limit it finds what trying everything finds, and one lucky run does not make a finalist", async () => {
  let luckyOnes = 0;
  for (const most of [0.05, 0.1, 0.2, 0.3, 0.5, 0.7]) {
    const result = await runSearch(sweep, { limits: { artefacts: { straying: { most } } } });
    const passes = ({ straying }) => straying <= most;
    expect(found(result)).toEqual(cheapest(passes));
    expect(result.finalists.length + result.unmet.length).toBe(3);
    const bytes = result.finalists.map(({ measures }) => measures.bytesPerSecond);
    expect(bytes).toEqual(bytes.toSorted((a, b) => a - b));
    if (JSON.stringify(cheapest(passes, 1)) !== JSON.stringify(cheapest(passes))) luckyOnes++;
  }
  expect(luckyOnes).toBeGreaterThan(0);
});

test("a finalist keeps the rating on every run, and what cannot be rated is none", async () => {
  const model = simulatedModel();
  const result = await runSearch(sweep, { model, minRating: 3.5 });
  expect(found(result)).toEqual(cheapest((run) => rateMotion(model, sizesAmong(run)).rating?.value >= 3.5));
  expect(result.finalists[0].rating.value).toBeGreaterThanOrEqual(3.5);
  expect(result.model.simulated).toBe(true);
  const holding = result.unmet.find(({ family }) => family === "holding");
  expect(holding.rating).toBeNull();
  expect(holding.faults.join()).toMatch(/was rated/);
});

test("with no aim, a finalist is no worse than the recipe by enough to matter", async () => {
  const result = await runSearch(sweep, {});
  const own = everyRun.find(({ family, interval }) => family === "snapping" && interval === 100).runs;
  const noWorse = (run) =>
    ARTEFACTS.every(({ key, limits }) => {
      const worst = Math.max(...own.map((each) => each[key]));
      return run[key] <= Math.max(worst + limits.rise, 1.25 * worst);
    });
  expect(found(result)).toEqual(cheapest(noWorse));
  expect(found(result).snapping).toBe(100);
  expect(result.current.faults).toEqual([]);
});

test("a recipe gives a sweep of its own scheme and the usual ones, which can be saved and read again", () => {
  const planned = searchPlanSchema(recipe).parse(recipe);
  expect(planned.recipe).toEqual(recipeSchema.parse(recipe));
  expect(planned.families[0]).toMatchObject({ name: "your scheme", vary: [{ path: "sender.intervalMs" }] });
  expect(sweepSchema.parse(JSON.parse(JSON.stringify(planned)))).toEqual(planned);
});

test("it refuses a scenario, a rating with no model, and a rating off the scale", async () => {
  const scenario = { scenario: "photo-finish" };
  expect(() => searchPlanSchema(scenario).parse(scenario)).toThrow(/needs a drive/);
  await expect(runSearch(sweep, { minRating: 4 })).rejects.toThrow(/needs a model/);
  await expect(runSearch(sweep, { model: simulatedModel(), minRating: 0 })).rejects.toThrow(/from 1 to 7/);
});

test("it claims no limit on what its drive cannot show, and refuses a goal of only such limits", async () => {
  const search = (artefacts) =>
    runSearch({ ...sweep, seeds: 1, families: sweep.families.slice(0, 1) }, { limits: { artefacts } });
  const passingThrough = { most: 0 };
  expect((await search({ passingThrough, lag: { most: 1 } })).goal.most).toEqual({ lag: 1 });
  await expect(search({ passingThrough })).rejects.toThrow("passingThrough needs two cars or more");
});

test("the limits can waive the range of an artefact with no weight, as they do in a check", () => {
  const aim = { model: simulatedModel(), minRating: 3.5 };
  const faultsUnder = (limits) => standingOf(goalOf(aim, []), { ...aim, limits }, [{ offRoad: 20 }]).faults;
  expect(faultsUnder(undefined)).toEqual([expect.stringMatching(/^Leaving the road: 20%/)]);
  expect(faultsUnder({ artefacts: { offRoad: { ignore: true } } })).toEqual([]);
});
