import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { chosenFiles } from "./scripts/suites.js";

const unit = chosenFiles("unit");
const database = chosenFiles("database");

const project = (name: string, include: string[], timeoutMs: number, rest = {}) => ({
  extends: true as const,
  test: { name, include, testTimeout: timeoutMs, hookTimeout: timeoutMs, ...rest },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Left alone, two cores would get one worker, though much of a server test is waiting.
    maxWorkers: availableParallelism() + 1,
    expect: { poll: { timeout: 120_000 } },
    projects: [
      // Files share a process, so that the simulator and its wasm are loaded and compiled once. Undo any mock.
      project("unit", unit.only ?? ["{lib,components,cli}/**/*.test.{ts,tsx}"], 120_000, {
        exclude: unit.except,
        isolate: false,
      }),
      project("database", database.only ?? ["tests/{database,embedded}/**/*.test.ts"], 240_000, {
        exclude: database.except,
        globalSetup: "tests/support/embedded-setup.ts",
      }),
      project("postgres", ["tests/{database,cluster}/**/*.test.ts"], 240_000, {
        globalSetup: "tests/support/postgres-setup.ts",
      }),
      project("programs", ["tests/programs/**/*.test.ts"], 120_000),
      project("reference", ["tests/reference/**/*.test.ts"], 120_000),
    ],
  },
});
