import { gzipSync } from "node:zlib";
import { composeClip } from "@/lib/clip/compose";
import { encodeClip } from "@/lib/clip/encode";
import { InputError } from "@/lib/input-error";
import type { SlotClip } from "@/lib/protocol/slots";
import type { Measures } from "@/lib/replication/measures";
import type { DriveRecipe } from "@/lib/replication/recipe";
import { createSimulator, type Loader, type Simulator } from "@/lib/replication/simulate";
import { TYPICAL_RUNS, typicalRun } from "@/lib/replication/typical";
import { type Pace, readPace, reportPace } from "./pace";

export interface Surroundings {
  assets: ReadonlyMap<string, Uint8Array>;
  pace: Pace;
}

export interface Baked {
  bytes: Uint8Array<ArrayBuffer>;
  measures: Measures;
  run: Uint8Array<ArrayBuffer>;
}

const RUN_DECIMALS = 4;
const BATCH_MS = 1000;

function simulatorIn({ assets, pace }: Surroundings): Simulator {
  const loader: Loader = async (source) => {
    const bytes = "asset" in source ? assets.get(source.asset) : undefined;
    if (!bytes) throw new InputError("the recipe names a file that has not been uploaded");
    return bytes;
  };
  reportPace(pace, 0);
  return createSimulator(loader, (share) => reportPace(pace, share));
}

export async function bake({ recipe, view, ...surroundings }: Omit<SlotClip, "slot"> & Surroundings): Promise<Baked> {
  const run = await simulatorIn(surroundings).run(recipe);
  const rounded = JSON.stringify(run, (key, value: unknown) =>
    typeof value === "number" && key !== "stepSeconds" ? Number(value.toFixed(RUN_DECIMALS)) : value,
  );
  return {
    bytes: new Uint8Array(encodeClip(composeClip(run, view))),
    measures: run.measures,
    run: new Uint8Array(gzipSync(rounded)),
  };
}

/** The next typical runs, for about a second and at least one, so that a slow recipe's 50 do not hold a thread. */
export async function typicalRuns(request: { recipe: DriveRecipe; from: number } & Surroundings): Promise<Measures[]> {
  const { recipe, from } = request;
  const simulator = simulatorIn(request);
  const runs = [await typicalRun(simulator, recipe, from)];
  // Counted from the first run's steps: loading a long trace would otherwise be repeated for every run.
  const deadline = Date.now() + BATCH_MS - 1000 * readPace(request.pace).elapsedSeconds;
  while (from + runs.length < TYPICAL_RUNS && Date.now() < deadline) {
    runs.push(await typicalRun(simulator, recipe, from + runs.length));
  }
  return runs;
}
