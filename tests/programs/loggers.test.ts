import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { opened } from "@/lib/replication/traces/testing/race";
import { ghostlap, userFolder } from "../support/plugins";

const { path } = userFolder();
afterAll(() => rmSync(path, { recursive: true }));

/** As strict as an Unreal build. */
const CPP_FLAGS = "-std=c++17 -fno-exceptions -Wall -Wextra -Wshadow -Wconversion -Werror".split(" ");

const LANGUAGES = {
  "C#": {
    sources: { demo: "examples/loggers/Demo.cs", mishaps: "tests/programs/loggers/Mishaps.cs" },
    build(source, made) {
      execFileSync("mcs", ["-warnaserror", `-out:${made}.exe`, source, "examples/loggers/GhostlapLog.cs"]);
      return ["mono", `${made}.exe`];
    },
  },
  "C++": {
    sources: { demo: "examples/loggers/demo.cpp", mishaps: "tests/programs/loggers/mishaps.cpp" },
    build(source, made) {
      execFileSync("g++", [...CPP_FLAGS, "-o", made, source]);
      return [made];
    },
  },
};

/** The demos' ring on a map, in metres and radians. Each demo drives it in its own engine's axes. */
function onRing(car, time) {
  const angle = 0.3 * time + 0.2 * Math.sin(0.37 * time + car) - 0.5 * car;
  return { x: 100 * Math.sin(angle), y: 100 - 100 * Math.cos(angle), z: 20 + 5 * Math.sin(angle), heading: angle };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

describe.each(Object.entries(LANGUAGES))("the %s logger", (language, { sources, build }) => {
  const folder = join(path, language);
  const textOf = (name) => readFileSync(join(folder, name), "utf8");
  const compiled = (program) => {
    const [command, ...first] = build(sources[program], join(folder, program));
    return (...args) => spawnSync(command, [...first, ...args], { cwd: folder, encoding: "utf8" });
  };
  let printed = "";
  beforeAll(() => {
    mkdirSync(folder);
    const demo = compiled("demo");
    expect([demo("4", "race.csv").status, demo("4", "client.csv", "server.csv").status]).toEqual([0, 0]);
    printed = compiled("mishaps")().stdout;
  }, 120_000);

  function expectTheRace({ cars, seconds, warnings }) {
    expect([cars.map(({ name }) => name), seconds, warnings]).toEqual([
      ["0", "1", "2", "3"],
      expect.closeTo(60, 6),
      [],
    ]);
    for (const [car, { frames, camera }] of cars.entries()) {
      for (const [key, replicaKey] of Object.entries({ x: "X", y: "Y", z: "Z", heading: "Heading" })) {
        const errors = frames[key].map((value, row) => Math.abs(value - onRing(car, row / 60)[key]));
        expect(Math.max(...errors), key).toBeLessThan(1e-4);
        // An update came in this frame.
        expect(frames[`replica${replicaKey}`][615], key).toBeCloseTo(onRing(car, 10.25)[key], 5);
      }
      expect([frames.jump, frames.packets, frames.bytes].map(sum)).toEqual([241, 241, 241 * 60]);
      expect([camera.x[9], camera.y[9], camera.z[9]]).toEqual([0, 60, 30]);
    }
  }

  test("writes a log that is read as the race that was driven, with no settings and no warning", async () =>
    expectTheRace(await opened(textOf("race.csv"), {}, { forCheck: true })));

  test("writes the same race as a file for each side, whose clocks can be found", async () => {
    const sides = { server: textOf("server.csv"), forCheck: true };
    expectTheRace(await opened(textOf("client.csv"), {}, { ...sides, clockOffset: 1000 }));
    const { alignment } = await opened(textOf("client.csv"), {}, sides);
    expect(alignment.offsetSeconds).toBeCloseTo(1000, 2);
  });

  test("writes files that the command line joins and plays", async () => {
    const [client, server, joined] = ["client", "server", "joined"].map((name) => join(folder, `${name}.csv`));
    const flags = ["--server", server, "--clock-offset", "1000", "--joined"];
    expect(await ghostlap("trace", client, ...flags, server)).toMatchObject({ code: 2 });
    expect((await ghostlap("trace", client, ...flags, joined)).stdout).toMatch(/as given.*60.00 s of 4 cars/s);
    expectTheRace(await opened(textOf("joined.csv"), {}, { forCheck: true }));
    const recipe = { seconds: 5, stepHz: 60, drive: { kind: "log", file: "joined.csv" }, sender: { kind: "logged" } };
    writeFileSync(join(folder, "recipe.json"), JSON.stringify(recipe));
    const { stdout } = await ghostlap("simulate", join(folder, "recipe.json"), "--json");
    expect(JSON.parse(stdout)).toMatchObject({ packets: 80, bytesPerSecond: 960 });
  });

  test("writes plain numbers in a German game, skips a paused frame, and names its errors", () => {
    expect(textOf("odd.csv").split("\n")).toEqual([
      "time_s,car,true_x_m,true_y_m,true_z_m,true_heading_rad,replica_x_m,replica_y_m,replica_z_m,replica_heading_rad,jump,packets,bytes,axes",
      "0.500000,4000000000,1010.500000,0.000000,0.000000,0.000000,1010.500000,0.000000,0.000000,0.000000,,,,godot",
      "1.000000,4000000000,1020.500000,0.000000,0.000000,0.000000,NaN,NaN,-0.250000,0.000000,1,,1200,godot",
      "",
    ]);
    expect(printed).toMatch(/^Every row must set the same .*\nThe log's file could not be opened\.\n$/);
  });

  test("leaves whole frames after a crash", async () => {
    const { cars } = await opened(textOf("crashed.csv"), {}, { forCheck: true });
    const [frames, ...others] = new Set(cars.map((car) => car.frames.time.length));
    expect([cars.length, others, cars[0].frames.jump]).toEqual([16, [], null]);
    expect(frames).toBeGreaterThan(70);
    expect(frames).toBeLessThan(100);
  });
});
