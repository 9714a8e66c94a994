import fc from "fast-check";
import { expect, test } from "vitest";
import { describeQueuePlace } from "@/lib/queue-place";
import { forecast } from "./forecast";
import { secondsFor, withTiming } from "./timings";

const job = (secondsLeft, runSeconds, isRunning = false, dueInSeconds = 0) => ({
  secondsLeft,
  runSeconds,
  isRunning,
  dueInSeconds,
});
const placesIn = (queue) => queue.map((each) => Object.values(forecast(queue, each)));

test("single long runs end one after another, or side by side on two threads", () => {
  expect(placesIn([job(40, 40, true), job(60, 60), job(60, 60)])).toEqual([
    [0, 40],
    [1, 100],
    [2, 160],
  ]);
  expect(placesIn([job(40, 40, true), job(60, 60, true), job(60, 60)])).toEqual([
    [0, 40],
    [0, 60],
    [1, 100],
  ]);
});

test("a job of many short runs shares the time with a longer one, and does not wait for its end", () => {
  expect(placesIn([job(600, 1, true), job(30, 1)])).toEqual([
    [0, 630],
    [1, 60],
  ]);
});

test("a job that has not been timed has a position and no estimate", () => {
  expect(placesIn([job(20, 1, true), job(null, 0)])).toEqual([
    [0, 20],
    [1, null],
  ]);
});

test("an estimate lies between the job's own work and everybody's", () => {
  const anyJob = fc
    .tuple(fc.nat(1e6), fc.nat(300), fc.boolean(), fc.integer({ min: -99, max: 99 }))
    .map((parts) => job(...parts));
  fc.assert(
    fc.property(fc.array(anyJob, { minLength: 1, maxLength: 6 }), (queue) => {
      const { secondsLeft } = forecast(queue, queue[0]);
      expect(secondsLeft).toBeGreaterThanOrEqual(queue[0].secondsLeft);
      expect(secondsLeft).toBeLessThanOrEqual(1 + queue.reduce((sum, each) => sum + each.secondsLeft, 0));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("each sort of work is estimated at its own rate, and an untimed one at the mean", () => {
  const timings = withTiming(withTiming({}, "fast", 10, 1), "slow", 10, 19);
  expect(secondsFor(timings, new Map(Object.entries({ fast: 100, slow: 10, other: 3 })))).toBe(10 + 19 + 3);
  expect(secondsFor({}, new Map([["fast", 1]]))).toBeNull();
});

test("a cold start is not multiplied by the hundreds of runs that are left", () => {
  const left = (typical) => new Map(Object.entries({ clip: 28, typical }));
  let timings = withTiming({}, "clip", 1, 4);
  expect(secondsFor(timings, left(700))).toBeNull();
  timings = withTiming(withTiming(timings, "clip", 1, 0.5), "typical", 50, 3);
  expect(secondsFor(timings, left(650))).toBeNull();
  expect(secondsFor(withTiming(timings, "typical", 50, 1), left(600))).toBe(14 + 12);
});

test("one slow run is enough for an estimate", () => {
  expect(secondsFor(withTiming({}, "typical", 1, 60), new Map([["typical", 700]]))).toBe(42_000);
});

test.each([
  [0, null, ""],
  [0, 2, "About 10 s left."],
  [0, 56, "About 1 min left."],
  [1, null, "Waiting for its turn, next in the queue."],
  [3, 7000, "Waiting for its turn, number 3 in the queue. About 2 h left."],
])("position %s with %s s left is put in words", (position, secondsLeft, words) => {
  expect(describeQueuePlace({ position, secondsLeft })).toBe(words);
});
