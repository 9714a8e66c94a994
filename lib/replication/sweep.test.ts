import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInput } from "@/lib/input-error";
import { recipeSchema } from "./recipe";
import { equivalenceRows, paretoFront, pointRows, runSweep } from "./sweep";
import { sweepSchema } from "./sweep-plan";
import { every, mean, measure, relativeError } from "./testing/recipes";
import { tuneGains } from "./tune-gains";

const recipe = { drive: { kind: "circle" }, sender: { kind: "spatial" } };
const thresholds = (...values) => ({ path: "sender.threshold", values });
const family = (name, ...vary) => ({ name, vary });
const sweep = (input, options) => runSweep(sweepSchema.parse({ recipe, seeds: 1, ...input }), options);

test("a point is the mean of its seeds' runs", async () => {
  const keys = { ...recipe, seconds: 3, seed: 7, drive: { kind: "random-keys" } };
  const latencies = { path: "network.latencyMs", values: [0, 100] };
  const result = await sweep({ recipe: keys, seeds: 2, families: [family("a", thresholds(1, 2), latencies)] });
  const errors = [];
  for (const seed of [7, 8]) {
    errors.push(
      (await measure({ ...keys, seed, sender: { kind: "spatial", threshold: 1 }, network: { latencyMs: 100 } }))
        .meanError,
    );
  }
  expect(result).toMatchObject({ runs: 8, drivesComputed: 2 });
  expect(result.points[1].measures.meanError).toBeCloseTo(mean(errors), 12);
  expect(result.points[1].meanErrorSd).toBeCloseTo(Math.abs(errors[0] - errors[1]) / Math.SQRT2, 12);
  expect(pointRows(result).map((row) => row.slice(0, 3))).toEqual([
    ["family", "sender.threshold", "network.latencyMs"],
    ["a", 1, 0],
    ["a", 1, 100],
    ["a", 2, 0],
    ["a", 2, 100],
  ]);
  expect(result.equivalence[0]).toMatchObject({ from: "a, network.latencyMs 0", to: "a, network.latencyMs 100" });
});

test("a sweep has artefacts if it asks for them, and its other measures are the same", async () => {
  const input = { recipe: { ...recipe, seconds: 5 }, families: [family("a", thresholds(1))] };
  const [plain, full] = [await sweep(input), await sweep({ ...input, artefacts: true })];
  expect(pointRows(plain)[0]).not.toContain("snaps");
  expect(pointRows(full)[0]).toContain("snaps");
  expect(full.points[0].measures.snaps).toBeGreaterThan(0);
  expect(full.points[0].measures).toMatchObject(plain.points[0].measures);
});

test("a drive that the seed does not change is computed once, or once for each start point", async () => {
  const input = { seeds: 4, families: [family("a", thresholds(1, 2)), family("b", thresholds(3))] };
  expect((await sweep(input)).drivesComputed).toBe(1);
  expect((await sweep({ ...input, spreadStarts: true })).drivesComputed).toBe(4);
});

test("on a circle, the equivalence table follows the closed form", async () => {
  const timeSpace = {
    ...family("time-space", thresholds(0.5, 1, 2, 3, 4, 5)),
    change: { sender: { kind: "time-space" } },
  };
  const result = await sweep({
    recipe: { ...recipe, stepHz: 200 },
    families: [family("spatial", thresholds(6, 9, 30)), timeSpace],
  });
  const [six, nine, thirty] = equivalenceRows(result).slice(1);
  expect(relativeError(six[4], 1.633)).toBeLessThan(0.04);
  expect(relativeError(nine[4], 3)).toBeLessThan(0.04);
  expect(thirty[4]).toBeNull();
});

test("a family whose error falls with its level is named, and gets no table", async () => {
  const radii = family("radius", { path: "drive.radius", values: [50, 100] });
  const intervals = family("interval", { path: "sender.intervalMs", values: [100, 200] });
  const result = await sweep({ recipe: { ...recipe, sender: every(100) }, families: [radii, intervals] });
  expect(result).toMatchObject({ notRising: ["radius"], equivalence: [] });
});

test("the Pareto front is just the points that none beats", () => {
  const point = fc.record({ measures: fc.record({ meanError: fc.nat(5), bytesPerSecond: fc.nat(5) }) });
  const beats = ({ measures: one }, { measures: other }) =>
    one.meanError <= other.meanError &&
    one.bytesPerSecond <= other.bytesPerSecond &&
    one.meanError + one.bytesPerSecond < other.meanError + other.bytesPerSecond;
  fc.assert(
    fc.property(fc.array(point), (points) => {
      const front = paretoFront(points);
      for (const each of points) expect(front.has(each)).toBe(!points.some((rival) => beats(rival, each)));
    }),
    { seed: 1 },
  );
});

test("progress is reported, and cancelling stops before the next run", async () => {
  const controller = new AbortController();
  const reports = [];
  const onProgress = (done, total) => reports.push([done, total]) === 2 && controller.abort();
  const running = sweep({ families: [family("a", thresholds(1, 2, 3, 4))] }, { onProgress, signal: controller.signal });
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
  expect(reports).toEqual([
    [1, 4],
    [2, 4],
  ]);
});

const thousand = Array.from({ length: 1000 }, (_, index) => index);

test.each([
  [
    [family("a", { path: "sender.treshold", values: [1] })],
    /vary\[0\].path: cannot vary "sender.treshold" .*sender.threshold/,
  ],
  [[family("a", thresholds(1, -1))], /families\[0\].vary\[0\].values\[1\]: Too small/],
  [[family("a", { path: "blender.kind", values: ["pvb"] })], /values\[0\]: .*only numbers, so give "pvb" a family/],
  [[family("a", thresholds(1, "2 m"))], /values\[1\]: "2 m" is text: write a plain number/],
  [[family("a", thresholds(1), thresholds(2))], /varied twice/],
  [[family("a", thresholds(1)), family("a", thresholds(2))], /families\[1\].name: is used twice/],
  [[{ ...family("a", thresholds(1)), change: { sender: { kind: "x" } } }], /change.sender.kind: unknown sender/],
  [[family("a", thresholds(...thousand), { path: "network.latencyMs", values: thousand })], /over the limit of 100000/],
])("bad sweep %# is refused before it starts", (families, message) => {
  expect(() => parseInput(sweepSchema, { recipe, families })).toThrow(message);
});

test("the grid search takes the gentlest stable gains within 20% of the best", async () => {
  const blender = { kind: "path-tracking", lagMs: 100 };
  const { chosen, tried } = await tuneGains(
    recipeSchema.parse({ ...recipe, seconds: 4, leadInSeconds: 2, sender: every(300), blender }),
  );
  const least = Math.min(...tried.map((gains) => gains.lagAdjustedError));
  const gentler = tried.filter(
    (gains) => gains.lateralGain + gains.headingGain < chosen.lateralGain + chosen.headingGain,
  );
  expect(chosen.lagAdjustedError).toBeLessThanOrEqual(1.2 * least);
  expect(gentler.length).toBeGreaterThan(0);
  expect(gentler.every((gains) => gains.lagAdjustedError > 1.2 * least)).toBe(true);
  expect(tried).not.toContainEqual(expect.objectContaining({ lateralGain: 200, headingGain: 2 }));
});
