import { describe, expect, test } from "vitest";
import { read, runOn } from "../testing/files";
import { csvOf, opened, RACE_HEADER, raceRows, racer, xyzh } from "../testing/race";

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const trueAt = ({ x, y, z, heading }, row) => [x[row], y[row], z?.[row], heading[row]];
const replicaAt = (frames, row) => ["X", "Y", "Z", "Heading"].map((key) => frames[`replica${key}`][row]);
const byCar = (rows) => rows.toSorted((first, second) => first[1].localeCompare(second[1]));

test.each([
  ["frame by frame", (rows) => rows],
  ["car after car", byCar],
  ["newest first", (rows) => rows.toReversed()],
])("sixteen cars, written %s, each keep their own rows and heights", async (_, order) => {
  const log = await opened(csvOf(order(raceRows({ cars: 16 }))), { axes: "map" });
  expect([log.cars.length, log.seconds, log.hasHeadings]).toEqual([16, 4, true]);
  for (const { name, frames } of log.cars) {
    const car = Number(name.slice(1));
    expect(frames.time[50]).toBeCloseTo(2.5, 9);
    expect(trueAt(frames, 50)).toEqual(near(xyzh(racer(car, 2.5))));
    expect(replicaAt(frames, 50)).toEqual(near(xyzh(racer(car, 2.4))));
  }
});

test.each([
  ["unity", ({ x, y, z, heading }) => [x, z, y, 90 - (heading * 180) / Math.PI]],
  ["unreal", ({ x, y, z, heading }) => [100 * x, -100 * y, 100 * z, (-heading * 180) / Math.PI]],
])("height is the axis that is up in %s", async (axes, cells) => {
  const cellsOf = (car, time) => [time, car, ...cells(racer(car, time)), ...cells(racer(car, time - 0.1))];
  const { cars } = await opened(csvOf(raceRows({ cellsOf })), { axes });
  expect(replicaAt(cars[2].frames, 20)).toEqual(near(xyzh(racer(2, 0.9))));
  const stating = csvOf(raceRows({ cellsOf: (car, time) => [...cellsOf(car, time), axes] }), `${RACE_HEADER},axes`);
  expect(await opened(stating)).toMatchObject({ cars, warnings: [] });
  await expect(opened(stating, { axes: "godot" })).rejects.toThrow(`axes are "${axes}", but "godot" was chosen`);
});

test("a car that bounces along a straight is not taken to move in x and z", async () => {
  const cellsOf = (_, time) => [time, 1, 30 * time, 0, Math.sin(time) / 5, 0, 30 * time, 0, 0, 0];
  expect((await opened(csvOf(raceRows({ cars: 1, cellsOf })))).cars[0].frames.z[20]).toBeCloseTo(Math.sin(1) / 5, 9);
});

describe("a bad log is refused with its cause and line", () => {
  const rows = raceRows();
  const changed = (row, column, value) => rows.with(row, rows[row].with(column, value));
  const noReplica = rows.map((cells) => (cells[1] === "c1" ? [...cells.slice(0, 6), "", "", "", ""] : cells));
  test.each([
    ["no bytes", "", "log.csv is empty"],
    ["only a header", csvOf([]), "line 1: the log is empty"],
    ["a car missing from a frame", csvOf(rows.toSpliced(31, 1)), 'line 32: car "c1" is missing from this frame'],
    ["the first car missing from one", csvOf(rows.toSpliced(30, 1)), 'line 32: car "c0" is missing from this frame'],
    ["a car with no replica", csvOf(noReplica), 'line 3, column "replica_x": car "c1" is missing'],
    ["no replica at all", csvOf(rows, RACE_HEADER.replaceAll("replica", "other")), "line 1: the replica is missing"],
    ["a row with no car", csvOf(changed(40, 1, "")), 'line 42, column "car": the row names no car'],
    ["a hole in a replica", csvOf(changed(40, 7, "NaN")), "line 42: a cell is empty"],
    ["a row with no time", csvOf(changed(40, 0, "")), "line 42: a cell is empty"],
    ["a clock that goes back", csvOf(changed(40, 0, 0.1)), "line 42: the time goes back by 0.5 s"],
    ["two races in one file", csvOf([...rows, ...rows]), "line 245: the time goes back by 4 s"],
    ["seventeen cars", csvOf(raceRows({ cars: 17 })), 'line 18, column "car": "c16" is one car too many'],
    ["milliseconds with no unit", csvOf(rows.map((cells) => cells.with(0, 1000 * cells[0]))), "or milliseconds"],
  ])("%s", (_, text, message) => expect(opened(text)).rejects.toThrow(message));
});

