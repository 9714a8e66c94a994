import { type Quota, type QuotaSeats, quotasOf } from "@/lib/protocol/clearance";
import type { ClearanceRules } from "@/lib/protocol/clearance-schema";
import type { Answers } from "@/lib/protocol/questions";
import type { Stage } from "@/lib/protocol/stage";
import type { Transaction } from "../database/json";
import type { Study } from "../studies/study";
import { silentSince } from "./places";

// Seats are counted from the sessions and never stored, so none can be left taken. A session has its seat for as long
// as it would keep a place. Seats are shared by all the versions of a stage.

export async function countSeats(
  transaction: Transaction,
  { id, recruitment }: Study,
  stage: Stage,
  quotas: readonly Quota[],
): Promise<QuotaSeats[]> {
  if (quotas.length === 0) return [];
  const held = await transaction.$queryRaw<Omit<QuotaSeats, "label" | "seats">[]>`
    SELECT given.key AS question, given.value AS answer, count("completedAt")::integer AS finished,
      (count(*) - count("completedAt"))::integer AS "underWay"
    FROM "Session", LATERAL jsonb_each_text("answersEligibility") given
    WHERE "studyId" = ${id} AND stage = ${stage}::"Stage" AND given.key = ANY(${quotas.map(({ question }) => question)}::text[])
      AND "screenedOut" IS NULL AND "withdrawnAt" IS NULL AND "exclusionReason" IS NULL
      AND ("completedAt" IS NOT NULL OR ("lastSeenAt" >= ${silentSince(recruitment.abandonAfterMinutes)}
        AND device->>'passed' IS DISTINCT FROM 'false'))
    GROUP BY 1, 2`;
  return quotas.map((quota) => ({
    ...quota,
    finished: 0,
    underWay: 0,
    ...held.find(({ question, answer }) => question === quota.question && answer === quota.answer),
  }));
}

/** For a session that has no seat at present. The caller has locked the study. */
export async function isOverQuota(
  transaction: Transaction,
  study: Study,
  { stage, rules, answers }: { stage: Stage; rules: ClearanceRules; answers: Answers },
): Promise<boolean> {
  const needed = quotasOf(rules).filter(({ question, answer }) => answers[question] === answer);
  const counted = await countSeats(transaction, study, stage, needed);
  return counted.some(({ finished, underWay, seats }) => finished + underWay >= seats);
}
