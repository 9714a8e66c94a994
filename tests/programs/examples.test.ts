import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ROUGH_RECIPE } from "@/lib/replication/testing/plugins";
import { ghostlap, userFolder } from "../support/plugins";

const { path, write } = userFolder();
afterAll(() => rmSync(path, { recursive: true }));

const BUILDS = {
  "C#"() {
    const made = join(path, "FirstOrder.exe");
    execFileSync("mcs", ["-warnaserror", `-out:${made}`, "examples/csharp/FirstOrder.cs"]);
    return `mono "${made}"`;
  },
  "C++"() {
    const made = join(path, "first_order");
    execFileSync("g++", ["-std=c++17", "-O2", "-Wall", "-Werror", "-o", made, "examples/cpp/first_order.cpp"]);
    return made;
  },
};

const RECIPES = [
  { ...ROUGH_RECIPE, seconds: 20 },
  { drive: { kind: "circuit" }, stepHz: 60, sender: { kind: "dis" }, network: { latencyMs: 200 } },
  { drive: { kind: "circle" }, sender: { kind: "periodic", intervalMs: 1 } },
].flatMap((recipe) => [true, false].map((compensateLatency) => ({ recipe, compensateLatency })));

async function simulated(name, recipes, ...flags) {
  const frames = join(path, `${name}.csv`);
  const { stdout, stderr } = await ghostlap(
    "simulate",
    write(`${name}.json`, recipes),
    "--json",
    "--frames",
    frames,
    ...flags,
  );
  expect(stderr).toBe("");
  const cells = readFileSync(frames, "utf8")
    .trim()
    .split(/,|\r\n/)
    .slice(12)
    .map(Number);
  return [...JSON.parse(stdout).flatMap(Object.values), ...cells];
}

test.each(Object.keys(BUILDS))(
  "the %s example gives the built-in first-order receiver's every frame and measure",
  async (language) => {
    const builtIn = await simulated(
      "built-in",
      RECIPES.map(({ recipe, compensateLatency }) => ({
        ...recipe,
        predictor: { kind: "first-order", compensateLatency },
      })),
    );
    const own = await simulated(
      "own",
      RECIPES.map(({ recipe, compensateLatency }) => ({ ...recipe, receiver: { kind: "own", compensateLatency } })),
      ...["--program", `own=${BUILDS[language]()}`],
    );
    expect(own).toHaveLength(builtIn.length);
    expect(builtIn.length).toBeGreaterThan(6 * 1000 * 12);
    expect(own.filter((value, index) => !(Math.abs(value - builtIn[index]) < 1e-7))).toEqual([]);
  },
);
