import { counted } from "@/lib/analysis/wording";
import { DELETE_STUDY } from "@/lib/api/studies";
import { InputError } from "@/lib/input-error";
import type { Stage } from "@/lib/protocol/stage";
import type { Researcher } from "../accounts/researcher";
import type { Transaction } from "../database/json";
import { LONG_WORK } from "../database/long-work";
import { conflict, notFound } from "../http/errors";
import { database } from "../runtime";
import { deleteUnusedClips, lockClipsToDelete } from "./clips";
import { isBeingExported } from "./exports-under-way";
import type { Study } from "./study";

// A study of tens of thousands of sessions takes longer than any other transaction.
const PATIENCE_MS = 10 * 60_000;

export interface StudyContents {
  /** Only the stages that have any. */
  sessions: { stage: Stage; count: number }[];
  /** People who began, have not finished, and were heard from lately. */
  underWay: number;
  versions: number;
  invitations: number;
}

/** What deleting the study would remove. */
export async function contentsOf({ id: studyId, recruitment }: Study): Promise<StudyContents> {
  const { session, version, invitation } = database();
  const stages = await session.groupBy({ by: "stage", where: { studyId }, _count: true, orderBy: { stage: "asc" } });
  const lastSeenAt = { gt: new Date(Date.now() - recruitment.abandonAfterMinutes * 60_000) };
  return {
    sessions: stages.map(({ stage, _count }) => ({ stage, count: _count })),
    underWay: await session.count({
      where: { studyId, completedAt: null, withdrawnAt: null, screenedOut: null, lastSeenAt },
    }),
    versions: await version.count({ where: { studyId } }),
    invitations: await invitation.count({ where: { studyId } }),
  };
}

/** Trials, tokens and changes of the analysis plan go with the rows that they belong to. */
async function deleteRows(transaction: Transaction, studyId: string): Promise<void> {
  const where = { studyId };
  await transaction.simulatedFill.deleteMany({ where });
  await transaction.invitation.deleteMany({ where });
  await transaction.member.deleteMany({ where });
  await transaction.place.deleteMany({ where: { version: where } });
  await transaction.session.deleteMany({ where });
  await lockClipsToDelete(transaction);
  await transaction.versionClip.deleteMany({ where: { version: where } });
  await deleteUnusedClips(transaction);
  await transaction.version.deleteMany({ where });
  await transaction.study.deleteMany({ where: { id: studyId } });
}

/** All or nothing. Uploads belong to the library and stay, and so do the study's entries in the audit log. */
export async function deleteStudy(study: Study, confirm: string, { label }: Researcher): Promise<void> {
  const { id: studyId, slug } = study;
  if (confirm !== slug) throw new InputError(`To delete this study, confirm with its link name, "${slug}".`);
  await database().$transaction(
    async (transaction) => {
      // Stronger than `lockStudy`: nothing that refers to the study can be added from here on.
      const [locked] = await transaction.$queryRaw<Pick<Study, "status" | "title">[]>`
        SELECT status::text, title FROM "Study" WHERE id = ${studyId} FOR UPDATE`;
      if (!locked) throw notFound("study");
      if (locked.status === "open") throw conflict("open", "This study is open. Close it before you delete it.");
      if (isBeingExported(studyId)) {
        throw conflict("exporting", "An export of this study is still being downloaded. Try again once it has ended.");
      }
      await transaction.$executeRawUnsafe(LONG_WORK);
      const sessions = await transaction.session.count({ where: { studyId } });
      const detail = `Deleted the study with the link name "${slug}", and its ${counted(sessions, "session")}.`;
      await transaction.auditEvent.createMany({ data: { actor: label, action: DELETE_STUDY, detail, studyId } });
      await transaction.auditEvent.updateMany({ where: { studyId }, data: { deletedStudy: locked.title } });
      await deleteRows(transaction, studyId);
    },
    { timeout: PATIENCE_MS },
  );
}
