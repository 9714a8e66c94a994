import { addressFor } from "@/lib/protocol/recruitment";
import type { Completion } from "@/lib/protocol/session-state";
import { conflict } from "../http/errors";
import { database } from "../runtime";
import { closeStudy } from "../studies/open";
import { asStudy, type Study, WITHOUT_PROTOCOL } from "../studies/study";
import { isTargetMet, obstacleTo, refusalAt } from "./admission";
import { finishedFirst, looksLikeOwnCode, newOwnCode } from "./payments";
import { regainPlace } from "./places";
import { type ActiveSession, refuseIfEnded, unknownSession, withdrawnSession } from "./session";

async function closeIfTargetMet(study: Study): Promise<void> {
  if (study.stage === "live" && (await isTargetMet(database(), study))) await closeStudy(study);
}

async function markFinished(session: ActiveSession, study: Study): Promise<void> {
  const { id, plan } = session;
  const missing = plan.length - (await database().trial.count({ where: { sessionId: id } }));
  if (missing > 0) {
    await refuseIfEnded(session);
    throw conflict("trials-missing", `${missing} of ${plan.length} trials have not been stored yet.`);
  }
  if ((await obstacleTo(database(), study, id)) === "full") throw refusalAt("full");
  const { count } = await database().session.updateMany({
    where: { id, completedAt: null, withdrawnAt: null },
    data: { completedAt: new Date(), completionCode: study.recruitment.completionCode ?? newOwnCode() },
  });
  if (count === 0) return;
  await regainPlace(database(), id);
  await closeIfTargetMet(study);
}

/** Gives the code only once every trial is stored. A fixed code is given as it stands now, so a correction reaches all. */
export async function complete(session: ActiveSession): Promise<Completion> {
  const where = { id: session.id };
  const before = await database().session.findUnique({
    where,
    select: { completedAt: true, study: { omit: WITHOUT_PROTOCOL } },
  });
  if (!before) throw unknownSession();
  const study = asStudy(before.study);
  if (!before.completedAt) await markFinished(session, study);
  const after = await database().session.findUnique({
    where,
    select: { externalId: true, completionCode: true, completedAt: true, withdrawnAt: true },
  });
  if (!after) throw unknownSession();
  if (!after.completionCode || !finishedFirst(after)) throw withdrawnSession();
  const completionCode = study.recruitment.completionCode ?? after.completionCode;
  // A code of the session's own stays on record: they may have handed it in, and it is how they are found.
  if (completionCode !== after.completionCode && !looksLikeOwnCode(after.completionCode))
    await database().session.updateMany({ where, data: { completionCode } });
  const returnUrl = addressFor(study.recruitment.returnUrl, { id: after.externalId, code: completionCode });
  return { completionCode, ...(returnUrl && { returnUrl }) };
}
