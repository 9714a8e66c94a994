import { describe, expect, test } from "vitest";
import { randomStream } from "@/lib/maths/random";
import { textFile } from "@/lib/tables/testing/files";
import { recipeSchema } from "../../recipe";
import { simulate } from "../../simulate";
import { expectBend } from "../testing/expect-bend";
import { bend, bendAs, bendTable, degrees, read, tableOf, timeOfDay } from "../testing/files";

const packed = (time, start?) => timeOfDay(time, start).replaceAll(":", "");
const scaled = (scale) => (p) => [p.time, p.x * scale, p.y * scale];
const BY_NUMBER = { columns: { time: "1", x: "2", y: "3" } };
const forza = (isPaused, clockAt = (time) => time) =>
  bendAs("IsRaceOn,TimestampMS,PositionX,PositionY,PositionZ,Speed", (p) =>
    isPaused(p.index)
      ? [0, Math.round(5e5 + p.time * 1e3), 0, 0, 0, 0]
      : [1, Math.round(5e5 + clockAt(p.time) * 1e3), 900 + p.x, 3, p.y - 400, 20],
  );
const zeros = (from, count) => Array.from({ length: count }, (_, index) => `0,${from + 50 * index},0,0,0,0\n`).join("");

/** A file that would be misread, its settings, and what the user is told. */
const CORRECTED = [
  ["no header", bendTable().replace("time,x,y\n", ""), BY_NUMBER, /Line 1 holds numbers/],
  ["no header under a title", bendTable().replace("time,x,y", "Lap 3"), BY_NUMBER, /above line 2 was not read/],
  ["no header, and dates", bendAs("", (p) => [timeOfDay(p.time), p.x, p.y, "car7"]), BY_NUMBER, /Line 2 holds numbers/],
  [
    "decimetres, by km/h with no unit",
    bendAs("t,x,y,Speed", (p) => [...scaled(10)(p), 72]),
    {},
    /"Speed" only with the positions in dm/,
  ],
  ["decimetres, by a distance", bendAs("t,x,y,dist", (p) => [...scaled(10)(p), 20 * p.time]), {}, /in dm/],
  ["feet, by a speed in mph", bendAs("t,x,y,speed_mph", (p) => [...scaled(1 / 0.3048)(p), 44.74]), {}, /in ft/],
  ["kilometres", bendAs("t,x,y,speed", (p) => [...scaled(1e-3)(p), 20]), {}, /in km/],
  ["metres under Unreal's axes", bendAs("t,x,y,speed", (p) => [p.time, p.x, -p.y, 20]), { axes: "unreal" }, /in m,/],
  ["the same, by km/h", bendAs("t,x,y,speed", (p) => [p.time, p.x, -p.y, 72]), { axes: "unreal" }, /in m,/],
  [
    "milliseconds in small steps",
    bendAs("time,x_m,y_m,speed", (p) => [p.time * 1e3, p.x, p.y, 20], { hz: 250 }),
    {},
    /times in ms/,
  ],
  ["degrees in x and y", bendAs("t,x,y", (p) => [p.time, ...degrees(p).reverse()]), {}, /"y" was read as the latitude/],
  [
    "degrees far east, latitude first",
    bendAs("t,x,y", (p) => [p.time, ...degrees(p, 140)]),
    {},
    /"x" was read as the latitude/,
  ],
  [
    "degrees whose order only the speed tells",
    bendAs("t,x,y,speed", (p) => [p.time, ...degrees(p), 20]),
    {},
    /"x" was read as the latitude/,
  ],
  ["height named as y", bendAs("t,PX,PY,PZ", (p) => [p.time, p.x, p.time / 5, p.y]), BY_NUMBER, /"PY" is its height/],
  [
    "Unity's axes for a file with z up",
    bendAs("t,x,y,z", (p) => [p.time, p.x, p.y, 3]),
    { axes: "unity" },
    /"z" is its height/,
  ],
  [
    "frames, by a velocity",
    bendAs(
      "frame,x,y,xVelocity,yVelocity",
      (p) => [p.index + 7, p.x, p.y, 20 * Math.cos(p.heading), 20 * Math.sin(p.heading)],
      { hz: 25 },
    ),
    { columns: { time: "frame" } },
    /frames at 25 Hz/,
  ],
  ["frames called a time", bendAs("time,x,y,speed", (p) => [p.index, p.x, p.y, 20], { hz: 60 }), {}, /frames at 60 Hz/],
  [
    "height as y, among names that say nothing",
    bendAs("t,a,b,c,speed", (p) => [p.time, p.x, p.time / 5, p.y, 20]),
    BY_NUMBER,
    /"b" is its height/,
  ],
  [
    "radians",
    bendAs("t,lat,lon,speed", (p) => [p.time, ...degrees(p).map((angle) => (angle * Math.PI) / 180), 20]),
    {},
    /only in rad/,
  ],
  ["hhmmss", bendAs("time,x,y", (p) => [packed(p.time), p.x, p.y]), {}, /hhmmss/],
  ["hhmmss said to be seconds", bendAs("time (s),x,y", (p) => [packed(p.time, "09:15:55"), p.x, p.y]), {}, /hhmmss/],
  [
    "zero packets at the end",
    forza(() => false) + zeros(510_050, 9),
    { axes: "unity" },
    /9 rows \(the first on line 203\)/,
  ],
  [
    "zero packets at the start",
    forza(() => false).replace("\n", `\n${zeros(499_000, 20)}`),
    { axes: "unity" },
    /20 rows/,
  ],
  ["zero packets while the car drives on", forza((index) => index > 90 && index < 95), { axes: "unity" }, /4 rows/],
  [
    "zero packets while the game stands still",
    forza(
      () => false,
      (time) => (time > 5 ? time + 3 : time),
    ).replace("1,508050", `${zeros(505_050, 60)}1,508050`),
    { axes: "unity" },
    /Took out 3 s/,
  ],
  ["a speed with no unit, beside a clock", bendAs("currentLapTime,x,y,speed", (p) => [p.time, p.x, p.y, 72]), {}, /^$/],
] as const;

