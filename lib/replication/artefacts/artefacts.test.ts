import { describe, expect, test } from "vitest";
import { viewSchema } from "@/lib/clip/view";
import { relativeError, run } from "../testing/recipes";
import { ARTEFACTS } from ".";
import { momentsOf } from "./moments";
import { artefactsOfRun, footageOfRun } from "./of-run";
import { survey } from "./survey";
import { circle, displaced, filmed, footageOf, frameTimes, PERIOD, PLANTED, straight } from "./testing/motions";

const SECONDS = 6 * PERIOD;
const RATES = [30, 60, 144, "uneven"];
const surveyOf = (replica, { rate = 60, truth = circle() } = {}) =>
  survey(footageOf(filmed(frameTimes(SECONDS, rate), truth, replica)))[0];
const planted = (key, size) => (time) => footageOf(filmed(time, circle(), PLANTED[key](circle(), size)));

/** A fault in each, and its level as worked out by hand. */
const KNOWN = {
  snaps: [planted("snaps", 0.8), 0.8 / PERIOD],
  freezes: [planted("freezes", 0.4), (100 * 0.4) / PERIOD],
  rubberBanding: [planted("rubberBanding", 0.7), 0.7 / PERIOD],
  shiver: [planted("shiver", 0.05), 0.05],
  judder: [planted("judder", 0.1), 0.1],
  wobble: [planted("wobble", 0.03), 0.03],
  bounce: [planted("bounce", 0.04), 0.04],
  sliding: [planted("sliding", 0.2), 0.2],
  lag: [planted("lag", 0.15), 0.15],
  straying: [planted("straying", 1.5), 1.5],
  // A sine of 10 m is beyond 5 m for two thirds of the time.
  offRoad: [
    (time) =>
      footageOf(
        filmed(
          time,
          straight(),
          displaced(straight(), (t) => ({ left: 10 * Math.sin((2 * Math.PI * t) / PERIOD) })),
        ),
      ),
    200 / 3,
  ],
  // It weaves through a car 3 m to its left. Bodies are 1.8 m wide and may touch by 0.315 m, so it is inside from 1.515 m on.
  passingThrough: [
    (time) =>
      footageOf(
        filmed(
          time,
          straight(),
          displaced(straight(), (t) => ({ left: 3.03 * Math.sin((2 * Math.PI * t) / PERIOD) })),
        ),
        filmed(time, straight(30, 3), straight(30, 3), "2"),
      ),
    100 / 3,
  ],
};

describe.each(ARTEFACTS.map(({ key }) => key))("%s", (key) => {
  test("has its known level within 5% at any frame rate, and none in a faultless replica", () => {
    const [footageAt, expected] = KNOWN[key];
    for (const rate of RATES) {
      const { levels } = survey(footageAt(frameTimes(SECONDS, rate)))[0];
      expect(relativeError(levels[key], expected), `${levels[key]} at ${rate}`).toBeLessThan(0.05);
    }
    const time = frameTimes(5, "uneven");
    const [faultless] = survey(footageOf(filmed(time, circle(), circle()), filmed(time, circle(90), circle(90), "2")));
    expect(faultless.levels[key]).toBeCloseTo(0, 9);
  });
});

test("a steady lag, a shiver, a wobble and a bounce each show as nothing else that matters", () => {
  for (const [key, size] of Object.entries({ lag: 0.3, shiver: 0.1, wobble: 0.05, bounce: 0.1 })) {
    for (const rate of RATES) {
      const { levels } = surveyOf(PLANTED[key](circle(), size), { rate });
      const others = ARTEFACTS.filter((other) => other.key !== key && levels[other.key] > other.limits.rise);
      expect(
        others.map((other) => other.key),
        `${key} at ${rate}`,
      ).toEqual([]);
    }
  }
});

