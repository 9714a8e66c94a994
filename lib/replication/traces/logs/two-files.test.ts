import { expect, test } from "vitest";
import { csvOf, opened, raceRows, racer, xyzh } from "../testing/race";
import { writeLog } from "./write-log";

const HEADER = "time,car,x,y,z,heading";
const OFFSET = 4321.5;

/** A server that ticks 20 times a second. Its clock is ahead of the race's by `OFFSET`. */
const serverFile = ({ poseOf = racer, ...race } = {}) =>
  csvOf(
    raceRows({ seconds: 60, cellsOf: (car, time) => [time + OFFSET, car, ...xyzh(poseOf(car, time))], ...race }),
    HEADER,
  );

/** A client that joins at `from`, and whose clock loses `drift` of each second after that. */
function clientFile({ from = 7.013, lag = 0, drift = 0, poseOf = racer, ...race } = {}) {
  const cellsOf = (car, time) => [from + time, car, ...xyzh(poseOf(car, from + time * (1 + drift) - lag))];
  return csvOf(raceRows({ seconds: 30, hz: 30, cellsOf, ...race }), HEADER);
}

const errorsOf = ({ frames: { x, y, replicaX, replicaY } }) =>
  x.map((_, row) => Math.hypot(x[row] - replicaX[row], y[row] - replicaY[row]));
const worstError = ({ cars }) => Math.max(...cars.map((car) => Math.max(...errorsOf(car))));

test("the clocks are found from the motion, and the true car is smooth between the server's ticks", async () => {
  const log = await opened(clientFile(), {}, { server: serverFile() });
  expect(log.alignment).toMatchObject({ method: "motion", offsetSeconds: expect.closeTo(OFFSET, 4), driftPpm: 0 });
  expect([log.cars.length, log.cars[0].frames.time[0], log.seconds]).toEqual([3, 0, expect.closeTo(30, 6)]);
  expect(log.clockStart).toBeCloseTo(7.013, 6);
  // Straight lines between the ticks would be out by 4 mm.
  expect(worstError(log)).toBeLessThan(2e-4);
  expect(log.cars[1].frames.z[100]).toBeCloseTo(log.cars[1].frames.replicaZ[100], 4);
  expect(log.cars[1].frames.heading[100]).toBeCloseTo(log.cars[1].frames.replicaHeading[100], 4);
});

test("two files that are written as one log are read again as the same race", async () => {
  const log = await opened(
    clientFile({ lag: 0.2, seconds: 3 }),
    {},
    { server: serverFile({ seconds: 12 }), clockOffset: OFFSET },
  );
  const again = await opened(writeLog(log));
  expect([again.warnings, again.clockStart]).toEqual([[], expect.closeTo(7.013, 5)]);
  for (const [car, { name, frames }] of log.cars.entries()) {
    expect(again.cars[car].name).toBe(name);
    for (const [key, values] of Object.entries(frames).filter(([key]) => key !== "line")) {
      const read = again.cars[car].frames[key];
      expect(read && [...read], key).toEqual(values && [...values].map((value) => expect.closeTo(value, 5)));
    }
  }
});

test("a steady lag is lost in an alignment by motion, which says so, and kept under a given offset", async () => {
  const [client, server] = [clientFile({ lag: 0.2 }), serverFile()];
  const found = await opened(client, {}, { server });
  expect(found.alignment.offsetSeconds).toBeCloseTo(OFFSET - 0.2, 4);
  expect(found.alignment.sentence).toMatch(/aligned by motion.*\+4321\.300 s\. Lag depends on this/);
  const given = await opened(client, {}, { server, clockOffset: OFFSET });
  const [truth, shown] = [racer(0, 7.013), racer(0, 6.813)];
  expect(errorsOf(given.cars[0])[0]).toBeCloseTo(Math.hypot(truth.x - shown.x, truth.y - shown.y), 3);
  expect(given.alignment.sentence).toMatch(/as given\. Lag is only as right/);
});

test("a clock that drifts is followed", async () => {
  const race = { cars: 1, hz: 10 };
  const server = serverFile({ ...race, seconds: 320 });
  const log = await opened(clientFile({ ...race, seconds: 300, drift: 80e-6 }), {}, { server });
  expect(log.alignment).toMatchObject({ offsetSeconds: expect.closeTo(OFFSET, 3), driftPpm: expect.closeTo(80, 0) });
  // With one offset for the whole race, the ends would be 0.4 m out.
  expect(worstError(log)).toBeLessThan(0.01);
});

test("a server that has only a part of the client's race is found in it", async () => {
  const log = await opened(
    clientFile({ from: -50, seconds: 120, hz: 10 }),
    {},
    { server: serverFile({ seconds: 10 }) },
  );
  expect([log.alignment.offsetSeconds, log.seconds]).toEqual([expect.closeTo(OFFSET, 3), expect.closeTo(10, 0)]);
  expect(log.warnings).toContainEqual(expect.stringMatching(/Left out 110\.\d s that server.csv does not have/));
});

test("laps that are all alike are aligned where the files share most, with a warning", async () => {
  const poseOf = (_, time) => ({ x: 30 * Math.sin(time), y: -30 * Math.cos(time), z: 0, heading: time });
  const race = { cars: 1, poseOf };
  const log = await opened(clientFile({ ...race, from: 0, seconds: 60 }), {}, { server: serverFile(race) });
  expect(log.alignment.offsetSeconds).toBeCloseTo(OFFSET, 3);
  expect(log.warnings).toContainEqual(expect.stringContaining("6.3 s away fits nearly as well"));
});

test("a true car that is put back on the road is not swept there", async () => {
  const poseOf = (_, time) => ({ x: 20 * time - (time >= 10 ? 150 : 0), y: 0, z: 0, heading: 0 });
  const race = { cars: 1, poseOf };
  expect(
    worstError(await opened(clientFile(race), {}, { server: serverFile(race), clockOffset: OFFSET })),
  ).toBeLessThan(1);
});

test("packets that only the server counted come with the frames", async () => {
  const server = serverFile().replace(HEADER, `${HEADER},sent`).replace(/\d$/gm, "$&,1");
  const { cars } = await opened(clientFile(), {}, { server });
  expect(cars[0].frames.packets.reduce((sum, count) => sum + count)).toBe(600);
});

const elsewhere = (car, time) => ({ ...racer(car, time), x: racer(car, time).x + 80 });
test.each([
  ["a car that the client lacks", clientFile({ cars: 2 }), {}, 'server.csv, line 4: car "2" is missing from log.csv'],
  ["a car that the server lacks", clientFile({ cars: 4 }), {}, 'log.csv, line 5: car "3" is missing from server.csv'],
  ["another race", clientFile({ poseOf: elsewhere }), {}, "log.csv cannot be aligned with server.csv"],
  ["a wrong offset", clientFile(), { clockOffset: 0 }, 'line 2: car "0" is missing from server.csv at these times'],
  ["the server's file twice", clientFile().replace("x,y", "true_x,true_y"), {}, "are the two files swapped?"],
])("%s is refused", (_, client, options, message) =>
  expect(opened(client, {}, { server: serverFile(), ...options })).rejects.toThrow(message),
);
