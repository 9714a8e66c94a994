import fc from "fast-check";
import { expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { viewSchema } from "@/lib/clip/view";
import { recipeSchema } from "../recipe";
import { runSweep } from "../sweep";
import { sweepSchema } from "../sweep-plan";
import { run as play } from "../testing/recipes";

const race = (rest) => play({ scenario: "photo-finish", seconds: 4, ...rest });
const EVERY_STEP = { sender: { kind: "periodic", intervalMs: 1 } };
const HOLD = { ...EVERY_STEP, predictor: { kind: "hold" }, blender: { kind: "snap" } };

test("with a packet every step, hold and snap, both claim the win just when the gap is under speed × latency", async () => {
  const races = fc.record({
    speed: fc.integer({ min: 5, max: 90 }),
    stepHz: fc.constantFrom(30, 50, 60),
    latencyMs: fc.integer({ min: 0, max: 400 }),
    gapSeconds: fc.integer({ min: -500, max: 500 }).map((ms) => ms / 1000),
  });
  const holds = async ({ speed, stepHz, latencyMs, gapSeconds }) => {
    const [gap, latency] = [Math.abs(gapSeconds), latencyMs / 1000];
    // A packet waits for the next step.
    fc.pre(gap < latency - 1e-6 || gap > latency + 1 / stepHz);
    const { measures } = await race({ ...HOLD, speed, stepHz, gap: speed * gapSeconds, network: { latencyMs } });
    expect(measures).toMatchObject({ bothClaimWin: gap < latency, viewsDisagree: gap < latency });
  };
  await fc.assert(fc.asyncProperty(races, holds), { seed: 7, numRuns: 60 });
});

test("each driver sees the other speed × latency behind where it is", async () => {
  const { measures } = await race({ ...HOLD, speed: 30, gap: 1, network: { latencyMs: 100 } });
  expect(measures.orangeViewLead).toBeCloseTo(4, 9);
  expect(measures.blueViewLead).toBeCloseTo(-2, 9);
  expect(measures.meanError).toBeCloseTo(3, 1);
});

test("dead reckoning settles a steady race at any latency, and a dead heat is nobody's win", async () => {
  expect((await race({ gap: 0.05, network: { latencyMs: 500 } })).measures).toMatchObject({
    bothClaimWin: false,
    viewsDisagree: false,
  });
  expect((await race({ ...HOLD, gap: 0 })).measures).toMatchObject({ bothClaimWin: false, viewsDisagree: false });
});

test("replicas that run ahead make both drivers think that they lost", async () => {
  const late = { surge: 12, gap: 0, ...EVERY_STEP, network: { latencyMs: 400 } };
  const runs = await Promise.all(
    [1, 2, 3, 4, 5, 6, 7, 8].map(async (seed) => (await race({ ...late, seed })).measures),
  );
  const bothLost = runs.filter(({ orangeViewLead, blueViewLead }) => orangeViewLead < 0 && blueViewLead > 0);
  expect(bothLost.length).toBeGreaterThan(0);
  for (const measures of bothLost) expect(measures).toMatchObject({ bothClaimWin: false, viewsDisagree: true });
});

test.each([
  ["blue", 1, [true, false], -2],
  ["orange", 0, [false, true], 4],
  ["truth", 0, [false, false], 1],
])(
  "the clip that shows %s has that driver's own car true, and the lead that they see",
  async (shows, own, errs, lead) => {
    const run = await race({ ...HOLD, shows, speed: 30, gap: 1, network: { latencyMs: 100 } });
    expect(run.cars.map(({ errors }) => errors[100] > 0)).toEqual(errs);
    const { cars, camera } = composeClip(run, viewSchema.parse({ camera: { kind: "chase" } }));
    expect(cars[0].poses[100].x - cars[1].poses[100].x).toBeCloseTo(lead, 9);
    expect(camera.poses[100].target.y).toBe(run.cars[own].truth.poses[100].y);
    expect(run.measures.bothClaimWin).toBe(true);
  },
);

test("the true winner crosses the start line first, by the gap, however the cars surge, and never leaves the road", async () => {
  const { cars, world } = await race({ seconds: 60, speed: 40, gap: -2, surge: 8, stepHz: 200 });
  const [orange, blue] = cars.map(({ truth }) => truth.poses);
  const step = blue.findIndex(({ x }) => x >= 0);
  expect(blue[step].x - orange[step].x).toBeCloseTo(2, 1);
  expect(world.road.centreLine[0]).toEqual({ x: 0, y: 0 });
  const straight = world.road.centreLine.filter(({ y }) => y === 0).map(({ x }) => x);
  expect(Math.min(...straight)).toBeLessThan(orange[0].x);
  expect(Math.max(...straight)).toBeGreaterThan(blue.at(-1).x);
});

test("each direction loses packets of its own, and a sweep gives the share of disputed races", async () => {
  const recipe = { scenario: "photo-finish", seconds: 3, ...HOLD, network: { latencyMs: 100, loss: 0.5 } };
  const lost = async (shows, car) =>
    (await play({ ...recipe, shows })).cars[car].packets.map(({ arrivedAt }) => arrivedAt === null);
  expect(await lost("blue", 0)).not.toEqual(await lost("orange", 1));
  const families = [{ name: "hold", vary: [{ path: "gap", values: [2, 3.3, 30] }] }];
  const { points } = await runSweep(sweepSchema.parse({ recipe, seeds: 40, families }));
  const [sure, doubtful, clear] = points.map(({ measures }) => measures.bothClaimWin);
  expect([sure, clear]).toEqual([1, 0]);
  expect(doubtful).toBeGreaterThan(0.2);
  expect(doubtful).toBeLessThan(0.8);
});

test("a scenario's recipe names what is wrong with it", () => {
  const fault = (recipe) =>
    recipeSchema.safeParse(recipe).error.issues.map(({ path, message }) => `${path}: ${message}`);
  expect(fault({ scenario: "race" })).toEqual([
    'scenario: unknown scenario "race" (the scenarios are pursuit, remote-driver, photo-finish, driving, field)',
  ]);
  expect(fault({ scenario: "photo-finish", drive: { kind: "straight" } })).toEqual([': Unrecognized key: "drive"']);
  expect(fault({ scenario: "photo-finish", sender: { kind: "logged" } })).toEqual([
    "sender: only a log has this sender",
  ]);
});
