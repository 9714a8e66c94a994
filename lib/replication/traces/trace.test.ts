import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { distanceBetween } from "@/lib/clip/geometry";
import { randomStream } from "@/lib/maths/random";
import { mapRoad } from "../drives/road-map";
import { recipeSchema } from "../recipe";
import { wrapAngle } from "../state";
import { every, stepLengths } from "../testing/recipes";
import { bend, bendTable, read, runOn, tableOf } from "./testing/files";

const driven = (text, seconds, drive = {}) => runOn(text, { seconds, drive: { kind: "trace", ...drive } });
const posesOf = (run) => run.cars[0].truth.poses;

describe("smoothing", () => {
  test.each([1, 5])("a %d Hz fix that a 50 Hz logger repeats becomes steady motion", async (fixHz) => {
    const held = (time) => bend(Math.floor(time * fixHz + 1e-9) / fixHz);
    const run = await driven(
      tableOf("t,x,y", (time) => [time, held(time).x, held(time).y], { hz: 50 }),
      10,
    );
    for (const step of stepLengths(posesOf(run))) expect(Math.abs(step * 50 - 20)).toBeLessThan(2);
    expect(distanceBetween(posesOf(run)[250], bend(5))).toBeLessThan(0.2);
  });

  test("noise goes, and the report says how much there was", async () => {
    const random = randomStream(1, "noise");
    // Uniform within a square of side 0.5 m, whose points lie 0.19 m from its middle on average.
    const text = tableOf("t,x,y", (time) => [
      time,
      ...[bend(time).x, bend(time).y].map((at) => at + (random() - 0.5) / 2),
    ]);
    const { smoothing, length } = (await read(text)).summary;
    expect(smoothing.meanMove).toBeCloseTo(0.185, 1);
    expect(length).toBeCloseTo(200, 0);
    expect((await driven(text, 10)).measures.rmsAcceleration).toBeLessThan(8.5);
    expect((await driven(text, 10, { smoothingSeconds: 0 })).measures.rmsAcceleration).toBeGreaterThan(50);
  });

  test("a stray fix is pointed out", async () => {
    const text = tableOf("t,x,y", (time) => [time, 20 * time, time === 4 ? 30 : 0]);
    expect((await read(text)).summary.warnings).toEqual([expect.stringMatching(/moved the car 2\d\.\d m at 4\.0 s/)]);
  });
});

describe("a car that stands or reverses", () => {
  /** Drives 50 m to a stop, waits 5 s, backs up 20 m, and drives off again. */
  const along = (time) => {
    if (time < 10) return 50 - 2 * Math.max(0, 5 - time) ** 2;
    return time < 16 ? 40 + 10 * Math.cos((Math.PI * (time - 10)) / 6) : 30 + 2 * (time - 16) ** 2;
  };

  test.each([0, 0.3])("faces one way throughout, with %d m of wander", async (wander) => {
    const random = randomStream(2, "wander");
    const row = (time) => [time, wander * (random() - 0.5), along(time) + wander * (random() - 0.5)];
    const run = await driven(tableOf("t,x,y", row, { seconds: 22, hz: 10 }), 22);
    for (const { heading } of posesOf(run)) expect(Math.abs(heading - Math.PI / 2)).toBeLessThan(0.02 + wander);
    const ys = run.world.road.centreLine.map(({ y }) => y);
    expect(ys).toEqual(ys.toSorted((first, second) => first - second));
  });

  test("a clip in which it only stands still has a road", async () => {
    const text = tableOf("t,x,y", (time) => [time, 0, along(time)], { seconds: 22 });
    const run = await driven(text, 2, { fromSeconds: 6.5 });
    expect(Math.max(...stepLengths(posesOf(run)))).toBeLessThan(1e-6);
    expect(Math.abs(mapRoad(run.world.road).locate(posesOf(run)[0]).left)).toBeLessThan(0.01);
  });

  test("one that starts by backing out starts in reverse", async () => {
    const { course } = await read(tableOf("t,x,y", (time) => [time, (time - 3) ** 2, 0]));
    expect(course.stateAt(0.5)).toMatchObject({ heading: expect.closeTo(0, 6), vx: expect.closeTo(-5, 3) });
  });
});

