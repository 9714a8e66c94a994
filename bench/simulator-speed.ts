import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { viewSchema } from "@/lib/clip/view";
import { recipeSchema } from "@/lib/replication/recipe";
import { BASELINE_COMMAND, describeDifferences, differences, HOW_TO_COMPARE } from "./support/baseline";
import { childrenSeconds } from "./support/process-use";

// Sweeps and bakes against another build, and a clip through each example program. It needs a build, g++ and Mono.

const COMMAND = resolve("bin/ghostlap.js");
const ROUNDS = 5;
const LEAST_SHARE = 0.9;
const LONGEST_CLIP_SECONDS = 1;

const folder = mkdtempSync(join(tmpdir(), "ghostlap-bench-"));
function written(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function timed(...args: string[]): { output: unknown; seconds: number; elapsed: number } {
  const [before, began] = [childrenSeconds(process.pid), performance.now()];
  const text = execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });
  const elapsed = (performance.now() - began) / 1000;
  return { output: JSON.parse(text), seconds: childrenSeconds(process.pid) - before, elapsed };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

const recipe = { drive: { kind: "ellipse" }, sender: { kind: "spatial" }, network: { latencyMs: 100, jitter: 0.2 } };
const BLENDERS = ["snap", "pvb", "path-tracking"];
const vary = [{ path: "sender.threshold", values: Array.from({ length: 20 }, (_, index) => (index + 1) / 10) }];
const families = BLENDERS.map((kind) => ({ name: kind, change: { blender: { kind } }, vary }));
const sweep = written("sweep.json", JSON.stringify({ recipe, seeds: 8, families }));

const clips = BLENDERS.flatMap((kind) =>
  [1, 2, 3].map((threshold) => ({ blender: { kind }, sender: { kind: "spatial", threshold } })),
);
// Release 0.1.0 made a clip's typical runs inside `bake`, and later builds have a task for them.
const baker = written(
  "bake.mjs",
  `const { default: task } = await import(process.argv[2]);
  const measures = [];
  for (const recipe of ${JSON.stringify(clips.map((clip) => recipeSchema.parse({ ...recipe, ...clip })))}) {
    const input = { recipe, view: ${JSON.stringify(viewSchema.parse({}))}, assets: new Map(), plugins: [], pace: new Float64Array(8), withTypical: true };
    const { value } = await task({ name: "bake", input });
    for (let from = 0; !value.typical && from < 50; ) from += (await task({ name: "typicalRuns", input: { ...input, from } })).value.length;
    measures.push(value.measures);
  }
  console.log(JSON.stringify(measures));`,
);

const WORK: Record<string, (command: string) => string[]> = {
  "A sweep of 480 runs": (command) => [command, "sweep", sweep, "--json"],
  "Nine bakes, each with its 50 typical runs": (command) => [
    baker,
    pathToFileURL(join(dirname(command), "../dist/compute-worker.js")).href,
  ],
};

try {
  for (const [name, argsFor] of Object.entries(WORK)) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      own: timed(...argsFor(COMMAND)),
      baseline: BASELINE_COMMAND ? timed(...argsFor(BASELINE_COMMAND)) : undefined,
    }));
    console.log(`${name}: ${median(rounds.map(({ own }) => own.seconds)).toFixed(2)} s of processor time.`);
    if (!BASELINE_COMMAND) continue;
    const share = median(rounds.map(({ own, baseline }) => (baseline?.seconds ?? 0) / own.seconds));
    const differing = rounds.flatMap(({ own, baseline }) => differences(baseline?.output, own.output));
    console.log(`  ${share.toFixed(2)} of the baseline's speed. The results are ${describeDifferences(differing)}.`);
    if (share < LEAST_SHARE || differing.length > 0) process.exitCode = 1;
  }
  if (!BASELINE_COMMAND) console.log(HOW_TO_COMPARE);

  const [cpp, csharp] = [join(folder, "first_order"), join(folder, "FirstOrder.exe")];
  execFileSync("g++", ["-std=c++17", "-O2", "-o", cpp, "examples/cpp/first_order.cpp"]);
  execFileSync("mcs", [`-out:${csharp}`, "examples/csharp/FirstOrder.cs"]);
  const own = written("own.json", JSON.stringify({ ...recipe, receiver: { kind: "my-smoother" } }));
  const FLAGS = {
    "no plug-in": [written("plain.json", JSON.stringify(recipe))],
    "the JavaScript example": [own, "--plugin", "examples/plugin/my-smoother.js"],
    "the C++ example": [own, "--program", `my-smoother=${cpp}`],
    "the C# example": [own, "--program", `my-smoother=mono "${csharp}"`],
  };
  for (const [name, flags] of Object.entries(FLAGS)) {
    const runs = Array.from({ length: ROUNDS }, () => timed(COMMAND, "simulate", ...flags, "--json"));
    const [seconds, elapsed] = [median(runs.map((run) => run.seconds)), median(runs.map((run) => run.elapsed))];
    console.log(
      `The whole command for a 20 s clip with ${name}: ${elapsed.toFixed(2)} s, and ${seconds.toFixed(2)} s of processor time.`,
    );
    if (seconds > LONGEST_CLIP_SECONDS) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
