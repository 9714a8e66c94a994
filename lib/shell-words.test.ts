import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandLine } from "./shell-words";

test("a word is quoted only if it must be", () =>
  expect(commandLine(["trace", "lap 1.csv", "--x", "pos_x"])).toBe('trace "lap 1.csv" --x pos_x'));

test.skipIf(process.platform === "win32")("a shell gives every word back as it was", () => {
  const words = [
    "",
    "a b",
    "it's",
    'a "b"',
    "$HOME",
    "`x`",
    "a\\b",
    "*",
    "a;b",
    "Speed (km/h)",
    "~",
    "#1",
    "it's $1",
    "é!",
  ];
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${commandLine(words)}`], { encoding: "utf8" });
  expect(printed.split("\n").slice(0, -1)).toEqual(words);
});
