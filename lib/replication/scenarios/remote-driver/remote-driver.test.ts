import { expect, test } from "vitest";
import { botControls, planRace } from "../../car/bot";
import { loadPhysics } from "../../car/physics";
import { circuitRoad } from "../../car/track";
import { DEFAULT_VEHICLE } from "../../car/vehicle";
import { networkSchema } from "../../stepping/network";
import { measure, run as play } from "../../testing/recipes";
import { asReceived, replaying } from "./foresight";
import { connectDriver } from "./session";
import { createStepper } from "./stepper";

const lap = (mode, network = {}, rest = {}) =>
  measure({ scenario: "remote-driver", seconds: 1, mode, network, ...rest });
const local = await play({ scenario: "remote-driver", mode: "local", network: { latencyMs: 300 } });

async function drive(steps, network, foresight, stepHz = 50) {
  const plan = planRace(circuitRoad(14), DEFAULT_VEHICLE);
  const physics = await loadPhysics();
  const [server, client] = [0, 1].map(() =>
    createStepper(physics, DEFAULT_VEHICLE, { ...plan.line.at(80), speed: 20 }, stepHz),
  );
  const bot = (observed) => botControls(plan, observed);
  const step = connectDriver({
    server,
    bot,
    foresee: foresight(client.advance, stepHz),
    network: networkSchema.parse(network),
    stepHz,
    seed: 1,
  });
  const ticks = Array.from({ length: steps }, step);
  for (const stepper of [server, client]) stepper.free();
  return ticks;
}

test("the local bot laps on the track whatever the network, and the lap is timed beyond the clip's end", () => {
  expect(local.cars[0].truth.poses).toHaveLength(1001);
  expect(local.measures).toMatchObject({ unfinished: false, offTrackSeconds: 0, maxError: 0 });
  expect(local.measures.lapSeconds).toBeCloseTo(40.6, 0);
  const [start] = local.world.road.centreLine;
  expect(local.cars[0].truth.poses[0].x - start.x).toBeLessThan(1);
  expect(local.cars[0].truth.poses[0].x - start.x).toBeGreaterThanOrEqual(0);
});

test.each(["naive", "dead-reckoning", "replay"])(
  "with no latency, %s drives exactly as the local bot does",
  async (mode) => {
    const predictor = { kind: "turn-accel" };
    expect(await play({ scenario: "remote-driver", mode, predictor })).toEqual(local);
  },
);

test.each([
  [50, 20],
  [50, 200],
  [60, 100],
  [30, 100],
])("at %i Hz and %i ms, the replayed state is the server's when the command arrives", async (stepHz, latencyMs) => {
  const ticks = await drive(300, { latencyMs }, replaying, stepHz);
  const steps = (latencyMs * stepHz) / 1000;
  // The first command's answer has come back.
  for (let step = 2 * steps + 1; step < ticks.length - steps; step++) {
    expect(ticks[step].landsAt).toBe(step + steps);
    expect(ticks[step].believed).toEqual(ticks[step + steps].state);
  }
  expect(Math.abs(ticks.at(-1).state.heading - ticks[0].state.heading)).toBeGreaterThan(0.5);
});

test("keeping the last replay gives what replaying everything does, under jitter and loss", async () => {
  const network = { latencyMs: 80, jitter: 0.2, loss: 0.05 };
  const afresh = (advance) => (view) => replaying(advance, 50)(view);
  expect(await drive(300, network, replaying)).toEqual(await drive(300, network, afresh));
});

test("the naive bot is shown the state of one latency ago", async () => {
  const ticks = await drive(100, { latencyMs: 100 }, () => asReceived);
  expect(ticks.slice(5).map(({ believed }) => believed)).toEqual(ticks.slice(0, -5).map(({ state }) => state));
});

test("the estimate moves an eighth of the way to each new response time", async () => {
  const estimates = [];
  const watch = () => (view) => {
    estimates.push(view.responseSteps);
    return view.snapshot.state;
  };
  // Each way takes one step at first, and nine from the hundredth packet on.
  await drive(200, { delaysMs: [...Array(100).fill(20), ...Array(100).fill(180)] }, watch);
  expect(estimates[99]).toBe(2);
  // Reports slow down first (1 + 9), and then the commands that they answer (9 + 9).
  expect(estimates.slice(108, 112)).toEqual([2, 3, 4, 5]);
  expect(estimates.at(-1)).toBe(18);
});

test("replay laps within 5% of the local bot at round trips of 150 and 400 ms, where the naive bot leaves the track", async () => {
  for (const latencyMs of [75, 200]) {
    const replay = await lap("replay", { latencyMs, jitter: 0.2, loss: 0.05 });
    expect(Math.abs(replay.lapSeconds / local.measures.lapSeconds - 1)).toBeLessThan(0.05);
    expect(replay.offTrackSeconds).toBe(0);
  }
  const naive = await lap("naive", { latencyMs: 200 });
  expect(naive.offTrackSeconds).toBeGreaterThan(5);
  expect(naive.lapSeconds).toBeGreaterThan(1.09 * local.measures.lapSeconds);
  expect(naive.meanLineDistance).toBeGreaterThan(3 * local.measures.meanLineDistance);
});

test("a bot that is never heard finishes no lap, and still makes a clip", async () => {
  const run = await play({ scenario: "remote-driver", seconds: 2, stepHz: 10, network: { loss: 1 } });
  expect(run.measures).toMatchObject({
    lapSeconds: null,
    unfinished: true,
    meanError: null,
    offTrackSeconds: null,
    meanLineDistance: null,
  });
  expect(run.cars[0].truth.poses).toHaveLength(21);
});
