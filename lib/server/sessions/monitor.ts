import type { z } from "zod";
import type { SessionCounts, SessionRow, sessionQuerySchema } from "@/lib/api/sessions";
import { groupBy, itemAt } from "@/lib/arrays";
import { sum } from "@/lib/maths/summary";
import { countOrdersIn } from "@/lib/methods/plan";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import { firstPlaces, groupAt, placeInGroup } from "@/lib/protocol/groups";
import type { Stage } from "@/lib/protocol/stage";
import { groupOf } from "@/lib/results/assigned-groups";
import { sessionStatus } from "@/lib/results/stored";
import { fromJson } from "../database/json";
import type { Prisma } from "../generated/client";
import { database } from "../runtime";
import type { StudyAccess } from "../studies/access";
import type { FrozenVersion } from "../studies/versions";
import { frozenVersion } from "../studies/versions";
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
  const groups: (string | undefined)[] = [];
  for (const session of page) groups.push(groupOf(await frozenVersion(session.versionId), session));
  const sessions = page.map(
    (session, at): SessionRow => ({
      participant: session.participant,
      externalId: role === "editor" ? session.externalId : null,
      stage: session.stage,
      version: session.version.number,
      group: groups[at],
      status: sessionStatus(session),
      screenedOut: session.withdrawnAt ? null : (session.screenedOut as ScreenOutReason | null),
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
      count(*) FILTER (WHERE "withdrawnAt" IS NULL AND "completedAt" IS NULL AND "screenedOut" IS NULL)::integer AS unfinished,
      count("screenedOut") FILTER (WHERE "withdrawnAt" IS NULL)::integer AS "screenedOut",
      count(*) FILTER (WHERE "withdrawnAt" IS NULL AND "completedAt" IS NULL AND "screenedOut" IS NULL
        AND "lastSeenAt" > now() - make_interval(mins => ${ACTIVE_MINUTES}::integer))::integer AS active,
      count("exclusionReason") FILTER (WHERE "withdrawnAt" IS NULL AND "screenedOut" IS NULL)::integer AS "excludedByResearcher",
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

export interface GroupBalance {
  /** Null in a study that has no groups. */
  group: string | null;
  orderCount: number;
  held: OrderBalance[];
}

/** For each group, how many sessions hold each order of one version's design. */
export async function countOrders({ id, protocol }: FrozenVersion, stage: Stage): Promise<GroupBalance[]> {
  const counts = firstPlaces(protocol).map((place) => ({
    group: groupAt(protocol, place),
    orderCount: countOrdersIn(protocol, place),
  }));
  // Without groups, the database can fold the places, of which there may be tens of thousands.
  const fold = protocol.groups ? 2 ** 31 - 1 : itemAt(counts, 0).orderCount;
  const places = await database().$queryRaw<{ place: number; finished: number; underWay: number }[]>`
    SELECT p.number % ${fold}::integer AS place, count(s."completedAt")::integer AS finished,
      (count(*) - count(s."completedAt"))::integer AS "underWay"
    FROM "Place" p JOIN "Session" s ON s.id = p."sessionId"
    WHERE p."versionId" = ${id} AND p.stage = ${stage}::"Stage" GROUP BY 1 ORDER BY 1`;
  const byGroup = groupBy(places, ({ place }) => groupAt(protocol, place));
  return counts.map(({ group, orderCount }) => {
    const byOrder = groupBy(byGroup.get(group) ?? [], ({ place }) => placeInGroup(protocol, place) % orderCount);
    const held = [...byOrder].map(([order, own]) => ({
      order,
      finished: sum(own.map(({ finished }) => finished)),
      underWay: sum(own.map(({ underWay }) => underWay)),
    }));
    return { group: group?.name ?? null, orderCount, held };
  });
}
