import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "./check/testing/checking";
import { searchCommand } from "./search";
import { simulateCommand } from "./simulate";
import { sweepCommand } from "./sweep";

const { at, saved } = scratchFolder();

test.each([
  ["plan", searchCommand],
  ["study", searchCommand],
  ["frames", simulateCommand],
  ["csv", sweepCommand],
])("--%s does not replace the command's input", async (flag, command) => {
  const recipe = '{ "drive": { "kind": "circle" } }';
  const path = saved("recipe.json", recipe);
  await expect(command(path, { [flag]: path })).rejects.toThrow(`--${flag} would replace`);
  expect(readFileSync(path, "utf8")).toBe(recipe);
});

test("one output does not replace another", () =>
  expect(sweepCommand(at("sweep.json"), { csv: at("out.csv"), equivalence: at("out.csv") })).rejects.toThrow(
    "--equivalence would replace",
  ));