describe("the stretch", () => {
  test("starts the clip", async () => {
    const poses = posesOf(await driven(bendTable(), 2, { fromSeconds: 3, toSeconds: 5 }));
    expect(distanceBetween(poses[0], bend(3))).toBeLessThan(0.01);
    expect((await read(bendTable(), { fromSeconds: 3, toSeconds: 5 })).summary).toMatchObject({
      seconds: 2,
      length: expect.closeTo(40, 1),
    });
  });

  test.each([
    [20, {}, "lasts 10 s, less than the clip's 20 s: set the clip's length (\"seconds\") to 10 or less"],
    [3, { fromSeconds: 3, toSeconds: 5.57 }, "to 2.5 or less"],
    [1, { fromSeconds: 12 }, "starts at 12 s, but the drive lasts 10 s"],
    [1, { toSeconds: 12 }, "ends at 12 s, but the drive lasts 10 s"],
    [1, { fromSeconds: 5, toSeconds: 4 }, "no later than it starts"],
  ])("a clip of %d s does not fit %j", (seconds, drive, message) =>
    expect(driven(bendTable(), seconds, drive)).rejects.toThrow(message),
  );

  test("the lead-in before the first sample comes in at speed, so no blender starts behind", async () => {
    const text = tableOf("t,x,y", (time) => [time, 20 * time, 0]);
    const recipe = { seconds: 5, drive: { kind: "trace" }, sender: every(200), blender: { kind: "pvb" } };
    expect((await runOn(text, recipe)).measures.maxError).toBeLessThan(1e-6);
  });
});

test("laps make one closed road, and less than a lap an open one", async () => {
  const { road } = (await driven(bendTable({ seconds: 40 }), 40)).world;
  expect(road).toMatchObject({ closed: true, width: 10 });
  expect(mapRoad(road).length).toBeCloseTo(100 * Math.PI, 0);
  const open = (await driven(bendTable({ seconds: 40 }), 5, { fromSeconds: 10 })).world.road;
  expect(open.closed).toBe(false);
  expect(Math.abs(mapRoad(open).length - 150)).toBeLessThan(3);
  expect((await driven(bendTable(), 5, { road: false })).world.road).toBeNull();
});

test("a recipe names one file", () => {
  const fault = (drive) => recipeSchema.safeParse({ drive: { kind: "trace", ...drive } }).error?.issues[0].message;
  expect([fault({}), fault({ file: "a.csv", asset: "a".repeat(64) })]).toEqual(
    Array(2).fill(expect.stringContaining("choose one file")),
  );
  expect(fault({ file: "a.csv" })).toBeUndefined();
});

test("any walk at any rate gives a finite drive that never jumps or spins on the spot", () => {
  const move = fc.oneof(fc.constant(0), fc.integer({ min: -30, max: 30 }));
  const steps = fc.array(fc.tuple(fc.integer({ min: 20, max: 2000 }), move, move), { minLength: 1, maxLength: 30 });
  return fc.assert(
    fc.asyncProperty(steps, fc.constantFrom(0.3, 1, 5), async (moves, smoothingSeconds) => {
      const rows = [[1200, 12, 0]];
      for (const [stepMs, vx, vy] of moves) {
        const [ms, x, y] = rows.at(-1);
        rows.push([ms + stepMs, x + (vx * stepMs) / 1000, y + (vy * stepMs) / 1000]);
      }
      const text = ["t_ms,x,y", "0,0,0", ...rows].join("\n");
      const seconds = Math.floor((await read(text)).summary.seconds * 10) / 10;
      const recipe = {
        seconds,
        drive: { kind: "trace", smoothingSeconds },
        sender: every(200),
        predictor: { kind: "track-aware" },
      };
      const run = await runOn(text, recipe);
      expect(Object.values(run.measures).every(Number.isFinite)).toBe(true);
      const poses = posesOf(run);
      stepLengths(poses).forEach((length, step) => {
        expect(length * 50).toBeLessThan(130);
        if (length < 1e-6)
          expect(Math.abs(wrapAngle(poses[step + 1].heading - poses[step].heading))).toBeLessThan(0.01);
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});
