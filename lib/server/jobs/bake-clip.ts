import { type Measures, meanMeasures } from "@/lib/replication/measures/measures";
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
  return storeClip(baked.bytes, {
    versionId,
    slot,
    seconds: recipe.seconds,
    run: baked.run,
    recipe: asJson(recipe),
    measures: asJson(baked.measures),
    ...(typical && { typical: asJson(typical) }),
  });
}

/**
 * Makes some runs of a clip's recipe, and keeps the turn's estimate current. The task gives the number that it made.
 * False if a run proved too slow for short work.
 */
async function timedRuns(
  turn: Turn,
  left: BakingPlan["left"],
  { recipe }: ClipToBake,
  purpose: "clip" | "typical",
  task: (surroundings: Surroundings, options: ComputeOptions) => Promise<number>,
): Promise<boolean> {
  const { notes, isLong, signal } = turn;
  const sort = sortOfRun(recipe, purpose);
  const onTimes = ({ wholeSeconds, elapsedSeconds }: RunTimes): void => {
    if (wholeSeconds === null) return;
    const all = secondsFor(withTiming(notes.timings, sort, recipe.seconds, wholeSeconds), left) ?? 0;
    const runSeconds = wholeSeconds - elapsedSeconds;
    turn.estimate = { secondsLeft: Math.max(runSeconds, all - elapsedSeconds), runSeconds };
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

/** Makes the clip's typical runs, which can take several turns, and then bakes and stores the clip. */
export async function bakeClip(
  turn: Turn,
  left: BakingPlan["left"],
  versionId: string,
  clip: ClipToBake,
): Promise<TurnEnd> {
  const { compute } = runtime();
  const { recipe, view, typicalKey: key } = clip;
  let typical: Measures | null = null;
  if (key !== null && !recipe.scenario) {
    if (turn.notes.typical?.key !== key) turn.notes.typical = { key, runs: [] };
    const { runs } = turn.notes.typical;
    while (runs.length < TYPICAL_RUNS) {
      const ran = await timedRuns(turn, left, clip, "typical", async (surroundings, options) => {
        const more = await compute("typicalRuns", { recipe, from: runs.length, ...surroundings }, options);
        runs.push(...more);
        return more.length;
      });
      if (!ran) return "too-slow";
      if (turn.isOver()) return "unfinished";
    }
    typical = meanMeasures(runs);
  }
  const ran = await timedRuns(turn, left, clip, "clip", async (surroundings, options) => {
    const baked = await compute("bake", { recipe, view, ...surroundings }, options);
    await storeBaked(versionId, clip, { ...baked, typical });
    return 1;
  });
  return ran ? "done" : "too-slow";
}
