import { itemAt } from "@/lib/arrays";
import { isInputError } from "@/lib/input-error";
import { type Protocol, protocolSchema } from "@/lib/protocol/schema";
import { conditionSlot, listClips, type SlotClip } from "@/lib/protocol/slots";
import { loadAssets } from "../assets";
import { asJson } from "../database/json";
import { database, runtime } from "../runtime";
import { storeClip } from "../studies/clips";

async function bakeClip(versionId: string, { slot, recipe, view }: SlotClip, withTypical: boolean): Promise<void> {
  const baked = await runtime().compute("bake", { recipe, view, assets: await loadAssets(recipe), withTypical });
  const { bytes, seconds, measures, typical, run } = baked;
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

function conditionsBySlot({ conditions }: Protocol): Map<string, number> {
  return new Map(
    conditions.flatMap(({ clips }, index) => clips.map((_, clip) => [conditionSlot(index, clip), index] as const)),
  );
}

/**
 * Bakes the clips that a version lacks. It stops at the deadline, or at a clip that cannot be made, and says so. Each
 * clip is stored as it is made, so running it again, or twice at once, does no harm.
 */
export async function bakeVersion(
  studyId: string,
  number: number,
  deadline: number,
): Promise<"done" | "unfinished" | { problem: string }> {
  const version = await database().version.findUniqueOrThrow({
    where: { studyId_number: { studyId, number } },
    include: { clips: { select: { slot: true } } },
  });
  const protocol = protocolSchema.parse(version.protocol);
  const stored = new Set(version.clips.map(({ slot }) => slot));
  const conditionOf = conditionsBySlot(protocol);
  for (const clip of listClips(protocol).filter(({ slot }) => !stored.has(slot))) {
    if (Date.now() > deadline) return "unfinished";
    const index = conditionOf.get(clip.slot);
    const condition = index === undefined ? undefined : itemAt(protocol.conditions, index);
    try {
      await bakeClip(version.id, clip, Boolean(condition?.family));
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { problem: `The clip for "${condition?.name ?? clip.slot}" cannot be made: ${error.message}` };
    }
  }
  return "done";
}

/** Bakes a study's next version, and opens the study once it has every clip. */
export async function bakeNextVersion(studyId: string, deadline: number): Promise<"done" | "unfinished"> {
  const { nextVersion } = await database().study.findUniqueOrThrow({
    where: { id: studyId },
    select: { nextVersion: true },
  });
  if (nextVersion === null) return "done";
  const baked = await bakeVersion(studyId, nextVersion, deadline);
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
