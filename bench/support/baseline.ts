import { resolve } from "node:path";

const TOLERANCE = 1e-9;

/** The command of the build in GHOSTLAP_BASELINE, if one is named. */
export const BASELINE_COMMAND =
  process.env.GHOSTLAP_BASELINE && resolve(process.env.GHOSTLAP_BASELINE, "bin/ghostlap.js");

export const HOW_TO_COMPARE = "To compare, name another build's folder in GHOSTLAP_BASELINE.";

/** The paths at which `found` differs from `expected`. It may have more keys, and its numbers may be 1e-9 off. */
export function differences(expected: unknown, found: unknown, path = ""): string[] {
  if (typeof expected === "number" && typeof found === "number")
    return Math.abs(found - expected) <= TOLERANCE ? [] : [path];
  if (typeof expected !== "object" || typeof found !== "object" || !expected || !found)
    return expected === found ? [] : [path];
  if (Array.isArray(expected) && expected.length !== (found as unknown[]).length) return [path];
  return Object.entries(expected).flatMap(([key, value]) =>
    differences(value, (found as Record<string, unknown>)[key], `${path}/${key}`),
  );
}

export function describeDifferences(paths: readonly string[]): string {
  return paths.length === 0 ? "the same" : `differ in ${paths.length} places, such as ${paths.slice(0, 3).join(", ")}`;
}
