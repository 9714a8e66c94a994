import { gzipSync } from "node:zlib";
import { composeClip } from "@/lib/clip/compose";
import { encodeClip } from "@/lib/clip/encode";
import type { View } from "@/lib/clip/view";
import { InputError } from "@/lib/input-error";
import type { VideoClip } from "@/lib/protocol/video-clip";
import { measureVideo } from "@/lib/protocol/video-log";
import { artefactsOfRun } from "@/lib/replication/artefacts/of-run";
import { withPlugins } from "@/lib/replication/declaration";
import type { Measures } from "@/lib/replication/measures/measures";
import type { DriveRecipe, Recipe } from "@/lib/replication/recipe";
import type { Run } from "@/lib/replication/run";
import { showsReplicas } from "@/lib/replication/scenarios";
import { createSimulator, type Loader, type Simulator } from "@/lib/replication/simulate";
import { runsOnEachDrive, TYPICAL_RUNS, typicalRun } from "@/lib/replication/typical";
import { hostPlugin } from "../plugins/host";
import type { InstalledPlugin } from "../plugins/installed";
import { type Pace, readPace, reportPace, reportProgram } from "./pace";

export interface Surroundings {
  assets: ReadonlyMap<string, Uint8Array>;
  plugins: readonly InstalledPlugin[];
  pace: Pace;
}

export interface Baked {
  bytes: Uint8Array<ArrayBuffer>;
  measures: Measures;
  run: Uint8Array<ArrayBuffer>;
}

const RUN_DECIMALS = 4;
const BATCH_MS = 1000;

function loaderOf(assets: Surroundings["assets"]): Loader {
  return async (source) => {
    const bytes = "asset" in source ? assets.get(source.asset) : undefined;
    if (!bytes) throw new InputError("the recipe names a file that has not been uploaded");
    return bytes;
  };
}

function simulatorIn({ assets, plugins = [], pace }: Surroundings): Simulator {
  reportPace(pace, 0);
  const hosted = plugins.map((plugin) => hostPlugin(plugin, (id) => reportProgram(pace, id)));
  return createSimulator(withPlugins(loaderOf(assets), hosted), (share) => reportPace(pace, share));
}

function packRun(run: Run): Uint8Array<ArrayBuffer> {
  const rounded = JSON.stringify(run, (key, value: unknown) =>
    typeof value === "number" && key !== "stepSeconds" ? Number(value.toFixed(RUN_DECIMALS)) : value,
  );
  return new Uint8Array(gzipSync(rounded));
}

export async function bake({
  recipe,
  view,
  ...surroundings
}: { recipe: Recipe; view: View } & Surroundings): Promise<Baked> {
  const run = await simulatorIn(surroundings).run(recipe);
  return {
    bytes: new Uint8Array(encodeClip(composeClip(run, view))),
    measures: { ...run.measures, ...(showsReplicas(recipe) && artefactsOfRun(run, view)) },
    run: packRun(run),
  };
}

/** What a video's log says of it. */
export async function bakeLog({
  clip,
  assets,
  pace,
}: { clip: VideoClip } & Surroundings): Promise<Omit<Baked, "bytes">> {
  reportPace(pace, 0);
  const { measures, run } = await measureVideo(clip, loaderOf(assets));
  return { measures, run: run ? packRun(run) : new Uint8Array() };
}

/**
 * The next typical runs, for about a second, so that a slow recipe's 50 do not hold a thread. Runs that share a drive
 * stay together unless they are slow themselves, since the next batch would compute that drive again.
 */
export async function typicalRuns(request: { recipe: DriveRecipe; from: number } & Surroundings): Promise<Measures[]> {
  const { recipe, from, pace } = request;
  const simulator = simulatorIn(request);
  const deadline = Date.now() + BATCH_MS;
  const runs: Measures[] = [];
  for (let run = from; run < TYPICAL_RUNS; run++) {
    runs.push(await typicalRun(simulator, recipe, run));
    const isDriveDone = (run + 1) % runsOnEachDrive(recipe) === 0;
    if (Date.now() > deadline && (isDriveDone || 1000 * readPace(pace).elapsedSeconds > BATCH_MS)) break;
  }
  return runs;
}
