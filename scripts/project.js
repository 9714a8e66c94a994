// `npm start` and `npm test` begin here on a bare clone, so this file imports no package.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { requireSupportedNode } from "../bin/check-node.js";

requireSupportedNode();

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const BUILD_INPUTS = [
  ...["app", "cli", "components", "lib", "prisma", "public", "scripts"],
  ...["next.config.js", "postcss.config.js", "tsconfig.json", "package.json", "package-lock.json"],
];
const NOT_A_BUILD_INPUT = /\.test\.tsx?$|[\\/](generated|testing)[\\/]/;

/**
 * Runs a program in the project's folder, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  const { status } = spawnSync(program, args, {
    cwd: ROOT,
    // Standard output is left to the caller: `npm pack --json` prints its answer there.
    stdio: ["ignore", process.stderr, process.stderr],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...env },
    shell: process.platform === "win32" && program === "npm",
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} script A path inside node_modules.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function runTool(script, args, env) {
  run(process.execPath, [join(ROOT, "node_modules", script), ...args], env);
}

/** @param {string[]} inputs Files and folders. */
export function fingerprint(inputs) {
  const hash = createHash("sha256");
  for (const input of inputs.map((name) => join(ROOT, name)).filter((path) => existsSync(path))) {
    const inside = statSync(input).isDirectory() ? readdirSync(input, { recursive: true, encoding: "utf8" }) : [""];
    for (const name of inside.sort()) {
      const path = join(input, name);
      if (statSync(path).isFile() && !NOT_A_BUILD_INPUT.test(`/${name}`)) hash.update(name).update(readFileSync(path));
    }
  }
  return hash.digest("hex");
}

/**
 * Does the work unless each of the stamp files shows that it was last done for this fingerprint.
 * @param {string[]} stamps
 * @param {string} current
 * @param {() => void} work
 */
function unlessFresh(stamps, current, work) {
  const paths = stamps.map((stamp) => join(ROOT, stamp));
  if (paths.every((path) => existsSync(path) && readFileSync(path, "utf8") === current)) return;
  work();
  for (const path of paths) writeFileSync(path, current);
}

export function ensureInstalled() {
  unlessFresh(["node_modules/.ghostlap-installed"], fingerprint(["package-lock.json"]), () => {
    console.error("Installing dependencies…");
    // No dependency needs its install script, and Prisma's would fetch an engine that is never used.
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
  });
}

export function generatePrismaClient() {
  // Generating needs no schema engine, but Prisma downloads one unless this names an executable.
  runTool("prisma/build/index.js", ["generate", "--no-hints"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
}

export function ensureBuilt() {
  const current = `${fingerprint(BUILD_INPUTS)}${process.env.GHOSTLAP_BASE_PATH ?? ""}`;
  unlessFresh([".next/ghostlap-built", "dist/ghostlap-built"], current, () => {
    console.error("Building Ghostlap…");
    generatePrismaClient();
    run(process.execPath, ["scripts/bundle.js"]);
    runTool("next/dist/bin/next", ["build"], { NODE_ENV: "production" });
  });
}
