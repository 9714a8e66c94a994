import type { z } from "zod";
import type { identitySchema } from "@/lib/api/participants";
import { isUnfilledPlaceholder } from "@/lib/protocol/recruitment";
import type { Stage } from "@/lib/protocol/stage";
import type { SessionStatus } from "@/lib/results/stored";
import { sessionStatus } from "@/lib/results/stored";
import type { Transaction } from "../database/json";
import type { Prisma, Session } from "../generated/client";

export type Identity = z.output<typeof identitySchema>;

export function idOf({ externalId }: Identity): string | null {
  return externalId && !isUnfilledPlaceholder(externalId) ? externalId : null;
}

export interface EarlierSession extends Pick<Session, "id" | "participant" | "stage" | "versionId" | "language"> {
  status: SessionStatus;
  /** It was found by the caller's single-use link. */
  invited: boolean;
}

/** A person's sessions in every stage, newest first. A forwarded link does not find a session that has another id. */
export async function findEarlier(
  transaction: Transaction,
  studyId: string,
  identity: Identity,
): Promise<EarlierSession[]> {
  const { joinKey, invitation } = identity;
  const externalId = idOf(identity);
  const ways: Prisma.SessionWhereInput[] = externalId
    ? [{ externalId }]
    : [...(joinKey ? [{ joinKey }] : []), ...(invitation ? [{ externalId, invitation: { code: invitation } }] : [])];
  const found: EarlierSession[] = [];
  // One query for each way, since each has an index of its own.
  for (const way of ways) {
    const sessions = await transaction.session.findMany({
      where: { studyId, ...way },
      select: {
        id: true,
        participant: true,
        stage: true,
        versionId: true,
        language: true,
        completedAt: true,
        withdrawnAt: true,
        screenedOut: true,
      },
    });
    for (const session of sessions)
      found.push({ ...session, status: sessionStatus(session), invited: "invitation" in way });
  }
  return found.sort((first, second) => second.id - first.id);
}

/** An unfinished session resumes in any stage, and one that has ended in its own. */
export function sessionToResume(earlier: readonly EarlierSession[], stage: Stage): EarlierSession | undefined {
  const inStage = earlier.filter((session) => session.stage === stage);
  return (
    [...inStage, ...earlier].find(({ status }) => status === "unfinished") ??
    inStage[0] ??
    // A used link admits again only to the live stage, so in any other it still leads to its session.
    earlier.find(({ invited }) => invited && stage !== "live")
  );
}
