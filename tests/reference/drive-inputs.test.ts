import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { traceCommand } from "@/cli/trace";
import { addTraceOptions } from "@/cli/trace-options";

const pathOf = (name) => fileURLToPath(new URL(`../../../shared/inputs/${name}`, import.meta.url));
afterEach(() => vi.restoreAllMocks());

async function trace(line) {
  const [file, ...flags] = line.split(" ");
  const log = vi.spyOn(console, "log").mockReturnValue();
  vi.spyOn(console, "error").mockReturnValue();
  await traceCommand(
    pathOf(file),
    addTraceOptions(new Command())
      .parse([...flags, "--json"], { from: "user" })
      .opts(),
  );
  return JSON.parse(log.mock.calls[0][0]);
}

/** The arguments, the seconds and metres, and what the user must be told. */
const READ = [
  ["headerless-drive.csv --time 1 --x 2 --y 3", 5, 100, /not a header/],
  ["decimetres.csv --time Date", 5, 150, /"Distance".* in dm/],
  ["decimetres.csv --time Time", 5, 150, /in dm/],
  ["decimetres.csv", 5, 150, /in dm/],
  ["degrees-in-xy.csv", 10, 200, /degrees/],
  ["zero-packets.csv --axes unity", 2.6, 52, /3 rows.*paused/],
  ["packed-clock.csv", 10, 200, /hhmmss/],
  ["text-dates.csv", 5, 100, /^$/],
  ["source-row.csv --time elapsed_time", 5, 100, /line 6/],
  ["source-row.csv", 5, 100, /line 6/],
  ["track.gpx", 5, 100, /^$/],
  ["track.vbo", 5, 100, /^$/],
  ["spaces.txt", 5, 100, /^$/],
  ["poses.tum", 5, 100, /^The axes were taken as a map's[^\n]*$/],
  ["height-as-y.csv --x 2 --y 3", 5, 100, /Pos Y" is its height/],
  ["height-as-y.csv --axes unity", 5, 100, /^$/],
  ["unreal-in-metres.csv --axes unreal", 5, 100, /"Speed".* in m,/],
  ["frame-numbers.csv --time frame", 5, 100, /frames at 5 Hz/],
  ["frame-numbers.csv", 5, 100, /frames at 5 Hz/],
  ["several-cars.csv --car 1", 5, 100, /^$/],
] as const;

const REFUSED = [
  ["height-as-y.csv", /moves in x and z.*--axes/],
  ["several-cars.csv", /2 cars, which "track_id" calls 1, 2: choose one \(--car/],
  ["commas-twice.csv", /commas seem to part both the cells and the decimals/],
] as const;

test.each(READ)("trace %s is %d s and %d m", async (line, seconds, length, told) => {
  const summary = await trace(line);
  expect(summary.seconds).toBeCloseTo(seconds, 3);
  expect(summary.length).toBeCloseTo(length, 0);
  expect(summary.warnings.join("\n")).toMatch(told);
});

test.each(REFUSED)("trace %s is refused with the way on", (line, cause) => expect(trace(line)).rejects.toThrow(cause));

test("every row of the inputs' list is tried", () => {
  const listed = [...readFileSync(pathOf("README.md"), "utf8").matchAll(/^\| `trace ([^`]+)`/gm)].map(
    ([, line]) => line,
  );
  expect(listed.length).toBeGreaterThan(10);
  expect([...READ, ...REFUSED].map(([line]) => line)).toEqual(expect.arrayContaining(listed));
});
