import { InputError } from "@/lib/input-error";
import { artefactsOfRun } from "@/lib/replication/artefacts/of-run";
import type { Measures } from "@/lib/replication/measures/measures";
import { type DriveRecipe, driveRecipeSchema } from "@/lib/replication/recipe";
import type { Run } from "@/lib/replication/run";
import { type Loader, simulate } from "@/lib/replication/simulate";
import { clamp } from "@/lib/replication/state";
import { examineDrive } from "@/lib/replication/traces/library/examine";
import { logged } from "@/lib/replication/traces/logged";
import { secondsOfClip, type VideoClip } from "./video-clip";

/** A recorder and a logger seldom stop on the same frame. */
const SLACK_SECONDS = 0.5;

/** The replica as a video's log has it. Null if it has no log. */
export function recipeOfLog(clip: VideoClip): DriveRecipe | null {
  if (!clip.log) return null;
  return driveRecipeSchema.parse({ seconds: secondsOfClip(clip), drive: clip.log, sender: { kind: logged.kind } });
}

async function runLog(recipe: DriveRecipe, loader: Loader): Promise<Run> {
  const summary = await examineDrive(recipe, loader);
  const logSeconds = summary?.seconds ?? 0;
  if (logSeconds < recipe.seconds - SLACK_SECONDS) {
    throw new InputError(
      `its video lasts ${recipe.seconds.toFixed(1)} s, but its log covers only ${logSeconds.toFixed(1)} s from where the video starts`,
    );
  }
  const stepHz = clamp(Math.round(summary?.log?.framesPerSecond ?? recipe.stepHz), 10, 1000);
  const steps = Math.floor(Math.min(recipe.seconds, logSeconds) * stepHz + 1e-6);
  return simulate({ ...recipe, stepHz, seconds: steps / stepHz }, loader);
}

/** Those that were given, over those of its log. Sizes on screen are not among a log's: the game's camera is not known. */
export async function measureVideo(clip: VideoClip, loader: Loader): Promise<{ measures: Measures; run: Run | null }> {
  const recipe = recipeOfLog(clip);
  const run = recipe && (await runLog(recipe, loader));
  return { run, measures: { ...(run && { ...run.measures, ...artefactsOfRun(run) }), ...clip.measures } as Measures };
}