test("a frame that the game dropped, a car that ticks slowly and one that stands are no faults", async () => {
  const cellsOf = (car, time) => {
    const pose = xyzh(racer(car, car === 0 ? 0 : time));
    return [time + car * 1e-4, `c${car}`, ...pose, ...pose];
  };
  const frameOf = (row) => Math.floor(row / 3);
  const rows = raceRows({ cellsOf }).filter((_, row) => frameOf(row) !== 30 && (row % 3 < 2 || frameOf(row) % 2 === 0));
  const { cars, warnings } = await opened(csvOf(rows), { axes: "map" });
  expect([cars.map(({ frames }) => frames.time.length), warnings]).toEqual([[80, 80, 40], []]);
});

test("a race of just one minute has a clock of plain seconds", async () => {
  const rows = raceRows({ seconds: 60, hz: 2 }).map((cells) => cells.with(0, 1000 + cells[0]));
  expect(await opened(csvOf(rows), { axes: "map" })).toMatchObject({ clockStart: 1000, warnings: [] });
});

test.each([
  ["passes midnight", { seconds: 20, hz: 5 }, (time) => (time + 86_390) % 86_400],
  ["lasts an hour", { seconds: 3599, hz: 1 }, (time) => time],
])("the cars of a race that %s stay on one clock", async (_, race, clock) => {
  const rows = raceRows(race).filter(([time, car]) => car !== "c2" || time >= 15);
  const text = csvOf(rows.map((cells) => cells.with(0, clock(cells[0]))));
  const { cars, seconds } = await opened(text, { axes: "map" });
  expect([...cars.map(({ frames }) => frames.time[0]), seconds]).toEqual(near([0, 0, 15, race.seconds]));
});

test("cars whose racing numbers start their rows are no comments, though a stored recipe keeps its cars", async () => {
  const rows = raceRows().map(([time, car, ...poses]) => [car === "c1" ? "#44" : car, time, ...poses]);
  const text = `${csvOf(rows, RACE_HEADER.replace("time,car", "car,time"))}# the end\n`;
  const names = async (corrections) => (await opened(text, { axes: "map", corrections })).cars.map(({ name }) => name);
  expect(await names(true)).toEqual(["c0", "#44", "c2"]);
  expect(await names(false)).toEqual(["c0", "c2"]);
});

test("a check does without a camera that has empty cells", async () => {
  const rows = raceRows().map((cells) => [...cells, ...(cells[1] === "c0" ? [5, 6] : ["", ""])]);
  const log = await opened(csvOf(rows, `${RACE_HEADER},camera_x,camera_y`), { axes: "map" }, { forCheck: true });
  expect(log.cars.map(({ camera }) => camera)).toEqual([undefined, undefined, undefined]);
  expect(log.warnings).toEqual(['The column "camera_x" has empty cells, so no camera was read.']);
});

test("an id that only numbers the rows is no car", async () => {
  const rows = raceRows({ cars: 1 }).map((cells, row) => cells.with(1, row >> 1));
  const { cars } = await opened(csvOf(rows, RACE_HEADER.replace("car", "id")));
  expect(cars.map(({ frames }) => frames.time.length)).toEqual([81]);
});

test.each([
  ["oldest", (rows) => rows],
  ["newest", (rows) => rows.toReversed()],
])("each car has its own running total of packets, with the %s row first", async (_, order) => {
  const rows = raceRows().map((cells, row) => [...cells, Math.floor(row / 3 / (2 + (row % 3)))]);
  const { summary } = await read(csvOf(order(rows), `${RACE_HEADER},packets`), {}, "log");
  expect(summary.log).toMatchObject({ packets: 40 + 26 + 20, cars: order(["c0", "c1", "c2"]), hasHeight: true });
});

