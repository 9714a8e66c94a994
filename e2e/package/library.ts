import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { build } from "esbuild";

// A user's own project, in `folder`, has the packed tarball installed.

const PLAIN = {
  seconds: 2,
  drive: { kind: "circle" },
  sender: { kind: "periodic", intervalMs: 700 },
  network: { latencyMs: 80 },
};
const RECIPES = [
  PLAIN,
  { ...PLAIN, drive: { kind: "random-keys" }, predictor: { kind: "neural" }, blender: { kind: "optimal" } },
];
const ROWS = ["ann", "bo"].flatMap((participant, bias) =>
  ["a", "b"].map((stimulus, quality) => ({ participant, stimulus, rating: 2 + bias + 3 * quality })),
);
const IMPORTS = `import { analyse } from "ghostlap/analysis";\nimport { simulate } from "ghostlap/replication";\n`;

const node = (folder, ...args) =>
  execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** Gives each recipe's measures, which are those that the command prints. */
export function useFromNode(folder, bin) {
  const printed = RECIPES.map((recipe) => {
    writeFileSync(join(folder, "recipe.json"), JSON.stringify(recipe));
    return JSON.parse(node(folder, bin, "simulate", "recipe.json", "--json"));
  });
  writeFileSync(
    join(folder, "script.mjs"),
    `${IMPORTS}const measures = [];
    for (const recipe of ${JSON.stringify(RECIPES)}) measures.push((await simulate(recipe)).measures);
    console.log(JSON.stringify({ measures, score: analyse(${JSON.stringify(ROWS)}).stimuli.b.mos }));`,
  );
  expect(JSON.parse(node(folder, "script.mjs"))).toEqual({ measures: printed, score: 5.5 });

  cpSync(join(folder, "node_modules/ghostlap/examples/game-loop"), join(folder, "my-game"), { recursive: true });
  writeFileSync(join(folder, "my-game/package.json"), '{ "type": "module" }');
  expect(node(folder, "my-game/main.js")).toMatch(/packets/);
  return printed;
}

export function useFromTypeScript(folder) {
  writeFileSync(
    join(folder, "typed.mts"),
    `${IMPORTS}export const error: number = (await simulate({ drive: { kind: "circle", radius: 30 } })).measures.meanError;
    export const score: number | undefined = analyse([{ participant: "p", stimulus: "a", rating: 3 }]).stimuli.a?.mos;
    // @ts-expect-error
    await simulate({ drive: { kind: "square" } });
    // @ts-expect-error
    analyse([{ participant: "p", rating: 3 }]);`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
  expect(node(folder, resolve("node_modules/typescript/bin/tsc"), ...flags, "typed.mts")).toBe("");
}

export async function useFromBrowser(folder, page, measures) {
  writeFileSync(join(folder, "page.js"), `${IMPORTS}Object.assign(window, { analyse, simulate });`);
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: ["page.js"],
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    outdir: "site",
    metafile: true,
  });
  expect(
    Object.keys(metafile.inputs).filter((path) => /node_modules\/(next|pg|react|@prisma|@electric)/.test(path)),
  ).toEqual([]);

  const served = [];
  const server = createServer(({ url }, response) => {
    const isScript = url.endsWith(".js");
    if (isScript) served.push(...Object.keys(metafile.outputs[`site${url}`].inputs));
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? readFileSync(join(folder, "site", url)) : '<script type="module" src="/page.js"></script>');
  }).listen(0, "127.0.0.1");
  await new Promise((listening) => server.once("listening", listening));
  const heavy = () =>
    ["rapier", "browser-solver", "residual"].filter((name) => served.some((path) => path.includes(name)));
  const meanError = (recipe) => page.evaluate(async (own) => (await window.simulate(own)).measures.meanError, recipe);
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    expect(await page.evaluate((rows) => window.analyse(rows).stimuli.b.mos, ROWS)).toBe(5.5);
    expect(await meanError(RECIPES[0])).toBeCloseTo(measures[0].meanError, 9);
    expect(heavy()).toEqual([]);
    expect(await meanError(RECIPES[1])).toBeCloseTo(measures[1].meanError, 3);
    expect(heavy()).toHaveLength(3);
  } finally {
    server.close().closeAllConnections();
  }
}
