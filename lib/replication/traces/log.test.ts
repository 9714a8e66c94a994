import { describe, expect, test } from "vitest";
import { benchmarkOf } from "../benchmark";
import { meanMeasures } from "../measures/measures";
import { recipeSchema } from "../recipe";
import { every, run, stepLengths } from "../testing/recipes";
import { bend, read, runOn, tableOf } from "./testing/files";

const HEADER = "time,true_x,true_y,true_heading,replica_x,replica_y,replica_heading";
const logged = (text, recipe = {}, drive = {}) =>
  runOn(text, { seconds: 10, sender: { kind: "logged" }, ...recipe, drive: { kind: "log", ...drive } });
const cells = ({ x, y, heading }) => [x, y, heading];

async function logOf(recipe) {
  const original = await run({ seconds: 10, drive: { kind: "ellipse" }, network: { latencyMs: 100 }, ...recipe });
  const { truth, replica } = original.cars[0];
  const row = (time, step) => [time, ...cells(truth.poses[step]), ...cells(replica.poses[step])];
  return { original, text: tableOf(HEADER, row, { hz: recipe.stepHz ?? 50 }) };
}

describe("a log with no column of jumps", () => {
  test.each([
    ["snap", { sender: { kind: "spatial", threshold: 2 } }],
    ["held positions", { sender: every(100), predictor: { kind: "hold" } }],
    ["pvb at 60 Hz", { sender: every(300), blender: { kind: "pvb" }, stepHz: 60 }],
    ["interpolation", { sender: every(200), blender: { kind: "interpolation", delayMs: 400 } }],
  ])("of %s gives the same poses, jumps and errors", async (_, recipe) => {
    const { original, text } = await logOf(recipe);
    const { cars, measures } = await logged(text, { stepHz: recipe.stepHz });
    expect(cars[0].replica.poses.map(cells)).toEqual(original.cars[0].replica.poses.map(cells));
    expect(cars[0].replica.jumps).toEqual(original.cars[0].replica.jumps);
    const { packets, packetsPerSecond, bytesPerSecond, ...rest } = original.measures;
    for (const [key, value] of Object.entries(rest)) expect(measures[key], key).toBeCloseTo(value as number, 6);
  });

  test("at another rate than the clip's keeps each jump whole, within one step", async () => {
    const { original, text } = await logOf({ sender: { kind: "spatial", threshold: 4 }, stepHz: 30 });
    const { cars, measures } = await logged(text, { stepHz: 100 });
    expect(measures.jumps).toBe(original.measures.jumps);
    expect(measures.maxJump).toBeCloseTo(original.measures.maxJump, 6);
    const ordinary = stepLengths(cars[0].replica.poses).filter((_, step) => !cars[0].replica.jumps.includes(step + 1));
    expect(Math.max(...ordinary) - Math.min(...ordinary)).toBeLessThan(1e-3);
  });

  test("finds none in times that were rounded to milliseconds", async () => {
    const row = (time) => [
      time.toFixed(3),
      ...[bend(time), bend(time - 0.1)].flatMap(cells).map((value) => value.toFixed(3)),
    ];
    expect((await read(tableOf(HEADER, row, { hz: 60 }), {}, "log")).summary.log).toMatchObject({
      jumps: 0,
      framesPerSecond: 60,
    });
  });
});

const withColumns = (names, extra) =>
  tableOf(`${HEADER},${names}`, (time, step) => [
    time,
    ...cells(bend(time)),
    ...cells(bend(time - 0.1)),
    ...extra(step),
  ]);

test.each([
  ["no column", "note", () => ["a"], [null, null, null]],
  ["an empty column", "sent", () => [""], [null, null, null]],
  ["flags", "sent", (step) => [step % 10 === 0], [20, 2, null]],
  ["a running total", "packets", (step) => [7 + Math.floor(step / 10)], [20, 2, null]],
  ["a total that is written only when it changes", "packets", (step) => [step % 10 ? "" : step / 10], [20, 2, null]],
  ["packets and bytes", "sent,bytes", (step) => (step % 10 === 0 ? [1, 40] : ["", ""]), [20, 2, 80]],
])("traffic from %s", async (_, names, extra, expected) => {
  const { measures } = await logged(withColumns(names, extra));
  for (const { packets, packetsPerSecond, bytesPerSecond } of [measures, meanMeasures([measures, measures])]) {
    expect([packets, packetsPerSecond, bytesPerSecond]).toEqual(expected);
  }
});

test("a stretch counts only its own packets and jumps", async () => {
  const text = withColumns("sent,jump", (step) => [Number(step % 10 === 0), Number(step === 20 || step === 50)]);
  const { cars, measures } = await logged(text, { seconds: 2, stepHz: 20 }, { fromSeconds: 2 });
  expect([measures.packets, cars[0].replica.jumps]).toEqual([4, [10]]);
});

