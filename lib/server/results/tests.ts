import type { VersionApart } from "@/lib/results/inference/registered";
import type { StudyTests } from "@/lib/results/inference/types";
import type { PackedPage } from "../compute/packed-page";
import type { BriefResults } from "../compute/results";
import { readVersionProtocol } from "../protocols/stored";
import { database, runtime } from "../runtime";
import { remembered } from "./cache";
import { analysedVersions } from "./results";
import { compactPages, laneFor, type Snapshot } from "./snapshot";

/** A snapshot of one version knows nothing of the others. */
async function readVersionsApart({ studyId, stage, versions }: Snapshot): Promise<VersionApart[]> {
  const rows = await database().version.findMany({
    where: {
      studyId,
      number: { notIn: versions.map(({ number }) => number) },
      sessions: { some: { stage, withdrawnAt: null, trials: { some: {} } } },
    },
    select: { id: true, number: true },
    orderBy: { number: "asc" },
  });
  const apart = [];
  for (const { id, number } of rows)
    apart.push({ number, isPreregistered: (await readVersionProtocol(id)).preregistration !== undefined });
  return apart;
}

/** Of the people in these results. Given `pages`, it is of exactly those, whatever has been stored since. */
export async function testsOf(
  snapshot: Snapshot,
  { overview: { stage, filter, sessions }, byRule }: BriefResults,
  pages?: PackedPage[],
): Promise<StudyTests> {
  const apart = await readVersionsApart(snapshot);
  const work = async () => {
    const input = { stage, filter, sessions, byRule, apart, versions: await analysedVersions(snapshot) };
    return runtime().compute(
      "testStudy",
      { ...input, pages: pages ?? (await compactPages(snapshot, "brief")) },
      laneFor(snapshot),
    );
  };
  // A draft can change without the snapshot's key.
  if (pages || snapshot.versions.length === 0) return work();
  return remembered("tests", { key: [snapshot.subject, filter, apart], stamp: snapshot.key }, work);
}
