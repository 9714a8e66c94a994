import { build } from "esbuild";

export const LIBRARIES = { replication: "lib/replication/index.ts", analysis: "lib/analysis/index.ts" };

/** The package's exports, each one bundle for Node and browsers alike. Splitting keeps physics and networks out of it. */
export async function bundleLibraries() {
  const common = /** @type {const} */ ({ bundle: true, format: "esm", target: "es2023", outdir: "dist/library" });
  await build({
    ...common,
    entryPoints: LIBRARIES,
    platform: "neutral",
    packages: "external",
    splitting: true,
    // "imports" in package.json chooses the solver.
    plugins: [
      {
        name: "solver",
        setup: ({ onResolve }) => onResolve({ filter: /^scs-solver/ }, () => ({ path: "#solver", external: true })),
      },
    ],
  });
  const nothing = "./lib/browser/no-module.ts";
  await build({
    ...common,
    entryPoints: ["scripts/library/browser-solver.js"],
    loader: { ".wasm": "binary" },
    alias: { fs: nothing, path: nothing, crypto: nothing },
  });
}
