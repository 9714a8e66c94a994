import { expect, test } from "vitest";
import { recipeSchema } from "../recipe";
import { wrapAngle } from "../state";
import { mean, stepLengths } from "../testing/recipes";
import { mapRoad } from "./road-map";
import { loadDrive } from "./true-drive";

const drive = async (settings, rest = {}) => (await loadDrive(recipeSchema.parse({ drive: settings, ...rest })))();
const slipDegrees = (state) => (Math.abs(wrapAngle(Math.atan2(state.vy, state.vx) - state.heading)) * 180) / Math.PI;

test.each([
  ["ellipse", 28.77],
  ["stadium", 30.71],
])("the %s is lapped at a steady %d m/s, from the middle of a long side", async (kind, speed) => {
  const { states } = await drive({ kind });
  for (const length of stepLengths(states)) expect(length * 50).toBeCloseTo(speed, 1);
  for (const [step, x, y] of [
    [0, 0, -50],
    [250, 125, 0],
    [500, 0, 50],
    [1000, 0, -50],
  ]) {
    expect(Math.hypot(states[step].x - x, states[step].y - y)).toBeLessThan(1e-6);
  }
  expect((await drive({ kind, startFraction: 0.25 })).states[0].x).toBeCloseTo(125);
});

test("the wheels are turned by as much as the path bends", async () => {
  expect((await drive({ kind: "circle", radius: 27 })).states[0].steering).toBeCloseTo(Math.atan(0.1));
});

test.each(["circle", "ellipse", "stadium", "circuit", "random-keys"])(
  "%s sends the true rates of change",
  async (kind) => {
    const { past, states } = await drive({ kind });
    const all = [...past, ...states];
    const misfit = (value, rate) =>
      mean(
        all
          .slice(1, -1)
          .map((state, index) => Math.abs(wrapAngle(all[index + 2][value] - all[index][value]) * 25 - state[rate])),
      );
    expect(Math.max(misfit("x", "vx"), misfit("y", "vy"), misfit("heading", "yawRate"))).toBeLessThan(0.02);
    expect(Math.max(misfit("vx", "ax"), misfit("vy", "ay"))).toBeLessThan(0.1);
  },
);

test.each([{}, { grip: 0.3, power: 600, mass: 300 }, { grip: 1.6, power: 600, mass: 300 }])(
  "the bot laps the circuit on the road, with %j",
  async (vehicle) => {
    const { world, states } = await drive(
      { kind: "circuit", startFraction: 0.5, ...vehicle },
      { seconds: 80, stepHz: 10 },
    );
    const map = mapRoad(world.road);
    const places = states.map(map.locate);
    expect(Math.abs(places[0].along - map.length / 2)).toBeLessThan(0.5);
    expect(Math.max(...places.map(({ left }) => Math.abs(left)))).toBeLessThan(world.road.width / 2 - 1);
    expect(stepLengths(states).reduce((sum, length) => sum + length)).toBeGreaterThan(map.length);
    expect(Math.max(...states.map(({ brake }) => brake))).toBeGreaterThan(0.2);
  },
);

test("random keys make the car slide, stop and reverse, and the seed chooses them", async () => {
  const { states } = await drive({ kind: "random-keys" }, { seconds: 150 });
  const slips = states.filter(({ vx, vy }) => Math.hypot(vx, vy) > 2).map(slipDegrees);
  expect(slips.some((slip) => slip > 15 && slip < 90)).toBe(true);
  expect(slips.some((slip) => slip > 150)).toBe(true);
  expect((await drive({ kind: "random-keys" }, { seed: 2 })).states[500]).not.toEqual(states[500]);
});

test("a physics drive is the same at any step rate and length", async () => {
  const [long, short] = [
    await drive({ kind: "random-keys" }),
    await drive({ kind: "random-keys" }, { seconds: 5, stepHz: 60 }),
  ];
  expect(short.states[300].x).toBeCloseTo(long.states[250].x, 6);
});
