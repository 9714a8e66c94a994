import { isVideo, secondsOfClip, type VideoClip } from "@/lib/protocol/video-clip";
import { recipeOfLog } from "@/lib/protocol/video-log";
import { type Measures, meanMeasures } from "@/lib/replication/measures/measures";
import type { Recipe } from "@/lib/replication/recipe";
import { TYPICAL_RUNS } from "@/lib/replication/typical";
import type { Baked, Surroundings } from "../compute/bake";
import { type BakingPlan, type ClipToBake, sortOfRun } from "../compute/baking-plan";
import type { RunTimes } from "../compute/pace";
import type { ComputeOptions } from "../compute/pool";
import { asJson } from "../database/json";
import { runtime } from "../runtime";
import { storeClip } from "../studies/clips";
import { simulating } from "./simulating";
import { secondsFor, withTiming } from "./timings";
import type { Turn, TurnEnd } from "./turn";

export interface WholeClip extends Baked {
  typical: Measures | null;
}

export function storeBaked(
  versionId: string,
  { slot, recipe }: ClipToBake,
  { typical, ...baked }: WholeClip,
): Promise<void> {
  const use = {
    versionId,
    slot,
    seconds: secondsOfClip(recipe),
    run: baked.run,
    recipe: asJson(recipe),
    measures: asJson(baked.measures),
    ...(typical && { typical: asJson(typical) }),
  };
  return storeClip(baked.bytes, use, isVideo(recipe) ? recipe.video.asset : undefined);
}

/**
 * Makes some runs of a recipe, and keeps the turn's estimate current. The task gives the number that it made.
 * False if a run proved too slow for short work.
 */
async function timedRuns(
  turn: Turn,
  left: BakingPlan["left"],
  recipe: Recipe,
  sort: string,
  task: (surroundings: Surroundings, options: ComputeOptions) => Promise<number>,
): Promise<boolean> {
  const { notes, isLong, signal } = turn;
  const onTimes = ({ wholeSeconds, elapsedSeconds }: RunTimes): void => {
    if (wholeSeconds === null) return;
    const all = secondsFor(withTiming(notes.timings, sort, recipe.seconds, wholeSeconds), left);
    const runSeconds = wholeSeconds - elapsedSeconds;
    turn.estimate = { secondsLeft: all === null ? null : Math.max(runSeconds, all - elapsedSeconds), runSeconds };
  };
  const began = performance.now();
  const runs = await simulating(recipe, { isLong, signal, onTimes }, task);
  if (runs === null) return false;
  const seconds = (performance.now() - began) / 1000;
  notes.timings = withTiming(notes.timings, sort, runs * recipe.seconds, seconds);
  left.set(sort, (left.get(sort) ?? 0) - runs * recipe.seconds);
  turn.estimate = { secondsLeft: secondsFor(notes.timings, left), runSeconds: seconds / runs };
  return true;
}

/** A video is stored already, so only its log takes work. It has no other runs, so its own measures are its typical ones. */
async function bakeVideo(
  turn: Turn,
  left: BakingPlan["left"],
  versionId: string,
  clip: ClipToBake & { recipe: VideoClip },
): Promise<TurnEnd> {
  const isTypical = clip.family !== null;
  const store = ({ measures, run }: Omit<Baked, "bytes">): Promise<void> =>
    storeBaked(versionId, clip, { bytes: new Uint8Array(), measures, run, typical: isTypical ? measures : null });
  const logged = recipeOfLog(clip.recipe);
  if (!logged) {
    await store({ measures: { ...clip.recipe.measures } as Measures, run: new Uint8Array() });
    return "done";
  }
  const ran = await timedRuns(turn, left, logged, sortOfRun(clip.recipe, "clip"), async (surroundings, options) => {
    await store(await runtime().compute("bakeLog", { clip: clip.recipe, ...surroundings }, options));
    return 1;
  });
  return ran ? "done" : "too-slow";
}

/** Makes the clip's typical runs, which can take several turns, and then bakes and stores the clip. */
export async function bakeClip(
  turn: Turn,
  left: BakingPlan["left"],
  versionId: string,
  clip: ClipToBake,
): Promise<TurnEnd> {
  const { compute } = runtime();
  const { recipe, view, typicalKey: key } = clip;
  if (isVideo(recipe)) return bakeVideo(turn, left, versionId, { ...clip, recipe });
  let typical: Measures | null = null;
  if (key !== null && !recipe.scenario) {
    if (turn.notes.typical?.key !== key) turn.notes.typical = { key, runs: [] };
    const { runs } = turn.notes.typical;
    while (runs.length < TYPICAL_RUNS) {
      const ran = await timedRuns(turn, left, recipe, sortOfRun(recipe, "typical"), async (surroundings, options) => {
        const more = await compute("typicalRuns", { recipe, from: runs.length, ...surroundings }, options);
        runs.push(...more);
        return more.length;
      });
      if (!ran) return "too-slow";
      if (turn.isOver()) return "unfinished";
    }
    typical = meanMeasures(runs);
  }
  const ran = await timedRuns(turn, left, recipe, sortOfRun(recipe, "clip"), async (surroundings, options) => {
    const baked = await compute("bake", { recipe, view, ...surroundings }, options);
    await storeBaked(versionId, clip, { ...baked, typical });
    return 1;
  });
  return ran ? "done" : "too-slow";
}
