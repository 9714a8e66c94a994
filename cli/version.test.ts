import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("--version prints the package's version and nothing else", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(execFileSync(process.execPath, ["bin/ghostlap.js", "--version"], { encoding: "utf8" })).toBe(`${version}\n`);
});
