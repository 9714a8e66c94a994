import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import { decodeClip } from "@/lib/clip/decode";
import { encodeClip } from "@/lib/clip/encode";
import { viewSchema } from "@/lib/clip/view";
import { DRIVING_INPUTS_LIMIT } from "@/lib/limits";
import { randomStream } from "@/lib/maths/random";
import { loadPhysics } from "../car/physics";
import { recipeSchema } from "../recipe";
import { taskOf } from "../scenarios/driving";
import { simulate } from "../simulate";
import { velocityAfterContact } from "./contact";
import { DrivenCar, PHYSICS_VERSION } from "./driven-car";
import { driveAsBot } from "./driver-bot";
import { facing, forwardsOf, unitAt } from "./exact";
import { inputsSchema } from "./inputs";
import { countReversals, suddenBrakings } from "./measure-drive";
import { practiceFaults } from "./practice";
import { RecordedDrive } from "./recorded-drive";
import { replayDrive } from "./replay";

const physics = await loadPhysics();

async function baked(changes = {}) {
  const recipe = recipeSchema.parse({ scenario: "driving", seconds: 10, ...changes });
  const run = await simulate(recipe);
  const clip = decodeClip(encodeClip(composeClip(run, viewSchema.parse({ camera: { kind: "chase" } }))));
  return { clip, task: taskOf(recipe), leader: { motion: run.cars[1].truth, stepSeconds: run.stepSeconds } };
}

const replay = (trial, inputs, driving = {}) => replayDrive(physics, trial, { inputs, driving });
const byBot = (trial, reactionSeconds = 0.6) =>
  driveAsBot(physics, trial.clip, trial.task, { reactionSeconds, unsteadiness: 0.02, random: randomStream(1, "bot") });

function momentsOf({ clip, task }, inputAt) {
  const drive = new RecordedDrive(new DrivenCar(physics, clip, task));
  while (!drive.car.isOver) drive.step({ steering: 0, throttle: 0, brake: 0, ...inputAt(drive.car.now) });
  drive.car.free();
  return drive;
}

const following = await baked();

test("angles made from arithmetic alone are the usual ones", () => {
  fc.assert(
    fc.property(fc.double({ min: -20, max: 20, noNaN: true }), (angle) => {
      const unit = unitAt(angle);
      expect(Math.hypot(unit.x - Math.cos(angle), unit.y - Math.sin(angle))).toBeLessThan(1e-12);
      const back = forwardsOf(facing(unit));
      expect(Math.hypot(back.x - unit.x, back.y - unit.y)).toBeLessThan(1e-7);
    }),
    { seed: 1 },
  );
});

test("this version of the physics ends where it always has, and uses nothing that browsers round differently", () => {
  const inputs = [
    [0, 0, 1, 0],
    [5.5, 1, 1, 0],
    [8.5, -0.2, 0.5, 0],
    [9.5, 0, 0, 0.7],
  ];
  const drive = () =>
    momentsOf(following, ({ step }) => {
      const [, steering, throttle, brake] = inputs.findLast(([seconds]) => seconds * 200 <= step);
      return { steering, throttle, brake };
    });
  const { car, moments } = drive();
  expect(moments.some(({ isTouching }) => isTouching) && moments.some(({ wasPutBack }) => wasPutBack)).toBe(true);
  // Another figure needs another version.
  expect([PHYSICS_VERSION, car.checksums.at(-1)]).toMatchInlineSnapshot(`
    [
      1,
      382316353,
    ]
  `);

  const inexact = ["sin", "cos", "tan", "asin", "acos", "atan", "atan2", "hypot", "exp", "log", "pow"];
  const usual = inexact.map((name) => Math[name]);
  for (const [at, name] of inexact.entries()) Math[name] = (...given) => usual[at](...given) * 1.001;
  try {
    expect(drive().car.checksums).toEqual(car.checksums);
  } finally {
    for (const [at, name] of inexact.entries()) Math[name] = usual[at];
  }
});

