import type { DriveRecipeInput } from "../../recipe";
import { clamp } from "../../state";
import { logged } from "../logged";
import { longestClip } from "../motion/stretch";
import type { DriveFileKind, DriveSummary } from "./describe";

const USUAL_SECONDS = 20;

/** The usual length of a clip, or all that a shorter stretch allows. */
export function fittingSeconds({ seconds }: DriveSummary): number {
  return clamp(longestClip(seconds), 0.1, USUAL_SECONDS);
}

/** A recipe to start from. A log's shows its own replica at its own rate, so that each step is a logged frame. */
export function startingRecipe(kind: DriveFileKind, settings: object, summary: DriveSummary): DriveRecipeInput {
  const drive = {
    kind,
    ...(summary.log?.hasHeight && { height: true }),
    ...settings,
    ...(summary.corrected && { corrections: true }),
  } as DriveRecipeInput["drive"];
  const recipe = { seconds: fittingSeconds(summary), drive };
  if (!summary.log) return { ...recipe, sender: { kind: "spatial", threshold: 1 } };
  return { ...recipe, stepHz: clamp(Math.round(summary.log.framesPerSecond), 10, 1000), sender: { kind: logged.kind } };
}