describe.each(CORRECTED)("%s", (_, text, settings, told) => {
  test("is corrected, and the user is told", async () => expect(await expectBend(text, settings)).toMatch(told));

  test("is read as written without corrections, with a warning", async () => {
    const { summary, settings: kept } = await read(text, { ...settings, corrections: false });
    expect(summary.warnings.join("\n")).toMatch("Corrections are off");
    expect([summary.corrected, kept.corrections]).toEqual([false, undefined]);
    expect(Math.abs(summary.length / 200 - 1) + Math.abs(summary.seconds / 10 - 1)).toBeGreaterThan(0.004);
  });
});

test("an upload's recipe is corrected only if it says so, and its entry's settings do", async () => {
  const text = bendAs("t,x,y,Speed", (p) => [...scaled(10)(p), 72]);
  const travel = async (drive) => {
    const recipe = recipeSchema.parse({ seconds: 1, drive: { kind: "trace", ...drive } });
    return (await simulate(recipe, async () => textFile(text))).cars[0].truth.poses.at(-1).x / bend(1).x;
  };
  const asset = "a".repeat(64);
  expect(await travel({ asset })).toBeCloseTo(10, 2);
  expect(await travel({ asset, ...(await read(text)).settings })).toBeCloseTo(1, 2);
  expect(await travel({ file: "a.csv" })).toBeCloseTo(1, 2);
  expect((await read(bendTable())).settings).not.toHaveProperty("corrections");
});

