import { describe, expect, test } from "vitest";
import { workbook } from "@/lib/tables/testing/files";
import { DESCRIBE_DRIVE } from "../library/describe";
import { bend, bendAs, bendTable, degrees, read, tableOf } from "../testing/files";

const stamp = (time) => new Date(Date.UTC(2024, 11, 31, 23, 59, 55) + Math.round(time * 1000)).toISOString();
const clean = bendTable();
const [header, ...rows] = clean.trim().split("\n");

describe("every way of writing one left turn gives that turn", () => {
  test.each([
    ["x and y", clean, {}],
    [
      "units in brackets",
      bendAs("Time [ms],Pos X (ft),Pos Y (ft)", (p) => [p.time * 1e3, p.x / 0.3048, p.y / 0.3048]),
      {},
    ],
    ["units as suffixes", bendAs("timeMs,x_cm,Y_CM", (p) => [p.time * 1e3, p.x * 100, p.y * 100]), {}],
    ["a row of units", bendAs("Time,x,y\nms,mm,mm", (p) => [p.time * 1e3, p.x * 1e3, p.y * 1e3]), {}],
    ["a row of no units", clean.replace("\n", "\n-,-,-\n"), {}],
    ["a count from 1970", bendAs("timestamp,x,y", (p) => [1.7e12 + p.time * 1e3, p.x, p.y]), {}],
    ["ISO dates", bendAs("time,x,y", (p) => [stamp(p.time), p.x, p.y]), {}],
    [
      "PostgreSQL's dates",
      bendAs("time,x,y", (p) => [stamp(p.time).replace("T", " ").replace("Z", "+00"), p.x, p.y]),
      {},
    ],
    ["minutes and seconds", bendAs("time,x,y", (p) => [`02:${(10 + p.time).toFixed(2)}`, p.x, p.y]), {}],
    ["a national grid", bendAs("t,Easting,Northing", (p) => [p.time, 500000 + p.x, 5600000 + p.y]), {}],
    ["latitude and longitude", bendAs("time,lat,lon", (p) => [p.time, ...degrees(p)]), {}],
    [
      "the date line",
      bendAs("t,lat,lng", (p) => [p.time, degrees(p)[0], ((degrees(p, 179.9999)[1] + 180) % 360) - 180]),
      {},
    ],
    ["distance and speed", bendAs("distance,speed (km/h),x,y", (p) => [20 * p.time, 72, p.x, p.y]), {}],
    ["speed alone", bendAs("speed_mph,x,y", (p) => [20 / 0.44704, p.x, p.y]), {}],
    ["Unreal", bendAs("t,x,y,z", (p) => [p.time, p.x * 100, -p.y * 100, 9]), { axes: "unreal" }],
    ["Unity", bendAs("t,x,y,z", (p) => [p.time, p.x, 0.3, p.y]), { axes: "unity" }],
    ["Godot", bendAs("t,x,y,z", (p) => [p.time, p.x, 0.3, -p.y]), { axes: "godot" }],
    ["named columns", bendAs("Zeit,a,b", (p) => [p.time, p.y, p.x]), { columns: { time: "zeit", x: "3", y: "a" } }],
    ["semicolons and decimal commas", `\uFEFFLap 3\n\n${clean.replaceAll(",", ";").replaceAll(".", ",")}\n\n`, {}],
    ["newest first", [header, ...rows.toReversed()].join("\n"), {}],
  ])("%s", async (_, text, settings) => {
    const { summary, course } = await read(text, settings);
    expect(summary.seconds).toBeCloseTo(10, 2);
    expect(summary.length).toBeCloseTo(200, 0);
    const [start, later] = [course.stateAt(0), course.stateAt(5)];
    expect(Math.hypot(later.x - start.x - bend(5).x, later.y - start.y - bend(5).y)).toBeLessThan(0.02);
    expect(Math.abs(start.x)).toBeLessThanOrEqual(2000);
    expect(later.heading).toBeCloseTo(2, 2);
    expect(later.yawRate).toBeCloseTo(0.4, 2);
    expect(Math.hypot(later.ax, later.ay)).toBeCloseTo(8, 1);
  });

  test("a workbook", async () => {
    const bytes = await workbook({ Lap: [header.split(","), ...rows.map((row) => row.split(",").map(Number))] });
    expect((await DESCRIBE_DRIVE.trace(bytes, "lap.xlsx", {})).summary).toEqual((await read(clean)).summary);
  });
});

test("distance and speed give the time of a steady acceleration from rest", async () => {
  const text = tableOf("s_m,vx_mps,x,y", (time) => [time ** 2, 2 * time, time ** 2, 0], { hz: 2 });
  expect((await read(text)).summary.seconds).toBeCloseTo(10, 9);
});

test.each([
  ["ratings", "participant,stimulus,rating\na,b,3\nc,d,4", /no position was found.*"participant"/],
  ["no time", "x,y\n0,0\n1,1", /no time was found.*--time/],
  ["two times", "time,timestamp,x,y\n0,0,0,0\n1,3,1,1", /"time" \(column 1\) and "timestamp" \(column 2\) could each/],
  ["two kinds of position", "t,x,y,lat,lon\n0,0,0,1,1\n1,1,1,1,1", /both x and y, and latitude and longitude/],
  ["y up", "t,x,y,z\n0,0,0,0\n1,5,0.1,5", /moves in x and z.*unity or godot/],
  ["milliseconds unsaid", "time,x,y\n0,0,0\n16,1,1\n32,2,2", /steps of 16 with no unit could be seconds or milli/],
  ["an unknown unit", "t,x (studs),y\n0,0,0\n1,1,1", /column "x \(studs\)": "studs" is not a known unit/],
  ["centimetres unsaid", "t,x,y\n0,0,0\n1,3000,0", /would move at 3000 m\/s/],
  ["a word", "t,x,y\n0,0,0\n1,far,1", /line 3, column "x": "far" is not a number/],
  ["two laps", "t,x,y\n0,0,0\n1,1,1\n2,2,2\n0,3,3\n1,4,4", /line 5: the time goes back by 2 s/],
  ["two cars", "t,x,y\n0,0,0\n0,9,9\n1,1,1\n1,8,8", /several cars/],
  ["minutes of arc", "t,lat,lon\n0,5030.1,400\n1,5030.2,400", /line 2.*is not a l\w+ in decimal degrees/],
  ["one row", "t,x,y\n0,0,0", /needs two rows or more/],
  ["a parked car", "t,x,y\n0,1,1\n1,1,1", /never changes/],
  ["no speed", "speed,x,y\n0,0,0\n0,1,1", /line 3: the car moves at a speed of 0/],
])("%s is refused with the cause", (_, text, message) => expect(read(text)).rejects.toThrow(message));

test("a column that is named but missing lists those that there are", () =>
  expect(read(clean, { columns: { x: "east" } })).rejects.toThrow(
    'no column "east": the columns are "time", "x", "y"',
  ));

test("no row is left out in silence", async () => {
  const text = "t,lat,lon\n0,0,0\n1,50,4\n2,,\n# pit\n3,50.0002,4\n3,50.0002,4\n4,50.0003,4\n5,50.0004,4\n15,50.0014,4";
  expect((await read(text)).summary.warnings).toEqual([
    "Passed over 1 row (line 5) of comments.",
    "Left out 1 row (line 4) with an empty cell.",
    "Left out 1 row (line 2) at 0°, 0°, where there was no fix.",
    "Left out 1 row (line 7) with the same time as the row before.",
    expect.stringContaining("A gap of over 5 s comes before 1 row (line 10)"),
  ]);
});
