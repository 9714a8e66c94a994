import { type FillSettings, type FillStatus, fillSchema } from "@/lib/rehearsal/settings";
import { conflict } from "../http/errors";
import { announceJob, queuePlaceOf } from "../jobs/queue";
import { factsOf } from "../protocols/stored";
import { protocolOfVersion } from "../protocols/version";
import { database } from "../runtime";
import { withLoadedCode } from "../studies/plugins";
import { draftOf, lockStudy, type Study } from "../studies/study";
import { freeze, prepareToFreeze } from "../studies/versions";

/** Freezes the draft and queues the work. The study's own status, stage and open version stay as they are. */
export async function startFill(study: Study, settings: FillSettings): Promise<void> {
  if (study.archivedAt) throw conflict("archived", "This study is archived. Restore it first.");
  const studyId = study.id;
  const protocol = await withLoadedCode(study, await draftOf(study));
  const toFreeze = await prepareToFreeze(protocol);
  await database().$transaction(async (transaction) => {
    await lockStudy(transaction, studyId);
    if (await transaction.simulatedFill.count({ where: { studyId, error: null } })) {
      throw conflict("filling", "Simulated sessions are already being made for this study.");
    }
    await transaction.simulatedFill.deleteMany({ where: { studyId } });
    const version = await freeze(transaction, studyId, toFreeze);
    await transaction.simulatedFill.create({ data: { studyId, version, settings } });
  });
  announceJob();
}

export async function hasStaleSimulation(study: Pick<Study, "id">): Promise<boolean> {
  const hash = { not: factsOf(await draftOf(study)).hash };
  return (
    (await database().version.count({
      where: { studyId: study.id, hash, sessions: { some: { stage: "simulated" } } },
    })) > 0
  );
}

export async function fillStatus(study: Study): Promise<FillStatus> {
  const studyId = study.id;
  // In this order, a fill that is found to be over has all its sessions counted.
  const fill = await database().simulatedFill.findUnique({ where: { studyId } });
  const sessions = await database().session.count({ where: { studyId, stage: "simulated" } });
  const stale = (sessions > 0 && (await hasStaleSimulation(study))) || undefined;
  if (!fill || fill.error !== null) return { sessions, stale, progress: null, error: fill?.error ?? null };
  const clips = factsOf(await protocolOfVersion(study, fill.version)).clipCount;
  const baked = await database().versionClip.count({ where: { version: { studyId, number: fill.version } } });
  const place = await queuePlaceOf(studyId, "fill");
  const progress: FillStatus["progress"] =
    baked < clips
      ? { making: "clips", done: baked, total: clips, ...place }
      : { making: "sessions", done: fill.made, total: fillSchema.parse(fill.settings).participants, ...place };
  return { sessions, stale, progress, error: null };
}

/** Deletes every session of the simulated stage, and stops any fill under way. Returns how many there were. */
export function clearSimulated({ id: studyId }: Study): Promise<number> {
  return database().$transaction(
    async (transaction) => {
      await lockStudy(transaction, studyId);
      await transaction.simulatedFill.deleteMany({ where: { studyId } });
      await transaction.place.deleteMany({ where: { stage: "simulated", version: { studyId } } });
      return (await transaction.session.deleteMany({ where: { studyId, stage: "simulated" } })).count;
    },
    { timeout: 60_000 },
  );
}
