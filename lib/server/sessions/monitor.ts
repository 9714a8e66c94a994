import type { z } from "zod";
import type { SessionCounts, SessionRow, sessionQuerySchema } from "@/lib/api/sessions";
import type { Stage } from "@/lib/protocol/stage";
import { sessionStatus } from "@/lib/results/stored";
import { fromJson } from "../database/json";
import type { Prisma } from "../generated/client";
import { database } from "../runtime";
import type { StudyAccess } from "../studies/access";
import { UNFILLED_ID } from "./join";
import { HIDDEN_ONCE_WITHDRAWN } from "./manage";

const SESSIONS_PER_PAGE = 50;

function countFlags(trials: { flags: string[] }[]): SessionRow["flags"] {
  const counts: Record<string, number> = {};
  for (const flag of trials.flatMap(({ flags }) => flags)) counts[flag] = (counts[flag] ?? 0) + 1;
  return counts;
}

/** Newest first. Recruitment ids identify people, so only editors see them or can search by them. */
export async function listSessions(
  { study, role }: StudyAccess,
  { stage, search, before }: z.output<typeof sessionQuerySchema>,
): Promise<{ sessions: SessionRow[]; next: number | null }> {
  const matches: Prisma.SessionWhereInput[] = [{ participant: search.toLowerCase() }];
  if (role === "editor")
    matches.push({ externalId: search }, { completionCode: { in: [search, search.toUpperCase()] } });
  const found = await database().session.findMany({
    where: { studyId: study.id, id: { lt: before }, ...(search ? { OR: matches } : { stage }) },
    omit: { plan: true },
    include: { version: { select: { number: true } }, trials: { select: { flags: true } } },
    orderBy: { id: "desc" },
    take: SESSIONS_PER_PAGE + 1,
  });
  const page = found.slice(0, SESSIONS_PER_PAGE);
  const sessions = page.map(
    (session): SessionRow => ({
      participant: session.participant,
      externalId: role === "editor" ? session.externalId : null,
      stage: session.stage,
      version: session.version.number,
      status: sessionStatus(session),
      trialsStored: session.trials.length,
      trialsPlanned: session.trialsPlanned,
      device: fromJson(session.device),
      flags: countFlags(session.trials),
      exclusionReason: session.exclusionReason,
      payment: session.payment,
      createdAt: session.createdAt,
      lastSeenAt: session.lastSeenAt,
      ...(session.withdrawnAt && { ...HIDDEN_ONCE_WITHDRAWN, lastSeenAt: null, trialsStored: 0, flags: {} }),
    }),
  );
  return { sessions, next: found.length > page.length ? (page.at(-1)?.id ?? null) : null };
}

const ACTIVE_MINUTES = 3;

export async function countSessions(studyId: string, stage: Stage): Promise<SessionCounts> {
  const [counts] = await database().$queryRaw<[SessionCounts]>`
    SELECT count(*)::integer AS consented,
      count(*) FILTER (WHERE "withdrawnAt" IS NOT NULL)::integer AS withdrawn,
      count(*) FILTER (WHERE "withdrawnAt" IS NULL AND "completedAt" IS NOT NULL)::integer AS finished,
      count(*) FILTER (WHERE "withdrawnAt" IS NULL AND "completedAt" IS NULL)::integer AS unfinished,
      count(*) FILTER (WHERE "withdrawnAt" IS NULL AND "completedAt" IS NULL
        AND "lastSeenAt" > now() - make_interval(mins => ${ACTIVE_MINUTES}::integer))::integer AS active,
      count("exclusionReason") FILTER (WHERE "withdrawnAt" IS NULL)::integer AS "excludedByResearcher",
      count(recruitment->>${UNFILLED_ID}::text)::integer AS "unfilledIds"
    FROM "Session" WHERE "studyId" = ${studyId} AND stage = ${stage}::"Stage"`;
  return counts;
}

export interface OrderBalance {
  /** The row of the Williams design, from 0. */
  order: number;
  finished: number;
  underWay: number;
}

/** How many sessions hold each order of one version's design. */
export function countOrders(versionId: string, stage: Stage, orderCount: number): Promise<OrderBalance[]> {
  return database().$queryRaw<OrderBalance[]>`
    SELECT p.number % ${orderCount}::integer AS "order", count(s."completedAt")::integer AS finished,
      (count(*) - count(s."completedAt"))::integer AS "underWay"
    FROM "Place" p JOIN "Session" s ON s.id = p."sessionId"
    WHERE p."versionId" = ${versionId} AND p.stage = ${stage}::"Stage" GROUP BY 1 ORDER BY 1`;
}
