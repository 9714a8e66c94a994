import { isInputError } from "@/lib/input-error";
import type { BakingPlan } from "../compute/baking-plan";
import { factsOf, readVersionProtocol } from "../protocols/stored";
import { database, runtime } from "../runtime";
import { whyNotBakedHere } from "../studies/plugins";
import { bakeClip } from "./bake-clip";
import type { Turn, TurnEnd } from "./turn";

async function planFor(versionId: string, { notes, signal }: Turn): Promise<BakingPlan> {
  const protocol = await readVersionProtocol(versionId);
  const [stored] = await database().$queryRaw<{ slots: string | null }[]>`
    SELECT string_agg(slot, ' ') AS slots FROM "VersionClip" WHERE "versionId" = ${versionId}`;
  const typical = notes.typical && { key: notes.typical.key, runCount: notes.typical.runs.length };
  const soFar = { protocol, storedSlots: stored?.slots?.split(" ") ?? [], typical };
  return runtime().compute("planBaking", soFar, { lane: "short", signal });
}

/**
 * Bakes the clips that a version lacks. It stops when the turn is over, or at a clip that cannot be made, and says so.
 * Each clip is stored as it is made, so running it again, or twice at once, does no harm.
 */
export async function bakeVersion(turn: Turn, number: number): Promise<TurnEnd | { problem: string }> {
  const { id } = await database().version.findUniqueOrThrow({
    where: { studyId_number: { studyId: turn.studyId, number } },
    select: { id: true },
  });
  const protocol = await readVersionProtocol(id);
  const { clipCount } = factsOf(protocol);
  let hasWorked = false;
  while ((await database().versionClip.count({ where: { versionId: id } })) < clipCount) {
    const problem = whyNotBakedHere(protocol);
    if (problem) return { problem };
    const { next, left } = await planFor(id, turn);
    for (const clip of next) {
      if (hasWorked && turn.isOver()) return "unfinished";
      hasWorked = true;
      try {
        const end = await bakeClip(turn, left, id, clip);
        if (end !== "done") return end;
      } catch (error) {
        if (!isInputError(error)) throw error;
        return { problem: `The clip for "${clip.name}" cannot be made: ${error.message}` };
      }
    }
  }
  return "done";
}

/** Bakes a study's next version, and opens the study once it has every clip. */
export async function bakeNextVersion(turn: Turn): Promise<TurnEnd> {
  const { studyId } = turn;
  const { nextVersion } = await database().study.findUniqueOrThrow({
    where: { id: studyId },
    select: { nextVersion: true },
  });
  if (nextVersion === null) return "done";
  const baked = await bakeVersion(turn, nextVersion);
  if (typeof baked === "object") {
    await giveUpOpening(studyId, baked.problem, nextVersion);
    return "done";
  }
  if (baked === "done") await finishOpening(studyId, nextVersion);
  return baked;
}

/** For a version that has every clip. It leaves alone a study whose opening has since been cancelled or replaced. */
export async function finishOpening(studyId: string, nextVersion: number): Promise<void> {
  await database().$executeRaw`
    UPDATE "Study" SET status = 'open', "openVersion" = "nextVersion", stage = "nextStage", "nextVersion" = NULL, "nextStage" = NULL
    WHERE id = ${studyId} AND "nextVersion" = ${nextVersion}`;
}

/** Given the version that failed, it leaves alone a study whose opening has since been cancelled or replaced. */
export async function giveUpOpening(id: string, openingError: string, nextVersion?: number): Promise<void> {
  await database().study.updateMany({
    where: { id, nextVersion },
    data: { nextVersion: null, nextStage: null, openingError },
  });
}