test("headings come from the motion, which a snap does not turn, and `displayed_x` is a replica's", async () => {
  const cellsOf = (car, time) => {
    const [truth, shown] = [racer(car, time), racer(car, time)];
    return [time, truth.x, truth.y, shown.x, shown.y + (time > 2 ? 3 : 0)];
  };
  const log = await opened(csvOf(raceRows({ cars: 1, cellsOf }), "time,server_x,server_y,displayed_x,displayed_y"));
  const { heading, replicaHeading, time } = log.cars[0].frames;
  const expected = [...time].map((seconds) => racer(0, seconds).heading);
  expect([[...heading], [...replicaHeading]]).toEqual([near(expected, 2), near(expected, 1)]);
  expect([log.hasHeadings, log.warnings]).toEqual([false, [expect.stringContaining("taken from the motion")]]);
});

describe("as a clip", () => {
  const shown = (rows, drive = {}, recipe = {}) =>
    runOn(csvOf(rows), {
      seconds: 2,
      stepHz: 20,
      sender: { kind: "logged" },
      ...recipe,
      drive: { kind: "log", ...drive },
    });
  const names = ({ cars }) => cars.map(({ name }) => name);

  test("it shows every car as logged, the followed one first, or one alone", async () => {
    const run = await shown(raceRows(), { follow: "c2", fromSeconds: 1 });
    expect(names(run)).toEqual(["c2", "c0", "c1"]);
    expect(run.cars[2].replica.poses[10]).toMatchObject({ x: expect.closeTo(racer(1, 1.4).x, 9), z: 0 });
    expect(run.measures.lagSeconds).toBeCloseTo(0.1, 3);
    const alone = await shown(raceRows(), { car: "c1", fromSeconds: 1 });
    expect(alone.cars.map(({ replica }) => replica)).toEqual([run.cars[2].replica]);
    await expect(shown(raceRows(), { car: "c9" })).rejects.toThrow('no car "c9": the cars are "c0", "c1", "c2"');
  });

  test("a simulated scheme runs on every car, each with its own luck", async () => {
    const run = await shown(raceRows(), {}, { sender: { kind: "periodic" }, network: { loss: 0.5 } });
    const losses = run.cars.map(({ packets }) => packets.map(({ arrivedAt }) => arrivedAt === null).join());
    expect([run.measures.packets, new Set(losses).size]).toEqual([60, 3]);
  });

  test("a car that joins late is in the clips that it is there for", async () => {
    const rows = raceRows().filter(([time, car]) => car !== "c0" || time >= 1);
    expect((await opened(csvOf(rows), { axes: "map" })).warnings).toEqual(['Car "c0" joins at 1.00 s (line 42).']);
    expect(names(await shown(rows))).toEqual(["c1", "c2"]);
    expect(names(await shown(rows, { fromSeconds: 1 }))).toEqual(["c1", "c2", "c0"]);
    await expect(shown(rows, { follow: "c0" })).rejects.toThrow('car "c0" is there only from 1.00 s to 4.00 s');
  });

  test("a replica that lags on a hill stays on the road, and one that floats does not", async () => {
    const rows = raceRows().map((cells) => (cells[1] === "c1" ? cells.with(8, cells[8] + 0.4) : cells));
    const { cars } = await shown(rows, { height: true, fromSeconds: 1 });
    expect(cars.map(({ replica }) => replica.poses[20].z)).toEqual(near([0, 0.4, 0], 3));
  });
});

test("for a check, the camera is read, and a file that is cut off is refused", async () => {
  const rows = raceRows().map((cells) => [...cells.with(0, cells[0] + 90), 1, 2, cells[0]]);
  const text = csvOf(rows, `${RACE_HEADER},camera_x,camera_y,camera_z`);
  const { cars, clockStart } = await opened(text, { axes: "unity" }, { forCheck: true });
  expect([clockStart, ...["x", "y", "z"].map((axis) => cars[1].camera[axis][60])]).toEqual([90, 1, 3, 2]);
  const cut = csvOf(raceRows()).slice(0, -50);
  expect((await opened(cut)).warnings).toContain("Left out 1 row (line 244) with an empty cell.");
  await expect(opened(cut, {}, { forCheck: true })).rejects.toThrow('line 244: car "c2" has an empty cell');
});
