import { receiverInUse } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import { loadAssets } from "../assets";
import type { Surroundings } from "../compute/bake";
import { SHORT_WORK_BYTES } from "../compute/lanes";
import { endProgram, giveUpRun, newPace, type RunTimes, readPace } from "../compute/pace";
import type { ComputeOptions } from "../compute/pool";
import { assetSizes } from "../files/pieces";
import { assetsNamedIn } from "../named-assets";
import { runtime } from "../runtime";

const WATCH_MS = 100;
/** A run that is on course to take longer does not belong among short work. */
const LONGEST_SHORT_RUN_SECONDS = 4;
/** For a run that reports no steps, such as a scenario's. */
const LONGEST_SILENCE_SECONDS = 10;

export interface SimulationWatcher {
  isLong: boolean;
  signal: AbortSignal;
  onTimes?: (times: RunTimes) => void;
}

/**
 * Runs a task that simulates the recipe. What that costs cannot be told beforehand, so it is tried among short work.
 * If it proves too slow for that, it is ended and null is returned: ask again with `isLong`.
 */
export async function simulating<Result>(
  recipe: Recipe,
  { isLong, signal, onTimes }: SimulationWatcher,
  task: (surroundings: Surroundings, options: ComputeOptions) => Promise<Result>,
): Promise<Result | null> {
  const sizes = await assetSizes([...assetsNamedIn(recipe).keys()]);
  if (!isLong && [...sizes.values()].some((size) => size > SHORT_WORK_BYTES)) return null;
  const assets = await loadAssets(sizes);
  const plugins = receiverInUse(recipe) ? runtime().plugins : [];
  const pace = newPace();
  const ending = new AbortController();
  const end = (): void => ending.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", end);
  let isTooSlow = false;
  const watch = setInterval(() => {
    const times = readPace(pace);
    if (!isTooSlow) onTimes?.(times);
    if (isLong) return;
    if (times.elapsedSeconds > LONGEST_SILENCE_SECONDS) end();
    isTooSlow ||= (times.wholeSeconds ?? 0) > LONGEST_SHORT_RUN_SECONDS;
    if (isTooSlow) giveUpRun(pace);
  }, WATCH_MS);
  try {
    return await task({ assets, plugins, pace }, { lane: isLong ? "baking" : "short", signal: ending.signal });
  } catch (error) {
    if ((isTooSlow || ending.signal.aborted) && !signal.aborted) return null;
    throw error;
  } finally {
    clearInterval(watch);
    endProgram(pace);
    signal.removeEventListener("abort", end);
  }
}