test("a gradual pull backwards is rubber-banding and no snap, and slowing down is neither", () => {
  // Time runs backwards at full speed for 0.1 s, which loses 6 m, and is then made up over 2 s.
  const lost = (since) => (since < 0 ? 0 : since < 0.1 ? 2 * since : Math.max(0, 0.2 - 0.1 * (since - 0.1)));
  for (const rate of RATES) {
    const { levels } = surveyOf((time) => circle()(time - lost(time - 7.01)), { rate });
    expect(relativeError(levels.rubberBanding, 6 / SECONDS)).toBeLessThan(0.05);
    expect(levels.snaps).toBe(0);
  }
  expect(surveyOf((time) => circle()(time - lost(time - 7.01) / 4)).levels).toMatchObject({
    rubberBanding: 0,
    freezes: 0,
  });
});

test("moments have their time and size, the worst first", () => {
  const left = (time) => (time >= 12.3 ? 2 : 0) - (time >= 21 ? 0.5 : 0);
  const car = surveyOf(displaced(circle(), (time) => ({ left: left(time) })));
  const snaps = ARTEFACTS.find(({ key }) => key === "snaps");
  expect(momentsOf(snaps, car)).toEqual([
    { seconds: expect.closeTo(12.3, 1), size: expect.closeTo(2, 2), degrees: null, cause: "unprovoked" },
    { seconds: expect.closeTo(21, 1), size: expect.closeTo(0.5, 2), degrees: null, cause: "recovery" },
  ]);
});

test("a stall within one frame is a recovery, and a leap back of the same size that stays is unprovoked", () => {
  const pulls = ARTEFACTS.find(({ key }) => key === "rubberBanding");
  const worstWith = (isBack) => {
    const replica = displaced(straight(), (time) => ({ ahead: isBack(time) ? -0.8 : 0 }));
    return momentsOf(pulls, surveyOf(replica, { rate: 30, truth: straight() }))[0];
  };
  const size = expect.closeTo(0.8, 2);
  expect(worstWith((time) => time > 19.99 && time < 20.01)).toMatchObject({ size, cause: "recovery" });
  expect(worstWith((time) => time > 19.99)).toMatchObject({ size, cause: "unprovoked" });
});

test("a car that is not predicted has its known snaps, lag and straying at any frame rate, out of step with its packets", () => {
  for (const hertz of [4.7, 9.3]) {
    const held = (time) => straight()(Math.floor(time * hertz) / hertz);
    const known = { snaps: 30, lag: 1 / hertz / 2, straying: 30 / hertz / 4 };
    for (const rate of RATES) {
      const { levels } = surveyOf(held, { rate, truth: straight() });
      for (const [key, level] of Object.entries(known))
        expect(relativeError(levels[key], level), `${key} of ${hertz} Hz at ${rate}`).toBeLessThan(0.05);
    }
  }
});

test("what the true car does is not the replica's fault: stopping, reversing, a crash, a respawn or a slow tick", () => {
  const courses = {
    reversing: (time) => ({ x: 30 * Math.sin(time / 2), y: 0, z: 0, heading: 0 }),
    crash: (time) => straight()(Math.min(time, 10.004)),
    respawn: (time) => circle()(time < 10 ? time : time - 8),
  };
  const cases = Object.entries(courses).map(([name, truth]) => [name, truth, (time) => truth(time - 0.1)]);
  cases.push(["slow tick", (time) => circle()(Math.floor(time * 20 + 1e-6) / 20), (time) => circle()(time - 0.1)]);
  for (const [name, truth, replica] of cases) {
    const { levels } = surveyOf(replica, { truth });
    expect(levels.lag, name).toBeCloseTo(0.1, 2);
    expect(
      ARTEFACTS.filter(({ key, limits }) => key !== "lag" && levels[key] > limits.rise / 3).map(({ key }) => key),
      name,
    ).toEqual([]);
  }
});

