import { describe, expect, test } from "vitest";
import { expectBend } from "../testing/expect-bend";
import { bend, bendAs, read, tableOf } from "../testing/files";

const LAP_LENGTH = 100 * Math.PI;
/** Half a lap, laps of 16, 12 and 14 s, and a quick nine tenths of one. */
const STINT = [
  [0.5, 9],
  [1, 16],
  [1, 12],
  [1, 14],
  [0.9, 10],
];

function stintAt(time) {
  let [lapTime, lap] = [time, 0];
  for (; lap < STINT.length - 1 && lapTime >= STINT[lap][1] - 1e-9; lap++) lapTime -= STINT[lap][1];
  const [share, seconds] = STINT[lap];
  const distance = LAP_LENGTH * ((lap === 0 ? 0.5 : 0) + (share * lapTime) / seconds);
  return {
    time,
    lap,
    lapTime: Math.abs(lapTime),
    distance,
    speed: (LAP_LENGTH * share) / seconds,
    ...bend(distance / 20),
  };
}
const stint = (header, row) => tableOf(header, (time) => row(stintAt(time)), { seconds: 61, hz: 10 });

describe.each([
  ["a column of laps", stint("t,lap,x,y", (p) => [p.time, p.lap, p.x, p.y]), "2", true],
  [
    "laps and distances, with no clock",
    stint("lap,lap_dist,speed_mps,x,y", (p) => [p.lap, p.distance, p.speed, p.x, p.y]),
    "2",
    true,
  ],
  ["a clock that starts afresh", stint("lap_time,x,y", (p) => [p.lapTime, p.x, p.y]), "3", false],
  [
    "a lap that is counted a row late",
    stint("time,lap,x,y", (p) => [p.lapTime, stintAt(Math.max(0, p.time - 0.1)).lap, p.x, p.y]),
    "2",
    false,
  ],
])("%s", (_, text, fastest, isOneDrive) => {
  test("gives the fastest whole lap", async () => {
    const { summary } = await read(text, { lap: "fastest" });
    expect(summary.laps.map(({ whole }) => whole)).toEqual([false, true, true, true, false]);
    expect(summary.fastestLap).toBe(fastest);
    expect(Math.abs(summary.seconds - 12)).toBeLessThan(0.11);
    expect(Math.abs(summary.length - LAP_LENGTH)).toBeLessThan(3);
    expect((await read(text, { lap: fastest })).summary).toEqual(summary);
  });

  test(isOneDrive ? "is one drive if no lap is chosen" : "is refused until a lap is chosen", async () => {
    if (isOneDrive)
      expect((await read(text)).summary).toMatchObject({ seconds: expect.closeTo(61, 0), fastestLap: fastest });
    else await expect(read(text)).rejects.toThrow(`${fastest} (11.90 s), `);
  });
});

test("without a column, laps are counted where the car passes its start", async () => {
  const { summary } = await read(
    stint("t,x,y", (p) => [p.time, p.x, p.y]),
    { lap: "fastest" },
  );
  expect(summary.laps.map(({ seconds }) => Math.round(seconds * 2) / 2)).toEqual([17, 14, 13, 12.5, 4.5]);
  expect(summary.fastestLap).toBe("4");
  expect((await read(bendAs("t,x,y", (p) => [p.time, p.x, p.y]))).summary.laps).toBeUndefined();
});

test("a lap number that comes again is told apart, and one that is missing is refused with the list", async () => {
  const text = stint("t,lap,x,y", (p) => [p.time, p.lap % 4, p.x, p.y]);
  expect((await read(text, { lap: "0-2" })).summary.seconds).toBeCloseTo(10, 6);
  await expect(read(text, { lap: "9" })).rejects.toThrow('no lap "9": the laps are 0 (9.00 s, not whole), 1 (16.00 s)');
});

const other = (p, time = p.time) => `b,${time},${500 - 10 * p.time},8`;
const own = (p) => `a,${p.time},${p.x},${p.y}`;
const only = (row) => bendAs("", (p) => [row(p)]);

test.each([
  ["in turns", bendAs("car,t,x,y", (p) => [`${other(p)}\n${own(p)}`])],
  ["in turns, each with its own stamp", bendAs("driver,t,x,y", (p) => [`${own(p)}\n${other(p, p.time + 0.01)}`])],
  ["one after the other", `vehicle_id,t,x,y${only(other)}${only(own)}`],
  ["one after the other, on one clock", `id,t,x,y${only(own)}${only((p) => other(p, p.time + 11))}`],
])("cars %s are listed, and one can be chosen", async (_, text) => {
  await expect(read(text)).rejects.toThrow(/2 cars, which "\w+" calls (a, b|b, a): choose one \(--car/);
  expect(await expectBend(text, { car: "a" })).toBe("");
  await expect(read(text, { car: "c" })).rejects.toThrow('there is no car "c"');
});

test("a column of cars with another name is found by its labels, or can be chosen", async () => {
  const text = bendAs("who,t,x,y", (p) => [`${other(p)}\n${own(p)}`]);
  await expect(read(text)).rejects.toThrow('which "who" calls b, a');
  await expectBend(text, { car: "a" });
  const numbered = text.replaceAll("\na,", "\n501,").replaceAll("\nb,", "\n502,");
  await expect(read(numbered)).rejects.toThrow("several cars (--car-column)");
  await expectBend(numbered, { car: "501", columns: { car: "who" } });
});

test("a lap that the last row begins takes nothing from the one before", async () => {
  const lapAt = (time, row) => [(row % 100) / 10, bend((time * Math.PI) / 2).x, bend((time * Math.PI) / 2).y];
  const { summary } = await read(tableOf("t,x,y", lapAt, { seconds: 20, hz: 10 }), { lap: "fastest" });
  expect(summary.laps.map(({ seconds }) => seconds)).toEqual([9.9, 9.9]);
});
