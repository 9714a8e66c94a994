import { isInputError } from "@/lib/input-error";
import { protocolSchema } from "@/lib/protocol/schema";
import { loadAssets } from "../assets";
import type { Baked } from "../compute/bake";
import { asJson } from "../database/json";
import { database, runtime } from "../runtime";
import { storeClip } from "../studies/clips";
import { type ClipToBake, clipsToBake } from "./clips-to-bake";

/** Clips that have been baked already, by slot. */
type Ready = ReadonlyMap<string, Baked>;

async function bakeClip(
  versionId: string,
  { slot, recipe, view, withTypical }: ClipToBake,
  ready?: Ready,
): Promise<void> {
  const { bytes, seconds, measures, typical, run } =
    ready?.get(slot) ??
    (await runtime().compute("bake", { recipe, view, assets: await loadAssets(recipe), withTypical }));
  await storeClip(bytes, {
    versionId,
    slot,
    seconds,
    run,
    recipe: asJson(recipe),
    measures: asJson(measures),
    ...(typical && { typical: asJson(typical) }),
  });
}

/**
 * Bakes the clips that a version lacks. It stops at the deadline, or at a clip that cannot be made, and says so. Each
 * clip is stored as it is made, so running it again, or twice at once, does no harm.
 */
export async function bakeVersion(
  studyId: string,
  number: number,
  deadline: number,
  ready?: Ready,
): Promise<"done" | "unfinished" | { problem: string }> {
  const version = await database().version.findUniqueOrThrow({
    where: { studyId_number: { studyId, number } },
    include: { clips: { select: { slot: true } } },
  });
  const protocol = protocolSchema.parse(version.protocol);
  const stored = new Set(version.clips.map(({ slot }) => slot));
  for (const clip of clipsToBake(protocol).filter(({ slot }) => !stored.has(slot))) {
    if (Date.now() > deadline) return "unfinished";
    try {
      await bakeClip(version.id, clip, ready);
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { problem: `The clip for "${clip.name}" cannot be made: ${error.message}` };
    }
  }
  return "done";
}

/** Bakes a study's next version, and opens the study once it has every clip. */
export async function bakeNextVersion(
  studyId: string,
  deadline: number,
  ready?: Ready,
): Promise<"done" | "unfinished"> {
  const { nextVersion } = await database().study.findUniqueOrThrow({
    where: { id: studyId },
    select: { nextVersion: true },
  });
  if (nextVersion === null) return "done";
  const baked = await bakeVersion(studyId, nextVersion, deadline, ready);
  if (baked === "unfinished") return baked;
  if (baked !== "done") {
    await giveUpOpening(studyId, baked.problem, nextVersion);
    return "done";
  }
  await database().$executeRaw`
    UPDATE "Study" SET status = 'open', "openVersion" = "nextVersion", stage = "nextStage", "nextVersion" = NULL, "nextStage" = NULL
    WHERE id = ${studyId} AND "nextVersion" = ${nextVersion}`;
  return "done";
}

/** Given the version that failed, it leaves alone a study whose opening has since been cancelled or replaced. */
export async function giveUpOpening(id: string, openingError: string, nextVersion?: number): Promise<void> {
  await database().study.updateMany({
    where: { id, nextVersion },
    data: { nextVersion: null, nextStage: null, openingError },
  });
}