test("nothing is measured across the time for which a car is missing", () => {
  const time = frameTimes(SECONDS, 60).filter((when) => when < 10 || when > 20);
  const [{ seconds, levels }] = survey(
    footageOf(filmed(time, circle(), (when) => circle()(when < 15 ? when : when - 0.2))),
  );
  expect(seconds).toBeCloseTo(SECONDS - 10.2, 0);
  expect(levels).toMatchObject({ snaps: 0, rubberBanding: 0, freezes: 0 });
});

test("true cars that overlap, and cars on a bridge, do not pass through each other", () => {
  const time = frameTimes(5, 30);
  const levelWith = (truth, replica) =>
    survey(footageOf(filmed(time, straight(), straight()), filmed(time, truth, replica, "2")))[0].levels.passingThrough;
  expect(levelWith(straight(30, 3), straight())).toBeCloseTo(100);
  expect(levelWith(straight(), straight())).toBe(0);
  expect(
    levelWith(
      straight(30, 3),
      displaced(straight(), () => ({ up: 4 })),
    ),
  ).toBe(0);
});

test("a size on screen is the angle at the camera, and is nothing along the line of sight", () => {
  const car = filmed(frameTimes(SECONDS, 60), straight(), PLANTED.shiver(PLANTED.judder(straight(), 0.1), 0.05));
  const camera = { x: car.truth.x.map((x) => x - 20), y: car.truth.y, z: null };
  const [{ readings }] = survey(footageOf({ ...car, camera }));
  expect(relativeError(readings.shiver.onScreen.level, (0.05 / 20) * (180 / Math.PI))).toBeLessThan(0.03);
  expect(readings.judder.onScreen.level).toBeLessThan(0.002);
  expect(readings.wobble.onScreen).toBeNull();
});

test("a camera's altitude is no distance from a car whose own is not known", () => {
  const { truth, replica, ...car } = filmed(frameTimes(5, 60), straight(), PLANTED.straying(straight(), 1));
  const camera = { x: truth.x.map((x) => x - 20), y: replica.y, z: truth.z.map(() => 300) };
  const [{ readings }] = survey(
    footageOf({ ...car, truth: { ...truth, z: null }, replica: { ...replica, z: null }, camera }),
  );
  expect(readings.straying.onScreen.level).toBeCloseTo(Math.atan(1 / 20) * (180 / Math.PI), 3);
});

test("a simulated run has the snaps that its receiver made, and leaves its road when the closed form says", async () => {
  const drive = { kind: "circle", radius: 50, speed: 30 };
  const snapping = await run({ seconds: 20.2, drive, sender: { kind: "periodic", intervalMs: 500 } });
  const { jumps, maxJump } = snapping.measures;
  const levels = artefactsOfRun(snapping, viewSchema.parse({}));
  expect(relativeError(levels.snaps, (jumps * maxJump) / 20.2)).toBeLessThan(0.05);
  // A leap is the gap between the old course and the new one halfway through its frame, here 0.01 s before the packet.
  // At the packet itself, the tangent has gone 15 m and the true car 0.3 rad.
  const gap = Math.hypot(
    50 * Math.sin(0.3) - 0.3 * Math.cos(0.3) - 14.7,
    50 * (1 - Math.cos(0.3)) - 0.3 * Math.sin(0.3),
  );
  const snaps = ARTEFACTS.find(({ key }) => key === "snaps");
  expect(momentsOf(snaps, survey(footageOfRun(snapping))[0])[0].size).toBeCloseTo(gap, 3);
  expect(levels).toMatchObject({ offRoad: 0, passingThrough: null });
  expect(levels.snapsDegrees).toBeGreaterThan(0);
  expect(artefactsOfRun(snapping)).not.toHaveProperty("snapsDegrees");

  // Going straight on, it is 5 m outside the circle after √(55² − 50²) m.
  const wide = await run({ drive: { ...drive, roadWidth: 10 }, sender: { kind: "periodic", intervalMs: 2000 } });
  expect(relativeError(artefactsOfRun(wide).offRoad, 100 * (1 - Math.sqrt(55 ** 2 - 50 ** 2) / 60))).toBeLessThan(0.03);
});
