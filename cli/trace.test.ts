import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { bend, bendTable, tableOf } from "@/lib/replication/traces/testing/files";
import { simulateCommand } from "./simulate";
import { traceCommand } from "./trace";

const folder = mkdtempSync(join(tmpdir(), "ghostlap-trace-"));
const at = (name) => join(folder, name);
afterEach(() => vi.restoreAllMocks());
afterAll(() => rmSync(folder, { recursive: true }));

async function printed(command, name, options) {
  const [log, error] = (["log", "error"] as const).map((method) =>
    vi.spyOn(console, method).mockReturnValue().mockClear(),
  );
  await command(at(name), options);
  return { out: log.mock.calls.join("\n"), warnings: error.mock.calls.join("\n") };
}

async function simulated(recipe, options = {}) {
  writeFileSync(at("recipe.json"), JSON.stringify(recipe));
  const { out, warnings } = await printed(simulateCommand, "recipe.json", { json: true, ...options });
  return { measures: JSON.parse(out), warnings };
}

test("flags map a trace's columns, and the recipe that is printed keeps them", async () => {
  writeFileSync(at("lap.csv"), bendTable().replace("time,x,y", "time,a,b"));
  const flags = { x: "a", y: "b", positionUnit: "ft", from: 5 };
  expect(JSON.parse((await printed(traceCommand, "lap.csv", { ...flags, json: true })).out)).toMatchObject({
    seconds: 5,
    length: expect.closeTo(30.48, 1),
    columns: { time: "time", x: "a", y: "b" },
  });
  const recipe = JSON.parse((await printed(traceCommand, "lap.csv", flags)).out.split("\n").at(-1));
  expect((await simulated({ ...recipe, sender: undefined })).measures.rmsAcceleration).toBeCloseTo(8 * 0.3048, 1);
});

test("a log of Godot's VehicleBody3D is offered its turn, as a flag and as a recipe", async () => {
  const pose = ({ x, y, heading }) => [x, 0, -y, heading + Math.PI / 2];
  const header = "t,serverX,serverY,serverZ,serverYaw,clientX,clientY,clientZ,clientYaw";
  writeFileSync(
    at("godot.csv"),
    tableOf(header, (time) => [time, ...pose(bend(time)), ...pose(bend(time))]),
  );
  const { out, warnings } = await printed(traceCommand, "godot.csv", { axes: "godot" });
  expect(warnings).toMatch(/backwards.*--heading-offset 3.14159/);
  const { drive } = JSON.parse(out.split("\n").at(-1));
  expect(drive).toMatchObject({ axes: "godot", headingOffset: expect.closeTo(Math.PI, 5) });
  expect((await printed(traceCommand, "godot.csv", drive)).warnings).toBe("");
});

test("a recipe that states no length is shortened to its trace, and one that does is refused", async () => {
  writeFileSync(at("short.csv"), bendTable());
  const recipe = { drive: { kind: "trace", file: "short.csv" }, sender: { kind: "periodic", intervalMs: 1000 } };
  const { measures, warnings } = await simulated(recipe);
  expect([measures.packets, warnings]).toEqual([10, expect.stringContaining("the clip lasts 10 s")]);
  await expect(simulated({ ...recipe, seconds: 20 })).rejects.toThrow("short.csv: the stretch lasts 10 s");
});

test("the frames of a simulation come back as a log, with the same measures", async () => {
  const original = { seconds: 8, stepHz: 60, drive: { kind: "stadium" }, sender: { kind: "spatial", threshold: 1 } };
  const { measures } = await simulated(original, { frames: at("frames.csv") });
  const recipe = JSON.parse((await printed(traceCommand, "frames.csv", {})).out.split("\n").at(-1));
  const again = (await simulated(recipe, { frames: at("again.csv") })).measures;
  const close = Object.entries(measures).map(([key, value]) => [key, expect.closeTo(value as number, 5)]);
  expect(measures.jumps).toBeGreaterThan(0);
  expect(again).toEqual({ ...Object.fromEntries(close), bytesPerSecond: null });
  // The run has only a total of packets, so its own frames do not say that none was sent.
  expect(readFileSync(at("again.csv"), "utf8").split("\r\n")[1]).toMatch(/,,0$/);
});
