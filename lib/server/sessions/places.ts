import type { Stage } from "@/lib/protocol/stage";
import type { Transaction } from "../database/json";

// A session holds its place until it withdraws, is screened out, excluded or erased, fails the device check or falls silent.

/** A session that has not been heard from since this moment counts as abandoned. */
export function silentSince(afterMinutes: number): Date {
  return new Date(Date.now() - afterMinutes * 60_000);
}

export async function freeAbandonedPlaces(
  transaction: Transaction,
  studyId: string,
  stage: Stage,
  afterMinutes: number,
): Promise<void> {
  const lastSeenAt = { lt: silentSince(afterMinutes) };
  await transaction.place.updateMany({
    where: { session: { studyId, stage, completedAt: null, lastSeenAt } },
    data: { sessionId: null },
  });
}

/** The lowest free place, or else a new one. The caller has locked the study. */
export async function nextPlace(transaction: Transaction, versionId: string, stage: Stage): Promise<number> {
  const [place] = await transaction.$queryRaw<{ number: number | null }[]>`
    WITH free AS MATERIALIZED (SELECT * FROM "Place" WHERE "sessionId" IS NULL)
    SELECT coalesce(
      (SELECT min(number) FROM free WHERE "versionId" = ${versionId} AND stage = ${stage}::"Stage"),
      (SELECT max(number) + 1 FROM "Place" WHERE "versionId" = ${versionId} AND stage = ${stage}::"Stage")) AS number`;
  return place?.number ?? 0;
}

export async function holdPlace(
  transaction: Transaction,
  place: { versionId: string; stage: Stage; number: number },
  sessionId: number,
): Promise<void> {
  await transaction.place.upsert({
    where: { versionId_stage_number: place },
    create: { ...place, sessionId },
    update: { sessionId },
  });
}

export async function freePlace(transaction: Transaction, sessionId: number): Promise<void> {
  await transaction.place.updateMany({ where: { sessionId }, data: { sessionId: null } });
}

/** A session that comes back has its place again, unless that has been given to someone else meanwhile. */
export async function regainPlace(transaction: Transaction, sessionId: number): Promise<void> {
  await transaction.$executeRaw`
    UPDATE "Place" p SET "sessionId" = s.id FROM "Session" s
    WHERE s.id = ${sessionId} AND s."withdrawnAt" IS NULL AND s."exclusionReason" IS NULL AND s."screenedOut" IS NULL
      AND p."versionId" = s."versionId" AND p.stage = s.stage AND p.number = s.place AND p."sessionId" IS NULL`;
}