describe("the measures of a replay", () => {
  test("a car that is left standing goes nowhere, while the gap grows by all that the leader drives", () => {
    const { outcomes, departsAt } = replay(following, []);
    const { poses } = following.leader.motion;
    const led = poses.map((_, step) =>
      poses.slice(1, step + 1).reduce((sum, { x, y }, at) => sum + Math.hypot(x - poses[at].x, y - poses[at].y), 0),
    );
    expect(outcomes).toMatchObject({
      contacts: 0,
      offRoadSeconds: 0,
      steeringReversals: 0,
      putBacks: 0,
      brakeReactionSeconds: null,
    });
    expect(outcomes.drivenMetres).toBeLessThan(0.05);
    expect(outcomes.meanGap).toBeCloseTo(15 + led.reduce((sum, metres) => sum + metres) / led.length, 0);
    expect(departsAt).toBeNull();
  });

  test("braking 0.8 s after the true car does is a reaction of 0.8 s, and braking already is none", () => {
    const [onset, ...later] = suddenBrakings(following.leader);
    expect(later).toEqual([]);
    expect(
      replay(following, [
        [0, 0, 0.3, 0],
        [onset + 0.8, 0, 0, 1],
      ]).outcomes.brakeReactionSeconds,
    ).toBeCloseTo(0.8, 9);
    expect(replay(following, [[onset - 1, 0, 0, 1]]).outcomes.brakeReactionSeconds).toBeNull();
  });

  test("a wheel that swings both ways each second reverses twice a second, and a tremor is no reversal", () => {
    const swing = (size) => Array.from({ length: 1000 }, (_, step) => size * Math.sin((2 * Math.PI * step) / 100));
    expect([countReversals(swing(0.3)), countReversals(swing(0.04))]).toEqual([20, 0]);
  });

  test("full lock leaves the road, and the barriers put the car back", () => {
    const { outcomes, path } = replay(following, [[0, 0.6, 1, 0]]);
    expect(outcomes.offRoadSeconds).toBeGreaterThan(0.3);
    expect(outcomes.putBacks).toBeGreaterThan(0);
    expect(path.jumps).toHaveLength(outcomes.putBacks);
    for (const step of path.jumps)
      expect(
        Math.hypot(path.poses[step].x - path.poses[step - 1].x, path.poses[step].y - path.poses[step - 1].y),
      ).toBeGreaterThan(10);
  });

  test("a wish to be put back counts once the car is stuck, and not while it is going well", () => {
    expect(replay(following, [], { putBacks: [1] }).outcomes.putBacks).toBe(0);
    expect(replay(following, [], { putBacks: [3.5] }).outcomes.putBacks).toBe(1);
  });

  test("a bot wins a race from near the line, and its time is when it crosses", async () => {
    const race = await baked({ task: "race", gap: 5, topSpeed: 10, startFraction: 0.9, carsAhead: 2 });
    const { inputs, moments, car } = byBot(race);
    const { outcomes } = replay(race, inputs);
    const [start] = race.clip.world.road.centreLine;
    expect(Math.abs(moments[Math.round(200 * outcomes.finishSeconds)].state.x - start.x)).toBeLessThan(0.2);
    expect(outcomes.overtakeSeconds).toBeLessThan(car.steps / 200);
  });
});

test("a replica stops the car that runs into it, and is never passed through", () => {
  const { moments } = momentsOf(following, ({ step }) => ({ throttle: step < 1200 ? 1 : 0 }));
  const early = moments.slice(0, 1200);
  expect(early.some(({ isTouching }) => isTouching)).toBe(true);
  expect(Math.min(...early.map(({ gap }) => gap))).toBeGreaterThan(-1);
});

test("a replica that snaps right onto the car eases it out", () => {
  const still = { x: 0, y: 0, forwards: { x: 1, y: 0 }, velocity: { x: 0, y: 0 } };
  const { x, y } = velocityAfterContact(still, still);
  expect(Math.hypot(x, y)).toBeCloseTo(7.2, 9);
  expect(velocityAfterContact(still, { ...still, y: 1.81 })).toBeNull();
});

test("a control delay gives the drive that pressing that much later gives", () => {
  const late = { ...following, task: { ...following.task, waitSteps: 60 } };
  const delayed = replay(late, [
    [0, 0, 0.5, 0],
    [3, 0.2, 0.5, 0],
  ]);
  expect(delayed.path).toEqual(
    replay(following, [
      [0.3, 0, 0.5, 0],
      [3.3, 0.2, 0.5, 0],
    ]).path,
  );
});

test("a replay that leaves the browser's checksums says by which second", () => {
  const { inputs, car } = byBot(following);
  const sent = JSON.parse(JSON.stringify(inputs));
  const { checksums } = car;
  expect(replay(following, sent, { checksums }).departsAt).toBeNull();
  expect(
    replay(
      following,
      sent.filter(([seconds]) => seconds < 4.2),
      { checksums },
    ).departsAt,
  ).toBe(5);
  expect(replay(following, sent, { checksums: checksums.slice(0, 7) }).departsAt).toBe(8);
});

test("a stick that changes at every step of the longest trial stays within the limit, and is heard to the end", () => {
  const car = { steps: 300 * 200, now: { step: 0 }, step: () => ({ step: ++car.now.step }) };
  const drive = new RecordedDrive(car);
  const random = randomStream(1, "stick");
  while (car.now.step < car.steps)
    drive.step({ steering: 4 * random() - 2, throttle: -random(), brake: random() - 0.9 });
  expect(inputsSchema.safeParse(drive.inputs).success).toBe(true);
  expect(drive.inputs.length).toBeGreaterThan(0.99 * DRIVING_INPUTS_LIMIT);
  expect(drive.inputs.at(-1)[0]).toBeGreaterThan(299.9);
});

test("a bot passes the practice, and standing still or leaving the road does not", () => {
  expect(practiceFaults(byBot(following, 1).moments)).toEqual([]);
  expect(practiceFaults(momentsOf(following, () => ({})).moments)).toEqual(["tooSlow"]);
  expect(practiceFaults(momentsOf(following, () => ({ steering: 0.6, throttle: 1 })).moments)).toContain("offRoad");
});

test("the passenger's camera and car are the same under every replica", async () => {
  const { clip } = await baked({ sender: { kind: "spatial", threshold: 3 } });
  expect([clip.camera, clip.cars[0]]).toEqual([following.clip.camera, following.clip.cars[0]]);
  expect(clip.cars[1].jumps.length).toBeGreaterThan(0);
});
