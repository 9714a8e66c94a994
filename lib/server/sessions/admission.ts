import type { Barrier } from "@/lib/protocol/session-state";
import type { Stage } from "@/lib/protocol/stage";
import type { Transaction } from "../database/json";
import type { Prisma } from "../generated/client";
import { conflict, HttpError } from "../http/errors";
import type { Study } from "../studies/study";
import { silentSince } from "./places";
import { meetTarget } from "./target";

/** The live sessions that count towards the target once they have finished. */
const COUNTING = { stage: "live", withdrawnAt: null, exclusionReason: null } as const;
const FINISHED = { completedAt: { not: null } };

export function isTargetMet(transaction: Transaction, study: Study): Promise<boolean> {
  return meetTarget(transaction, study, { studyId: study.id, ...COUNTING, ...FINISHED });
}

/** A service knows at once who has given up, and sends someone else. So with one, only those who have finished count. */
export async function isFull(transaction: Transaction, study: Study, stage: Stage): Promise<boolean> {
  const { service, abandonAfterMinutes } = study.recruitment;
  if (stage !== "live") return false;
  const underWay: Prisma.SessionWhereInput[] =
    service === "none" ? [{ held: { isNot: null }, lastSeenAt: { gte: silentSince(abandonAfterMinutes) } }] : [];
  const where = { studyId: study.id, ...COUNTING, OR: [FINISHED, ...underWay] };
  return meetTarget(transaction, study, where);
}

/** A link that was tried in a pilot works once more, live. */
async function isUsable(transaction: Transaction, studyId: string, stage: Stage, code: string): Promise<boolean> {
  const tried: Prisma.InvitationWhereInput[] = stage === "live" ? [{ usedIn: { not: "live" } }] : [];
  return (await transaction.invitation.count({ where: { studyId, code, OR: [{ usedAt: null }, ...tried] } })) > 0;
}

/** What keeps a newcomer out, if anything does. It changes nothing. */
export async function barrierFor(
  transaction: Transaction,
  study: Study,
  invitation: string | undefined,
): Promise<Barrier | null> {
  const { id, status, stage, recruitment } = study;
  if (status !== "open" || !stage) return "closed";
  if ((invitation || recruitment.invitationOnly) && !(await isUsable(transaction, id, stage, invitation ?? "")))
    return "not-invited";
  return (await isFull(transaction, study, stage)) ? "full" : null;
}

export function refusalAt(barrier: Barrier): HttpError {
  if (barrier === "not-invited")
    return new HttpError(403, barrier, "This study needs an invitation link that has not been used.");
  const messages = { closed: "This study is closed to new participants.", full: "Every place in this study is taken." };
  return conflict(barrier, messages[barrier]);
}

/**
 * What stands in the way of a session that gave up its place by failing the device check, and wants to go on: the study
 * has filled, or its place is another's. Null for every other session.
 */
export async function obstacleTo(
  transaction: Transaction,
  study: Study,
  sessionId: number,
): Promise<"full" | "place-taken" | null> {
  const [placeless] = await transaction.$queryRaw<{ stage: Stage; taken: boolean }[]>`
    SELECT s.stage, p."sessionId" IS NOT NULL AS taken
    FROM "Session" s JOIN "Place" p ON p."versionId" = s."versionId" AND p.stage = s.stage AND p.number = s.place
    WHERE s.id = ${sessionId} AND s.device->>'passed' = 'false' AND p."sessionId" IS DISTINCT FROM s.id
      AND s."completedAt" IS NULL AND s."withdrawnAt" IS NULL AND s."exclusionReason" IS NULL AND s."screenedOut" IS NULL`;
  if (!placeless) return null;
  if (await isFull(transaction, study, placeless.stage)) return "full";
  return placeless.taken && (await transaction.trial.count({ where: { sessionId } })) === 0 ? "place-taken" : null;
}
