import { listClips } from "@/lib/methods/plan";
import type { Protocol } from "@/lib/protocol/schema";
import { conditionSlot, type SlotClip } from "@/lib/protocol/slots";
import { type ClipSource, isVideo, secondsOfClip } from "@/lib/protocol/video-clip";
import { TYPICAL_RUNS } from "@/lib/replication/typical";
import { sha256 } from "../secrets";

export interface ClipToBake extends SlotClip {
  /** What an error calls it. */
  name: string;
  family: string | null;
  /** A clip in a family needs the measures that are typical of its recipe. Clips with one key have the same. */
  typicalKey: string | null;
}

function typicalKeyOf(recipe: ClipSource): string | null {
  return isVideo(recipe) || recipe.scenario
    ? null
    : sha256(JSON.stringify({ ...recipe, seed: 0, drive: { ...recipe.drive, startFraction: 0 } }));
}

export function clipsToBake(protocol: Protocol): ClipToBake[] {
  const conditions = new Map(
    protocol.conditions.flatMap((condition, index) =>
      condition.clips.map((_, clip) => [conditionSlot(index, clip), condition] as const),
    ),
  );
  return listClips(protocol).map((clip) => {
    const condition = conditions.get(clip.slot);
    const typicalKey = condition?.family ? typicalKeyOf(clip.recipe) : null;
    return { ...clip, name: condition?.name ?? clip.slot, family: condition?.family ?? null, typicalKey };
  });
}

/** Runs of one sort take about the same time for each second that they simulate. */
export function sortOfRun(recipe: ClipSource, purpose: "clip" | "typical"): string {
  if (isVideo(recipe)) return "video";
  return `${purpose} ${recipe.scenario ?? `${recipe.drive.kind} ${recipe.predictor.kind} ${(recipe.receiver ?? recipe.blender).kind}`}`;
}

export interface BakingPlan {
  /** The first of the missing clips. */
  next: ClipToBake[];
  /** The seconds still to be simulated for all the missing clips, by sort of run. */
  left: Map<string, number>;
}

const CLIPS_PER_PLAN = 200;

interface BakingSoFar {
  protocol: Protocol;
  storedSlots: string[];
  typical?: { key: string; runCount: number };
}

export function planBaking({ protocol, storedSlots, typical }: BakingSoFar): BakingPlan {
  const stored = new Set(storedSlots);
  const missing = clipsToBake(protocol).filter(({ slot }) => !stored.has(slot));
  const left: BakingPlan["left"] = new Map();
  let made = typical;
  for (const { recipe, typicalKey: key } of missing) {
    const add = (sort: string, runs: number) => left.set(sort, (left.get(sort) ?? 0) + runs * secondsOfClip(recipe));
    if (!isVideo(recipe) || recipe.log) add(sortOfRun(recipe, "clip"), 1);
    if (key === null) continue;
    add(sortOfRun(recipe, "typical"), TYPICAL_RUNS - (made?.key === key ? made.runCount : 0));
    made = { key, runCount: TYPICAL_RUNS };
  }
  return { next: missing.slice(0, CLIPS_PER_PLAN), left };
}
