import { expect, test } from "vitest";
import { expectBend } from "../testing/expect-bend";
import { bendAs, bendTable, degrees, read, timeOfDay } from "../testing/files";

const quoted = (cells) => cells.map((cell) => `"${cell}"`);
const twelveHour = (time) =>
  timeOfDay(time, "11:59:55").replace(/^(\d\d)(.*)/, (_, hours, rest) => `${hours}${rest} ${hours < 12 ? "AM" : "PM"}`);
const timed = (write) => bendAs("time,x,y", (p) => [write(p.time), p.x, p.y]);
const UNITY = { axes: "unity" };

test.each([
  ["a date in words", timed((time) => `Tue Dec 31 ${timeOfDay(time)} GMT+01:00 2024`)],
  [
    "a date in German, over midnight",
    timed((time) => `${time < 5 ? "31. Dez. 2024" : "1. Jan. 2025"} ${timeOfDay(time, "23:59:55")}`),
  ],
  ["an American date, over noon", timed((time) => `12/31/2024 ${twelveHour(time)}`)],
  ["pandas's durations", timed((time) => `0 days ${timeOfDay(time, "00:29:55")}000`)],
  ["a web server's date", timed((time) => `31/Dec/2024:${timeOfDay(time)} +0100`)],
  ["a date with no marks", timed((time) => `20241231T${timeOfDay(time).replaceAll(":", "")}Z`)],
  [
    "Unreal's date",
    timed((time) => `2024.12.31-${timeOfDay(time).replace(".", "#").replaceAll(":", ".").replace("#", ":")}`),
  ],
  [".NET's durations", timed((time) => `0.${timeOfDay(time)}0000`)],
  ["a spreadsheet's days", timed((time) => 45657.58 + time / 86_400)],
  ["minutes that only the speed tells", bendAs("time,x,y,speed (m/s)", (p) => [p.time / 60, p.x, p.y, 20])],
  [
    "degrees and minutes",
    bendAs("t,lat,lon,speed", (p) => [
      p.time,
      ...degrees(p).map((angle) => 100 * Math.floor(angle) + 60 * (angle % 1)),
      20,
    ]),
    { units: { angle: "ddmm" } },
  ],
  [
    "degrees times ten million",
    bendAs("t,latitudeE7,longitudeE7", (p) => [p.time, ...degrees(p).map((angle) => Math.round(angle * 1e7))]),
  ],
  [
    "a position that was an array",
    bendAs("mCurrentTime,mWorldPosition[0],mWorldPosition[1],mWorldPosition[2]", (p) => [p.time, p.x, 2, p.y]),
    UNITY,
  ],
  [
    "SimHub",
    bendAs("SessionTime,CarCoordinates01,CarCoordinates02,CarCoordinates03", (p) => [p.time, p.x, 2, p.y]),
    UNITY,
  ],
  [
    "unknown names under a long preamble",
    `${"gain: 1\n".repeat(150)}${bendTable().replace("time,x,y", "T1,A,B")}`,
    { columns: { time: "1", x: "2", y: "3" } },
  ],
  ["ISO durations", timed((time) => `PT1M${time}S`)],
  ["a time of day over midnight", timed((time) => timeOfDay(time, "23:59:55"))],
  ["a spreadsheet's minutes over the hour", timed((time) => timeOfDay(time).slice(3))],
  ["hhmmss over midnight", timed((time) => timeOfDay(time, "23:59:55").replaceAll(":", ""))],
  ["hhmmss and hundredths", timed((time) => timeOfDay(time).replace(/\D/g, "").slice(0, -1))],
  ["milliseconds that only the speed tells", bendAs("time,x,y,speed", (p) => [p.time * 1e3, p.x, p.y, 72])],
  ["centimetres that only the speed tells", bendAs("time,x,y,speed", (p) => [p.time, p.x * 100, p.y * 100, 20])],
  ["a preamble of 300 lines", `${'Setting,"a 17" wheel,3\n'.repeat(300)}${bendTable()}`],
  ["a row of totals", `${bendTable()}Total,9000,8000\n`],
  [
    "thousands separators",
    bendAs("t,x,y", (p) => [
      p.time,
      ...quoted([p.x + 5e5, p.y + 5e6].map((value) => value.toLocaleString("en", { minimumFractionDigits: 4 }))),
    ]),
  ],
  ["a closing remark", `${bendTable()}End of session\n`],
  ["degrees with an altitude", bendAs("t,x,y,z", (p) => [p.time, ...degrees(p).reverse(), 400 + p.time])],
  ["hemispheres as letters", bendAs("t,lat,lon", (p) => [p.time, `${degrees(p)[0]}N`, `${-degrees(p, -10)[1]}W`])],
  [
    "hemispheres in columns of their own",
    bendAs("t,lat,N/S,lon,E/W", (p) => [p.time, degrees(p)[0], "N", -degrees(p, -10)[1], "W"]),
  ],
  [
    "semicircles",
    bendAs("t,position_lat (semicircles),position_long (semicircles)", (p) => [
      p.time,
      ...degrees(p).map((angle) => (angle * 2 ** 31) / 180),
    ]),
  ],
  [
    "RaceChrono",
    bendAs(
      "This file is created using RaceChrono\nFormat,3\nCreated,31/12/2024,13:59\n\ntimestamp,fragment_id,lap_number,elapsed_time,distance_traveled,latitude,longitude,speed,speed\nunix time,,,s,m,deg,deg,m/s,m/s\n,,,,,100: gps,100: gps,100: gps,calc",
      (p) => [1735653595 + p.time, 0, "", 300 + p.time, 20 * p.time, ...degrees(p), 20, p.index % 2 ? "" : 20],
    ),
  ],
  [
    "TrackAddict",
    `${bendAs('# RaceRender Data\n"Time","UTC Time","Lap","Latitude","Longitude","Speed (MPH)"', (p) => [p.time, 1735653595 + p.time, 0, ...degrees(p), 44.7])}# Session End\n`,
  ],
  [
    "Torque, whose header comes again",
    bendAs("GPS Time, Device Time, Longitude, Latitude,GPS Speed (Meters/second)", (p) => [
      `${p.index === 50 ? "GPS Time, Device Time, Longitude, Latitude,GPS Speed (Meters/second)\n" : ""}Tue Dec 31 ${timeOfDay(p.time).slice(0, 8)} MST 2024`,
      `31-Dec-2024 ${timeOfDay(p.time)}`,
      ...degrees(p).reverse(),
      p.index % 7 ? 20 : "-",
    ]),
  ],
  [
    "MoTeC, from Assetto Corsa",
    bendAs(
      '"Format","MoTeC CSV File",,,"Workbook",""\n"Sample Rate","20.000","Hz",,"End Time","10.000","s"\n\n\n"Time","Distance","Car Coord X","Car Coord Y","Car Coord Z","Car Pos Norm","Ground Speed","Lap Time"\n"s","m","m","m","m","","km/h","s"\n\n',
      (p) => quoted([p.time, Math.round(20 * p.time), p.x, p.y, 2, p.time / 90, 72, p.time]),
    ),
  ],
  [
    "iRacing",
    bendAs(
      "SessionTick,SessionTime,Lap,LapDist,LapDistPct,Speed,VelocityX,VelocityY,VelocityZ,Lat,Lon,LatAccel",
      (p) => [p.index, 81 + p.time, 2, 20 * p.time, p.time / 90, 20, 20, 0, 0, ...degrees(p), 8],
    ),
  ],
  [
    "FastF1",
    bendAs(",Date,SessionTime,DriverAhead,DistanceToDriverAhead,Time,Speed,Distance,X,Y,Z", (p) => [
      p.index + 2,
      `2024-12-31 ${timeOfDay(p.time)}`,
      `0 days ${timeOfDay(p.time, "01:10:00")}`,
      44,
      80,
      `0 days ${timeOfDay(p.time, "00:00:00")}`,
      72,
      20 * p.time,
      10 * p.x - 1500,
      10 * p.y,
      180,
    ]),
  ],
  [
    "the F1 games",
    bendAs(
      "m_sessionTime,m_frameIdentifier,m_worldPositionX,m_worldPositionY,m_worldPositionZ,m_worldForwardDirX",
      (p) => [p.time, p.index, p.x, 2, p.y, 1],
    ),
    UNITY,
  ],
  [
    "rFactor",
    bendAs("mElapsedTime,mPos.x,mPos.y,mPos.z,mLocalVel.x,mLocalVel.z", (p) => [p.time, p.x, 2, p.y, 0, -20]),
    UNITY,
  ],
  [
    "a lap's clock in ms",
    bendAs("currentLapTimeInMS,world_position_X,world_position_Y", (p) => [p.time * 1e3, p.x, p.y]),
  ],
  [
    "ROS",
    bendAs(
      "%time,field.header.seq,field.pose.pose.position.x,field.pose.pose.position.y,field.pose.pose.orientation.x",
      (p) => [1.7e18 + p.time * 1e9, p.index, p.x, p.y, 0],
    ),
  ],
  ["SUMO", bendAs("timestep_time,vehicle_id,vehicle_speed,vehicle_x,vehicle_y", (p) => [p.time, "veh0", 20, p.x, p.y])],
])("%s gives the bend", async (_, text, settings = {}) =>
  expect(await expectBend(text, settings)).not.toMatch(/times the|check the/),
);

test("of clocks that agree the finest is read, and a lap's own gives way to the session's", async () => {
  const text = bendAs("utc,time,session_time,x,y", (p) => [
    timeOfDay(p.time).slice(0, 8),
    p.time % 4,
    p.time,
    p.x,
    p.y,
  ]);
  expect((await read(text)).summary.columns.time).toBe("session_time");
});

test("a line number holds under a long preamble", () =>
  expect(read(`${"a,1\n".repeat(200)}t,x,y\n0,0,0\n1,far,1\n`)).rejects.toThrow('line 203, column "x"'));

test("commas that part both cells and decimals are named", () =>
  expect(read("t,x,y\n0,0,0,0,3,0\n0,5,10,0,3,0\n")).rejects.toThrow(
    "commas seem to part both the cells and the decimals",
  ));