describe("a file that is right is left alone", () => {
  const random = randomStream(1, "fixes");
  const held = (time) => bend(Math.floor(time + 1e-9));
  test.each([
    ["a speed in km/h, mph or knots", bendAs("t,x,y,speed,velocity", (p) => [...scaled(1)(p), 44.7, 38.9])],
    ["wheels that read a tenth high", bendAs("t,x,y,speed (m/s)", (p) => [...scaled(1)(p), 22])],
    ["a velocity along x alone", bendAs("t,x,y,vx", (p) => [...scaled(1)(p), 20 * Math.cos(p.heading)])],
    ["an odometer of whole kilometres", bendAs("t,x,y,odometer", (p) => [...scaled(1)(p), 7 + Math.floor(p.time / 5)])],
    ["a speed that is never filled", bendAs("t,x,y,speed,distance", (p) => [...scaled(1)(p), 0, "off"])],
    ["a share of the lap beside a speed", bendAs("t,x,y,speed,lap_dist", (p) => [...scaled(1)(p), 20, p.time / 50])],
    ["Unreal's cm and cm/s", bendAs("t,x,y,speed", (p) => [...scaled(100)(p), 2000]), { axes: "unreal" }],
    ["noisy fixes", bendAs("t,x,y,speed", (p) => [p.time, p.x + random(), p.y + random(), 20])],
    ["stale fixes", tableOf("t,x,y,speed", (time) => [time, held(time).x, held(time).y, 20])],
    ["a start from rest at the origin", tableOf("t,x,y", (time) => [time, Math.max(0, time - 3) ** 2, 0], { hz: 1 })],
    ["a pass through the origin", tableOf("t,x,y", (time) => [time, 20 * (time - 5), 0])],
    ["a gap after the origin", "t,x,y\n0,0,0\n4,80,0\n4.1,82,0\n4.2,84,0\n4.3,86,0\n"],
    ["a straight hill", tableOf("t,x,y,z", (time) => [time, 20 * time, 0, 3 * time]), BY_NUMBER],
    ["seconds that pass 60 and 100", tableOf("t,x,y", (time) => [time + 50, 20 * time, 0], { seconds: 60, hz: 1 })],
    [
      "a model car near 8, 47",
      tableOf("t,x,y", (time) => [time, 8 + Math.sin(2 * time) * 0.9, 47 + Math.cos(2 * time) * 0.9]),
    ],
    ["a voltage called v", tableOf("t,x,y,v", (time) => [time, 25 * time + time ** 2, 0, 12.6])],
    ["exactly a minute", tableOf("t,x,y", (time) => [time, 20 * time, 0], { seconds: 60, hz: 2 })],
    [
      "a column after y that is no axis",
      bendAs("t,a,b,rpm,speed", (p) => [p.time, 20 * p.time, 0, 300 * p.time, 20]),
      BY_NUMBER,
    ],
    ["a number for each row", bendAs("id,t,x,y", (p) => [p.index, ...scaled(1)(p)])],
    ["a change of driver", bendAs("driver,t,x,y", (p) => [p.time < 5 ? "Ann" : "Bo", ...scaled(1)(p)])],
    ["a clock that agrees with the speed", bendAs("lapTime,x,y,speed", (p) => [...scaled(1)(p), 20.1])],
  ])("%s", async (_, text, settings = {}) => {
    const { summary } = await read(text, settings);
    expect(summary.corrected).toBeUndefined();
    expect(summary.warnings.join("\n")).not.toMatch(/positions|check the units/);
  });
});

test.each([
  [
    "a stated unit that the speed denies",
    bendAs("t,x_m,y_m,speed (m/s)", (p) => [...scaled(5)(p), 20]),
    /give (5|4\.9\d) times the speed that "speed \(m\/s\)"/,
  ],
  [
    "a ratio that no unit explains",
    bendAs("t,x,y,distance", (p) => [...scaled(2)(p), 20 * p.time]),
    /times the distance/,
  ],
  ["a height with no other axis", bendAs("t,x,y", (p) => [p.time, p.x, p.time / 5]), /If "y" is its height/],
  [
    "frames with nothing to check them",
    bendAs("time,x,y", (p) => [p.index, p.x, p.y], { hz: 10 }),
    /If it counts frames/,
  ],
  ["decimetres with nothing to check them", bendAs("t,x,y", scaled(10)), /faster than a racing car/],
  ["kilometres with nothing to check them", bendAs("t,x,y", scaled(1e-3)), /slower than walking/],
  [
    "a header of 0, 1, 2",
    bendTable().replace("time,x,y", "0,1,2"),
    /Line 1 numbers the columns/,
    { columns: { time: "0", x: "1", y: "2" } },
  ],
])("%s is warned of", async (_, text, told, settings = {}) =>
  expect((await read(text, settings)).summary.warnings.join("\n")).toMatch(told),
);

