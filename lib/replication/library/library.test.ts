import fc from "fast-check";
import { expect, test } from "vitest";
import { loadDrive } from "../drives/true-drive";
import { loadReceiver, loadSender, simulate, sweep } from "../index";
import { recipeSchema } from "../recipe";
import { anyRecipe } from "../testing/arbitraries";
import { firstOrderPlugin, ROUGH_RECIPE } from "../testing/plugins";

const plugins = [firstOrderPlugin];
const mine = { ...ROUGH_RECIPE, receiver: { kind: "mine" } };
const withStep = (step, more = {}) => ({
  plugins: [{ kind: "mine", create: () => ({ receive() {}, step }), ...more }],
});
const closeTo = (measures) =>
  Object.fromEntries(
    Object.entries(measures).map(([key, value]) => [key, typeof value === "number" ? expect.closeTo(value, 6) : value]),
  );

test("a first-order plug-in gives the built-in one's poses, jumps and measures, under any sender and network", async () => {
  const scheme = { predictor: fc.constant({ kind: "first-order" }), blender: fc.constant({ kind: "snap" }) };
  const property = fc.asyncProperty(
    anyRecipe({ ...scheme, drive: fc.constant({ kind: "ellipse" }) }),
    async (recipe) => {
      const [own, builtIn] = [
        await simulate({ ...recipe, receiver: { kind: "mine" } }, { plugins }),
        await simulate(recipe),
      ];
      expect(own.cars[0].replica).toEqual(builtIn.cars[0].replica);
      expect(own.measures).toEqual(closeTo(builtIn.measures));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a plug-in can show both cars of a photo finish", async () => {
  const race = { scenario: "photo-finish", seconds: 3, surge: 5, network: ROUGH_RECIPE.network };
  const { measures } = await simulate({ ...race, receiver: { kind: "mine" } }, { plugins });
  expect(measures).toEqual(closeTo((await simulate(race)).measures));
});

test("a plug-in has the starting state first, then every packet in order of arrival, before the step that is due", async () => {
  const calls = [];
  const create = (settings, context) => {
    calls.push({ settings, context });
    return {
      receive: (packet) => calls.push(packet),
      step: (time) => calls.push({ time }) && { x: 0, y: 0, heading: 0 },
    };
  };
  const parameters = { gain: { default: 2 }, on: { default: true }, mode: { default: "b", values: ["a", "b"] } };
  const run = await simulate({ ...mine, leadInSeconds: 0 }, { plugins: [{ kind: "mine", parameters, create }] });
  const [created, first, ...rest] = calls;
  expect(created).toEqual({ settings: { gain: 2, on: true, mode: "b" }, context: { stepSeconds: 0.02 } });
  expect(first).toMatchObject({ sentAt: 0, state: { controls: { steering: first.state.steering } } });
  const arrived = run.cars[0].packets.filter(({ arrivedAt }) => arrivedAt !== null && arrivedAt <= 4);
  const received = rest.filter(({ state }) => state).map(({ sentAt }) => sentAt);
  expect(received).toEqual(arrived.sort((a, b) => a.arrivedAt - b.arrivedAt).map(({ sentAt }) => sentAt));
  expect(received).not.toEqual(received.toSorted((a, b) => a - b));
  for (const [index, { arrivedAt }] of rest.entries()) {
    if (arrivedAt === undefined) continue;
    const wait = rest.slice(index).find(({ state }) => !state).time - arrivedAt;
    expect(wait > -1e-9 && wait < 0.02).toBe(true);
  }
});

test("a plug-in that changes its packets, or keeps one pose object, disturbs nothing else", async () => {
  const pose = { x: 0, y: 0, heading: 0 };
  const create = () => ({
    receive: ({ state }) => Object.assign(state, { x: 1e6 }),
    step: (x) => Object.assign(pose, { x }),
  });
  const recipe = { ...ROUGH_RECIPE, sender: { kind: "spatial" } };
  const [car] = (await simulate({ ...recipe, receiver: { kind: "mine" } }, { plugins: [{ kind: "mine", create }] }))
    .cars;
  expect(car.packets).toEqual((await simulate(recipe)).cars[0].packets);
  expect(car.replica.poses[50].x).toBe(1);
});

test("what a plug-in reads is counted in its bandwidth", async () => {
  const bytes = async (reads) =>
    (await simulate(mine, { plugins: [{ ...firstOrderPlugin, reads }] })).cars[0].packets[0].bytes;
  expect((await bytes(["velocity", "acceleration"])) - (await bytes(undefined))).toBe(8);
});

test.each([
  [() => undefined, "gave no pose at clip time 1.5 s: it gave undefined"],
  [() => ({ x: 1, y: Number.NaN, heading: 0 }), "gave no pose at clip time 1.5 s: y is NaN"],
  [() => ({ x: 1, y: 2 }), "gave no pose at clip time 1.5 s: heading is undefined"],
  [() => ({ x: "1", y: 2, heading: 0 }), 'gave no pose at clip time 1.5 s: x is "1"'],
  [() => ({ x: 1, y: 2, heading: 0, z: 1e300 }), "gave no pose at clip time 1.5 s: z is 1e+300"],
  [async () => ({ x: 1, y: 2, heading: 0 }), 'threw an error at clip time 1.5 s: TypeError: "step" gave a promise'],
  [() => JSON.parse("{"), "threw an error at clip time 1.5 s: SyntaxError"],
])("a faulty step is named, with its time: %#", async (fault, message) => {
  const options = withStep((time) => (time < 1.5 ? { x: 0, y: 0, heading: 0 } : fault()));
  await expect(simulate(mine, options)).rejects.toThrow(`the plug-in "mine" ${message}`);
});

test.each([
  [mine, {}, 'no plug-in declares the receiver "mine" (none is loaded)'],
  [{ ...mine, receiver: { kind: "./mine.js" } }, { plugins }, "(the plug-ins loaded are mine)"],
  [{ ...mine, receiver: { kind: "mine", leadMs: 501 } }, { plugins }, "receiver.leadMs: Too big"],
  [{ ...mine, receiver: { kind: "mine", lead: 5 } }, { plugins }, 'receiver: Unrecognized key: "lead"'],
  [{ ...mine, blender: { kind: "pvb" } }, { plugins }, "blender: a receiver takes the blender's place"],
  [mine, { plugins: [...plugins, ...plugins] }, 'two plug-ins declare the receiver "mine"'],
  [mine, { plugins: [{ default: firstOrderPlugin }] }, "plugins[0]: this is a whole module"],
  [mine, { plugins: [{ kind: "mine" }] }, "plugins[0]: expected a default export"],
  [mine, withStep(null), '"create" must return an object with the functions'],
  [
    mine,
    withStep(null, { create: () => ({ receive: () => Promise.reject(), step() {} }) }),
    '"receive" gave a promise',
  ],
  [mine, withStep(null, { kind: "pvb" }), "kind: a built-in blender has this name"],
  [mine, withStep(null, { parameters: { a: { default: 5, max: 1 } } }), "parameters.a.default: must be from"],
  [mine, withStep(null, { parameters: { file: { default: 5 } } }), "parameters.file: this name is reserved"],
])("a faulty recipe or declaration is refused: %#", async (recipe, options, message) => {
  await expect(simulate(recipe, options)).rejects.toThrow(message);
});

test("a sweep varies a plug-in's parameter within its range, and a family's blender takes the plug-in's place", async () => {
  const intervals = [{ path: "sender.intervalMs", values: [60] }];
  const plan = (values) => ({
    recipe: mine,
    seeds: 1,
    families: [
      { name: "mine", vary: [{ path: "receiver.leadMs", values }] },
      { name: "pvb", change: { blender: { kind: "pvb" } }, vary: intervals },
    ],
  });
  const { points } = await sweep(plan([0, 300]), { plugins });
  const errorOf = async (change) => (await simulate({ ...ROUGH_RECIPE, ...change }, { plugins })).measures.meanError;
  expect(points.map(({ measures }) => measures.meanError)).toEqual([
    await errorOf({}),
    await errorOf({ receiver: { kind: "mine", leadMs: 300 } }),
    await errorOf({ blender: { kind: "pvb" } }),
  ]);
  await expect(sweep(plan([0, 501]), { plugins })).rejects.toThrow("families[0].vary[0].values[1]: Too big");
});

test.each([{ blender: { kind: "pvb" } }, { blender: { kind: "snap" } }, { receiver: { kind: "mine" } }])(
  "a game's own loop shows what the simulator does: %j",
  async (farEnd) => {
    const recipe = { seconds: 5, leadInSeconds: 0, drive: { kind: "ellipse" }, sender: { kind: "dis" }, ...farEnd };
    const [sender, receiver] = [await loadSender(recipe), await loadReceiver(recipe, { plugins })];
    expect(receiver.step(0)).toBeNull();
    const shown = (await loadDrive(recipeSchema.parse(recipe)))().states.map((state, step) => {
      const packet = sender.step(state);
      if (packet) receiver.receive({ ...JSON.parse(JSON.stringify(packet)), arrivedAt: step / 50 });
      return receiver.step(step / 50);
    });
    const { cars, measures } = await simulate(recipe, { plugins });
    expect(shown.map(({ jump, ...pose }) => pose)).toEqual(cars[0].replica.poses.map(closeTo));
    expect(shown.filter(({ jump }) => jump)).toHaveLength(measures.jumps);
  },
);

test("a game is told what its settings or its state lack", async () => {
  await expect(loadSender({})).rejects.toThrow("sender: expected one that sends");
  const sender = await loadSender({ sender: { kind: "periodic" } }, { startTime: 12 });
  expect(() => sender.step({ x: 0, y: 0, heading: 0, vx: 1 })).toThrow("the state's vy is undefined");
  expect(sender.step({ x: 0, y: 0, heading: 0, vx: 1, vy: 0 })).toMatchObject({ sentAt: 12, state: { ax: 0 } });
});
