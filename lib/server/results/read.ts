import type { z } from "zod";
import type { selectionSchema } from "@/lib/api/results";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { sessionsOn } from "@/lib/results/session-page";
import type { StoredSession, StoredVersion } from "@/lib/results/stored";
import { notFound } from "../http/errors";
import { readVersionProtocol } from "../protocols/stored";
import { database, runtime } from "../runtime";
import { readAnalysisPlan } from "../studies/analysis-plan";
import { remembered } from "./cache";
import { readPage } from "./pages";
import { clipsOfVersion } from "./version-clips";

export type Selection = z.output<typeof selectionSchema>;

/**
 * Oldest first. Names are the same in every selection within a stage. The versions that ran in it are named first,
 * so that a pilot or a rehearsal on an earlier design does not take the plain names from the live study.
 */
export async function readVersions(
  studyId: string,
  stage: Selection["stage"],
  only?: number,
  plan?: AnalysisPlan,
): Promise<StoredVersion[]> {
  const analysis = plan ?? (await readAnalysisPlan(studyId)).analysis;
  const rows = await database().version.findMany({
    where: { studyId },
    select: { id: true, number: true, hash: true, places: { where: { stage, number: 0 } } },
    orderBy: { number: "asc" },
  });
  const versions: Omit<StoredVersion, "names">[] = [];
  for (const { id, number, hash } of rows) {
    const clips = await clipsOfVersion(id, await database().versionClip.count({ where: { versionId: id } }));
    versions.push({ number, hash, protocol: await readVersionProtocol(id), clips });
  }
  const ran = versions.filter((_, index) => rows[index]?.places.length);
  const inOrder = [...ran, ...versions.filter((version) => !ran.includes(version)).reverse()];
  const key = [inOrder.map(({ number, hash }) => [number, hash]), analysis];
  const names = await remembered("names", { key }, () =>
    runtime().compute("nameVersions", {
      versions: inOrder.map(({ number, protocol }) => ({ number, protocol })),
      analysis,
    }),
  );
  const chosen = versions.filter(({ number }) => only === undefined || number === only);
  if (only !== undefined && chosen.length === 0) throw notFound("version");
  return chosen.map((version) => ({ ...version, analysis, names: names.get(version.number) ?? [] }));
}

export async function sessionIdOf(studyId: string, participant: string): Promise<number> {
  const session = await database().session.findUnique({
    where: { studyId_participant: { studyId, participant } },
    select: { id: true },
  });
  if (!session) throw notFound("session");
  return session.id;
}

export async function readSession(studyId: string, participant: string): Promise<StoredSession & { id: number }> {
  const id = await sessionIdOf(studyId, participant);
  const [session] = sessionsOn(await readPage([id]));
  if (!session) throw notFound("session");
  if (!session.withdrawnAt) return { ...session, id };
  // The levels of a track would tell the answers that chose them.
  return { ...session, id, plan: session.plan.map((trial) => (trial.track ? { ...trial, pending: true } : trial)) };
}
