import { groupAt } from "@/lib/protocol/groups";
import type { Transaction } from "../database/json";
import type { Prisma } from "../generated/client";
import type { Study } from "../studies/study";
import { frozenVersion, frozenVersionNumbered } from "../studies/versions";

/**
 * Whether these sessions are as many as the study's target, and each group of the open version has its share. Someone
 * who comes back after their place was given away can overfill one group, which must not leave another short.
 */
export async function meetTarget(
  transaction: Transaction,
  study: Study,
  where: Prisma.SessionWhereInput,
): Promise<boolean> {
  const { targetSessions } = study.recruitment;
  if (targetSessions === null || (await transaction.session.count({ where })) < targetSessions) return false;
  if (study.openVersion === null) return true;
  const { groups } = (await frozenVersionNumbered(study.id, study.openVersion, transaction)).protocol;
  if (!groups) return true;
  const counts = new Map<string | undefined, number>(groups.map(({ name }) => [name, 0]));
  let wanted = targetSessions;
  for (const { versionId, place } of await transaction.session.findMany({
    where,
    select: { versionId: true, place: true },
  })) {
    const name = groupAt((await frozenVersion(versionId, transaction)).protocol, place)?.name;
    const count = counts.get(name);
    if (count === undefined) wanted--;
    else counts.set(name, count + 1);
  }
  return Math.min(...counts.values()) >= Math.floor(wanted / groups.length);
}
