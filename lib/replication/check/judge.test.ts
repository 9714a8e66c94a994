import fc from "fast-check";
import { expect, test } from "vitest";
import { footageOfRun } from "../artefacts/of-run";
import { survey } from "../artefacts/survey";
import { circle, displaced, filmed, footageOf, frameTimes, PLANTED, straight } from "../artefacts/testing/motions";
import { run } from "../testing/recipes";
import { checkFile } from "./check";
import { judge } from "./judge";
import { subjectOf } from "./subject";

const lossy = { sender: { kind: "periodic", intervalMs: 100 }, network: { latencyMs: 60, jitter: 0.2, loss: 0.05 } };
const simulated = async (change) =>
  survey(footageOfRun(await run({ drive: { kind: "ellipse" }, ...lossy, ...change })));
const named = (findings) => findings.map(({ artefact }) => artefact.key);
const logOf = (replica, rate = 30) => survey(footageOf(filmed(frameTimes(30, rate), circle(), replica)));
const usual = PLANTED.lag(PLANTED.shiver(circle(), 0.004), 0.1);

test.each(
  Object.entries({
    snaps: 0.5,
    freezes: 0.2,
    rubberBanding: 0.5,
    shiver: 0.02,
    judder: 0.05,
    wobble: 0.01,
    bounce: 0.02,
  }),
)("%s of %d fails under its own name, and taking it away passes", (key, size) => {
  const [clean, faulty] = [logOf(usual), logOf(PLANTED[key](usual, size))];
  expect(named(judge(faulty, clean))).toContain(key);
  expect(judge(clean, faulty)).toEqual([]);
});

test("a rise that is certain but too small to matter passes, until the limits say that it matters", () => {
  const [before, now] = [logOf(usual), logOf(PLANTED.lag(usual, 0.015))];
  expect(judge(now, before)).toEqual([]);
  expect(named(judge(now, before, { limits: { artefacts: { lag: { rise: 0.01, percent: 10 } } } }))).toEqual(["lag"]);
});

test("other losses, frame rates and laps pass, and half the send rate fails", async () => {
  const before = await simulated({});
  const sameNetcode = fc.record({
    seed: fc.integer({ min: 2, max: 1000 }),
    stepHz: fc.constantFrom(30, 60, 100),
    drive: fc.record({ kind: fc.constant("ellipse"), lapSeconds: fc.integer({ min: 14, max: 30 }) }),
  });
  const passes = async (change) => void expect(named(judge(await simulated(change), before))).toEqual([]);
  await fc.assert(fc.asyncProperty(sameNetcode, passes), { seed: 1, numRuns: 6 });
  expect(named(judge(await simulated({ sender: { kind: "periodic", intervalMs: 200 } }), before))).toContain("snaps");
});

test("a closer race with the same netcode passes, and a car that swerves into another is the one that fails", () => {
  const time = frameTimes(30, 30);
  const race = (gap, left) =>
    survey(
      footageOf(
        filmed(
          time,
          straight(),
          displaced(straight(), (when) => ({ left: left * Math.sin(when) })),
        ),
        filmed(time, straight(30, gap), straight(30, gap), "2"),
      ),
    );
  expect(race(2, 1)[0].levels.passingThrough).toBeGreaterThan(20);
  expect(judge(race(2, 1), race(5, 1))).toEqual([]);
  const findings = judge(race(5, 5), race(5, 1)).filter(({ artefact }) => artefact.key === "passingThrough");
  expect(findings.map(({ now }) => now.name)).toEqual(["1"]);
});

test("one short stall that is made up is bad luck, and one long one or a leap away is not", () => {
  const stalling = (seconds) => logOf((time) => usual(time > 12 && time < 12 + seconds ? 12 : time));
  const before = logOf(usual);
  expect(judge(stalling(0.12), before)).toEqual([]);
  expect(named(judge(stalling(0.4), before))).toContain("freezes");
  const leaping = logOf(displaced(usual, (time) => ({ left: time > 12 && time < 12.1 ? 2 : 0 })));
  expect(named(judge(leaping, before))).toContain("snaps");
});

test("the bad luck that one car of the baseline had may fall on another, but a car's constant fault excuses none", () => {
  const [clean, unlucky] = [logOf(usual), logOf((time) => usual(time > 12 && time < 12.4 ? 12 : time))];
  const faulty = logOf((time) => usual(time % 2 < 0.4 ? time - (time % 2) : time));
  expect(judge([...unlucky, ...clean], [...clean, ...unlucky])).toEqual([]);
  expect(named(judge([...unlucky, ...faulty], [...clean, ...faulty]))).toContain("freezes");
});

test("snaps that a slow baseline could not have shown do not fail a faster log, and those that it could have do", () => {
  const logged = (replica, rate) => subjectOf("log", footageOf(filmed(frameTimes(15, rate), circle(), replica)));
  const stepping = (hertz) => (time) => circle()(Math.floor(time * hertz + 0.1) / hertz);
  const [slow, fast] = [logged(stepping(20), 30), logged(stepping(20), 144)];
  expect(named(judge(fast.cars, slow.cars))).toEqual(["snaps"]);
  expect(checkFile(fast, slow).regressions).toEqual([]);
  expect(checkFile(logged(stepping(5), 144), slow).regressions.map(({ artefact }) => artefact)).toContain("snaps");
});
