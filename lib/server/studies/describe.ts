import type { z } from "zod";
import type { BakingProgress, studyQuerySchema } from "@/lib/api/studies";
import type { StudyStatus } from "@/lib/protocol/stage";
import type { Researcher } from "../accounts/researcher";
import { queuePlaceOf } from "../jobs/queue";
import { factsOf, readVersionProtocol } from "../protocols/stored";
import { database } from "../runtime";
import { studyAsSeenBy } from "./access";
import { asStudy, type Study, WITHOUT_PROTOCOL } from "./study";

export function statusOf({ status, nextVersion }: Study): StudyStatus {
  return nextVersion === null ? status : "opening";
}

export async function bakingProgress({ id, nextVersion }: Study): Promise<BakingProgress | null> {
  if (nextVersion === null) return null;
  const version = await database().version.findUniqueOrThrow({
    where: { studyId_number: { studyId: id, number: nextVersion } },
    select: { id: true },
  });
  return {
    done: await database().versionClip.count({ where: { versionId: version.id } }),
    total: factsOf(await readVersionProtocol(version.id)).clipCount,
    ...(await queuePlaceOf(id, "opening")),
  };
}

const STUDIES_PER_PAGE = 50;

export interface StudyPage {
  studies: (Study & { finishedSessions: number })[];
  hasMore: boolean;
}

/** `finishedSessions` counts live sessions that were not withdrawn. */
export async function listStudies(
  { isOwner, userId }: Researcher,
  { archived, page }: z.output<typeof studyQuerySchema>,
): Promise<StudyPage> {
  const rows = await database().study.findMany({
    where: {
      archivedAt: archived ? { not: null } : null,
      ...(!isOwner && { members: { some: { userId: userId ?? "" } } }),
    },
    omit: WITHOUT_PROTOCOL,
    include: {
      members: { where: { userId: userId ?? "" }, select: { role: true } },
      _count: { select: { sessions: { where: { stage: "live", completedAt: { not: null }, withdrawnAt: null } } } },
    },
    orderBy: { createdAt: "desc" },
    skip: (page - 1) * STUDIES_PER_PAGE,
    take: STUDIES_PER_PAGE + 1,
  });
  return {
    studies: rows.slice(0, STUDIES_PER_PAGE).map(({ _count, members, ...row }) => ({
      ...studyAsSeenBy(isOwner ? "editor" : (members[0]?.role ?? "viewer"), asStudy(row)),
      finishedSessions: _count.sessions,
    })),
    hasMore: rows.length > STUDIES_PER_PAGE,
  };
}
