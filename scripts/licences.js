import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

/**
 * Every package whose code the pages, the server or the libraries reach, by name.
 * @returns {Promise<{ name: string, version: string, licence: string, text: string }[]>}
 */
export async function bundledPackages() {
  const { metafile } = await build({
    entryPoints: [
      "app/**/*.ts",
      "app/**/*.tsx",
      "lib/browser/simulation-worker.ts",
      "components/results/file/worker.ts",
      "cli/main.ts",
      "lib/server/**/*worker.ts",
    ],
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    outdir: "unused",
    write: false,
    metafile: true,
    logLevel: "error",
    // Only training needs TensorFlow, which its user installs. Each platform has a build of the canvas.
    external: ["next", "@tensorflow/*", "pg-native", "@napi-rs/canvas-*", "*.css", "*.wasm", "*.node"],
  });
  const reached = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  // These come in by the framework, by the style sheet, or as a font's file.
  const others = ["next", "tailwindcss", "@fontsource-variable/inter", "@expo-google-fonts/arimo"].map(
    (name) => `node_modules/${name}`,
  );
  const packages = [...new Set([...reached, ...others])].map((folder) => {
    const { name, version, license, licenses } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
    const text = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim()).join("\n\n");
    return { name, version, licence: license ?? licenses?.[0]?.type, text };
  });
  return packages.sort((first, second) => (first.name < second.name ? -1 : 1));
}
