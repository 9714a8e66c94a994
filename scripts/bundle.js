import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { build } from "esbuild";
import { bundleLibraries } from "./library/bundle.js";
import { fingerprint } from "./project.js";

const CACHE = "node_modules/.cache";

/** @type {import("esbuild").BuildOptions} */
const FOR_NODE = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
};

/**
 * Puts a script's output in dist/, so that a first start need not make it. It runs again only if its code has changed.
 * @param {string} script A path in scripts/, without its extension.
 * @param {string} file
 * @param {string[]} [reads] Files and folders of which a change also makes it run again.
 */
async function prepare(script, file, reads = []) {
  const folder = `${CACHE}/${script}`;
  const { outputFiles } = await build({ ...FOR_NODE, entryPoints: [`scripts/${script}.ts`], write: false });
  const code = outputFiles.map(({ text }) => text).join("");
  const output = `${folder}/${createHash("sha256")
    .update(code)
    .update(fingerprint(["package-lock.json", ...reads]))
    .digest("hex")}`;
  if (!existsSync(output)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/make.mjs`, code);
    const options = /** @type {const} */ ({ encoding: "buffer", maxBuffer: Number.POSITIVE_INFINITY });
    writeFileSync(
      `${output}.new`,
      (await promisify(execFile)(process.execPath, [`${folder}/make.mjs`], options)).stdout,
    );
    renameSync(`${output}.new`, output);
  }
  copyFileSync(output, `dist/${file}`);
}

// Node 20 runs no TypeScript. Splitting keeps each subcommand's imports out of the others' start-up.
rmSync("dist", { recursive: true, force: true });
await build({
  ...FOR_NODE,
  entryPoints: {
    main: "cli/main.ts",
    "compute-worker": "lib/server/compute/worker.ts",
    "plugin-worker": "lib/server/plugins/module-worker.ts",
    "embedded-worker": "lib/server/database/embedded-worker.ts",
  },
  outdir: "dist",
  splitting: true,
  // Loading these as packages takes longer than a small analysis, in every command and every compute thread.
  alias: { zod: "./node_modules/zod/index.js", jstat: "./node_modules/jstat/dist/jstat.js" },
});
// The schemas of answers are made from types, which leave no trace in a script's code.
const answerTypes = readdirSync("lib").flatMap((name) => (["server", "browser"].includes(name) ? [] : `lib/${name}`));
await Promise.all([
  prepare("first-start/empty-database", "empty-database.zip.br"),
  prepare("first-start/demo-clips", "demo-clips.json"),
  prepare("openapi/main", "openapi.json", answerTypes),
  bundleLibraries(),
]);
