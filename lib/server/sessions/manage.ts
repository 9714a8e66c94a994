import type { z } from "zod";
import type { SessionDetail, sessionChangesSchema, TrialDetail } from "@/lib/api/sessions";
import { methodOf } from "@/lib/methods";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { describeTrial, versionOf } from "@/lib/results/records";
import type { StoredVersion } from "@/lib/results/stored";
import { readSession, readVersions, sessionIdOf } from "../results/read";
import { database } from "../runtime";
import { finishedFirst } from "./payments";
import { freePlace, regainPlace } from "./places";
import { withdraw } from "./progress";

/** Of someone who has withdrawn, a researcher sees only what counting and paying them needs. */
export const HIDDEN_ONCE_WITHDRAWN = { device: null, createdAt: null, exclusionReason: null };

const UNCHOSEN = { stimulus: "not yet chosen", level: null, otherStimulus: null, side: null, slot: null, clip: null };

function detailOf(version: StoredVersion, planned: PlannedTrial): TrialDetail {
  const { protocol } = version;
  const described = describeTrial(version, planned);
  const subject = planned.pending && planned.track ? { ...described, ...UNCHOSEN } : described;
  if (planned.driving) return { ...subject, driving: planned.driving };
  if (!protocol.adaptive) return subject;
  const disturbedPart = subject.side !== null && methodOf(protocol).hasRightAnswers ? subject.side - 1 : null;
  return { ...subject, disturbedPart, easy: planned.track?.easy ?? false };
}

/** Every planned trial, answered or not. A viewer is shown neither the recruitment id nor the completion code. */
export async function sessionDetail(
  studyId: string,
  participant: string,
  isEditor: boolean,
): Promise<{ session: SessionDetail; version: StoredVersion; plan: PlannedTrial[] }> {
  const { plan, trials, ...session } = await readSession(studyId, participant);
  const version = versionOf(await readVersions(studyId, session.stage, session.version), session);
  const described = plan.map((planned, index) => ({
    index,
    ...detailOf(version, planned),
    repeat: planned.repeat ?? false,
    answer: trials.find((trial) => trial.index === index) ?? null,
  }));
  const detail: SessionDetail = {
    ...session,
    finished: finishedFirst(session),
    trials: described,
    ...(session.withdrawnAt && { ...HIDDEN_ONCE_WITHDRAWN, completedAt: null, language: null }),
    ...(!isEditor && { externalId: null, completionCode: null }),
  };
  return { session: detail, version, plan };
}

/** Whether to pay someone and whether to use their ratings are separate decisions. */
export async function changeSession(
  studyId: string,
  participant: string,
  changes: z.output<typeof sessionChangesSchema>,
): Promise<void> {
  const id = await sessionIdOf(studyId, participant);
  const { exclusion, payment, withdrawn } = changes;
  if (payment)
    await database().session.updateMany({
      where: { id },
      data: { payment: payment.status, paymentReason: payment.reason || null },
    });
  if (exclusion !== undefined) {
    await database().$transaction(async (transaction) => {
      await transaction.session.updateMany({ where: { id }, data: { exclusionReason: exclusion?.reason ?? null } });
      await (exclusion ? freePlace : regainPlace)(transaction, id);
    });
  }
  if (withdrawn) await withdraw({ id });
}

/** Deletes a person's session, with its trials and tokens, and their sessions in the study's other stages. */
export async function eraseSession(studyId: string, participant: string): Promise<void> {
  const id = await sessionIdOf(studyId, participant);
  const session = await database().session.findUnique({ where: { id }, select: { externalId: true, joinKey: true } });
  const { externalId, joinKey } = session ?? {};
  const person = externalId ? { externalId } : joinKey ? { joinKey } : { id };
  await database().session.deleteMany({ where: { studyId, ...person } });
}
