import { InputError } from "@/lib/input-error";
import {
  afterAnswers,
  type Clearance,
  type ClearanceAnswers,
  type ClearanceRecord,
  clearanceOf,
  quotasOf,
} from "@/lib/protocol/clearance";
import { CLEARED } from "@/lib/protocol/cleared";
import { addressFor } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import type { Transaction } from "../database/json";
import type { Session } from "../generated/client";
import { database } from "../runtime";
import { lockedStudy, type Study } from "../studies/study";
import { frozenVersion } from "../studies/versions";
import { freePlace } from "./places";
import { isOverQuota } from "./quotas";
import { type ActiveSession, stateOf, unknownSession, withdrawnSession } from "./session";

type Locked = ClearanceRecord &
  Pick<Session, "stage" | "externalId" | "withdrawnAt"> & { failedDevice: boolean | null };

async function lockedSession(transaction: Transaction, id: number): Promise<Locked> {
  const [session] = await transaction.$queryRaw<Locked[]>`
    SELECT "answersEligibility", "comprehensionTries", comprehension, "screenedOut", stage, "externalId", "withdrawnAt",
      device->>'passed' = 'false' AS "failedDevice"
    FROM "Session" WHERE id = ${id} FOR NO KEY UPDATE`;
  if (!session) throw unknownSession();
  if (session.withdrawnAt) throw withdrawnSession();
  return session;
}

export async function storeClearance(transaction: Transaction, id: number, record: ClearanceRecord): Promise<void> {
  const { answersEligibility, comprehensionTries, comprehension, screenedOut } = record;
  await transaction.session.updateMany({
    where: { id },
    data: {
      answersEligibility: answersEligibility ?? undefined,
      comprehensionTries: comprehensionTries ?? undefined,
      comprehension,
      screenedOut,
      lastSeenAt: new Date(),
    },
  });
  if (screenedOut) await freePlace(transaction, id);
}

/** The first answers stand: any that follow are told how those were judged. */
export async function saveClearance(session: ActiveSession, given: ClearanceAnswers): Promise<Clearance> {
  const { protocol: rules } = await frozenVersion(session.versionId);
  return database().$transaction(async (transaction) => {
    // Answers take turns with each other and with joins, in every process, so that no seat is given out twice.
    const study = await lockedStudy(transaction, session.studyId);
    const before = await lockedSession(transaction, session.id);
    let after = afterAnswers(rules, before, given);
    const answers = after.answersEligibility;
    const needsSeat = answers && !before.answersEligibility && !after.screenedOut;
    if (needsSeat && (await isOverQuota(transaction, study, { stage: before.stage, rules, answers })))
      after = { ...after, screenedOut: "overQuota" };
    if (after !== before) await storeClearance(transaction, session.id, after);
    return clearanceOf(
      rules,
      after,
      addressFor(study.recruitment.screenedOutUrl, { id: before.externalId, code: null }),
    );
  });
}

/** The browser judges a driving practice, since it must say at once whether to try again. Whoever has gone on to a test trial stays. */
export async function failPractice({ id, studyId, plan }: ActiveSession): Promise<Clearance> {
  const last = plan.findLastIndex(({ kind, driving }) => kind === "practice" && driving);
  if (last < 0) throw new InputError("this study has no driving practice");
  await database().$transaction(async (transaction) => {
    await lockedStudy(transaction, studyId);
    const before = await lockedSession(transaction, id);
    const hasGoneOn = (await transaction.trial.count({ where: { sessionId: id, index: { gte: last } } })) > 0;
    if (!before.screenedOut && !hasGoneOn)
      await storeClearance(transaction, id, { ...before, screenedOut: "failedPractice" });
  });
  return (await stateOf(id)).clearance ?? CLEARED;
}

/**
 * A failed device check gave up the session's seat. If that has been taken by the time that a check passes, this screens
 * the session out and says so. The caller has locked the study.
 */
export async function loseSeatIfTaken(
  transaction: Transaction,
  study: Study,
  { id, rules }: { id: number; rules: Protocol },
): Promise<boolean> {
  if (quotasOf(rules).length === 0) return false;
  const session = await lockedSession(transaction, id);
  const { stage, answersEligibility: answers, failedDevice, screenedOut } = session;
  if (!answers || !failedDevice || screenedOut) return false;
  if (!(await isOverQuota(transaction, study, { stage, rules, answers }))) return false;
  // Whoever has rated a clip may finish.
  if ((await transaction.trial.count({ where: { sessionId: id } })) > 0) return false;
  await storeClearance(transaction, id, { ...session, screenedOut: "overQuota" });
  return true;
}