test("frames with no speed, or one that suits two rates, are refused until the rate is given", async () => {
  for (const text of [
    bendAs("tick,x,y", (p) => [p.index, p.x, p.y], { hz: 25 }),
    bendAs("tick,x,y,car speed", (p) => [p.index, p.x, p.y, 72], { hz: 25 }),
  ]) {
    await expect(read(text)).rejects.toThrow("--frame-rate");
    await expectBend(text, { frameRate: 25 });
  }
  await expectBend(
    bendAs("x,y", (p) => [p.x, p.y]),
    { frameRate: 20 },
  );
});

test("a log's zero packets are left out, and its frames need their rate", async () => {
  const header = "frame,true_x,true_y,replica_x,replica_y";
  const text = bendAs(header, (p) => (p.index > 196 ? [p.index, 0, 0, 0, 0] : [p.index, p.x, p.y, p.x, p.y]));
  await expect(read(text, {}, "log")).rejects.toThrow("--frame-rate");
  expect((await read(text, { frameRate: 20 }, "log")).summary).toMatchObject({
    seconds: 9.8,
    length: expect.closeTo(196, 0),
  });
});

test("a packed clock is seen across a gap, and six seconds of milliseconds are not taken for one", async () => {
  const rows = bendAs("time,x,y", (p) => [packed(p.time), p.x, p.y]).split("\n");
  expect((await read(rows.toSpliced(90, 30).join("\n"))).summary.seconds).toBeCloseTo(10, 6);
  const text = bendAs("time,x,y,speed", (p) => [p.time * 1e3, p.x, p.y, 20], { seconds: 6 });
  expect((await read(text)).summary.seconds).toBeCloseTo(6, 6);
});

describe("a log is checked as a trace is", () => {
  const log = (header, row) =>
    bendAs(`${header},true_x,true_y,replica_x,replica_y`, (p) => [...row(p), p.x, p.y, p.x, p.y]);
  const race = bendAs("time,car,true_x,true_y,replica_x,replica_y", (p) => [
    `${p.time},a,${[p.x, p.y, p.x, p.y]}\n${p.time},b`,
    p.x + 9,
    p.y,
    p.x + 9,
    p.y,
  ]);
  test.each([
    ["metres under Unreal's axes", log("time,speed", (p) => [p.time, 20]), { axes: "unreal" }],
    ["frames, by its speed", log("frame,speed_mps", (p) => [p.index, 20])],
    ["a distance that is the replica's error", log("time,distance", (p) => [p.time, 2 * p.time])],
    ["several cars' zero packets", `${race}10.05,a,0,0,0,0\n10.05,b,0,0,0,0\n`],
    [
      "a plain x beside a displayed one",
      log("time", (p) => [p.time])
        .replaceAll("true_", "")
        .replaceAll("replica", "displayed"),
    ],
  ])("%s", async (_, text, settings = {}) =>
    expect((await read(text, settings, "log")).summary).toMatchObject({ seconds: 10, length: expect.closeTo(200, 0) }),
  );

  test("degrees are refused", async () => {
    const text = bendAs("time,true_x,true_y,replica_x,replica_y", (p) => [p.time, ...degrees(p), ...degrees(p)]);
    await expect(read(text, {}, "log")).rejects.toThrow("move like degrees");
  });
});