test("a row that repeats a time keeps its packet, and a hole in the replica is refused", async () => {
  const rows = withColumns("sent", (step) => [Number(step === 30)]).split("\n");
  const repeated = rows.toSpliced(10, 0, rows[9].replace(/0$/, "1")).join("\n");
  expect((await logged(repeated)).measures.packets).toBe(2);
  const without = (row) => rows.with(row, rows[row].split(",").with(4, "").join(",")).join("\n");
  await expect(read(without(9), {}, "log")).rejects.toThrow("line 10: a cell is empty");
  expect((await read(without(1), {}, "log")).summary.seconds).toBeCloseTo(9.95, 9);
});

const DEGREES = 180 / Math.PI;
const engineLog = (pose) =>
  tableOf("t,serverX,serverY,serverZ,serverYaw,clientX,clientY,clientZ,clientYaw", (time) => [
    time,
    ...pose(bend(time)),
    ...pose(bend(time - 0.1)),
  ]);
const ENGINES = {
  unity: ({ x, y, heading }) => [x, 0, y, (450 - heading * DEGREES) % 360],
  unreal: ({ x, y, heading }) => [100 * x, -100 * y, 0, -heading * DEGREES],
  godot: ({ x, y, heading }) => [x, 0, -y, heading - Math.PI / 2],
};

test.each(Object.entries(ENGINES))("a log from %s turns left, as its car did", async (axes, pose) => {
  const { cars } = await logged(engineLog(pose), {}, { axes });
  expect(cells(cars[0].replica.poses[105])).toEqual(cells(bend(2)).map((value) => expect.closeTo(value, 6)));
});

test("headings that do not suit the axes are pointed out", async () => {
  const compass = ({ x, y, heading }) => [x, y, 0, 90 - heading * DEGREES];
  await expect(read(engineLog(compass), {}, "log")).rejects.toThrow("does not point the way that it moves");
  const backwards = engineLog((pose) => ENGINES.godot({ ...pose, heading: pose.heading + Math.PI }));
  expect((await read(backwards, { axes: "godot" }, "log")).summary.warnings).toEqual([
    expect.stringContaining("backwards"),
  ]);
  expect((await read(backwards, { axes: "godot", headingOffset: Math.PI }, "log")).summary.warnings).toEqual([]);
});

test.each([
  ["godot", 2, "VehicleBody3D", "3.14159"],
  ["unity", 2, "backwards", "3.14159"],
  ["unity", -1, "to its left", "1.5708"],
  ["unreal", 1, "to its right", "-1.5708"],
])(
  "a model from %s that is out by %i quarter turns is offered the turn that mends it",
  async (axes, quarters, how, flag) => {
    const text = engineLog((pose) => ENGINES[axes]({ ...pose, heading: pose.heading + (quarters * Math.PI) / 2 }));
    const { warnings, log } = (await read(text, { axes }, "log")).summary;
    expect(warnings).toEqual([expect.stringMatching(`${how}.*--heading-offset ${flag}\\)`)]);
    const turned = { axes, headingOffset: log.suggestedHeadingOffset };
    const { cars } = await logged(text, {}, turned);
    expect(Math.cos(cars[0].replica.poses[105].heading - bend(2).heading)).toBeCloseTo(1, 9);
    const { summary } = await read(text, turned, "log");
    expect([summary.warnings, summary.log.suggestedHeadingOffset]).toEqual([[], undefined]);
  },
);

test("a turn that was not needed is offered back", async () => {
  const { summary } = await read(engineLog(ENGINES.godot), { axes: "godot", headingOffset: Math.PI }, "log");
  expect(summary.log.suggestedHeadingOffset).toBe(0);
});

test("a log's benchmark is its true car, and a simulated scheme can run on it too", async () => {
  const text = withColumns("note", () => [""]);
  const recipe = recipeSchema.parse({
    seconds: 10,
    drive: { kind: "log", file: "drive.csv" },
    sender: { kind: "logged" },
  });
  const [shown, benchmark] = [await runOn(text, recipe), await runOn(text, benchmarkOf(recipe))];
  expect(benchmark.cars[0].replica).toEqual(shown.cars[0].truth);
  expect(benchmark.world).toEqual(shown.world);
  // A chord of 8 m/s² × t² / 2 passes 1 m after half a second.
  const simulated = await logged(text, { sender: { kind: "spatial", threshold: 1 } });
  expect(simulated.measures.packets).toBe(19);
});

test("the sender needs a log", () =>
  expect(run({ drive: { kind: "circle" }, sender: { kind: "logged" } })).rejects.toThrow(
    'needs a drive of the kind "log"',
  ));
