import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Run } from "@/lib/replication/run";
import { notFound } from "../http/errors";
import { holding, type JsonResponse } from "../http/json-response";
import { readSession } from "../results/read";
import { database } from "../runtime";
import { clipBytes, slotAt } from "./clips";

async function locate(
  studyId: string,
  participant: string,
  indexText: string,
  part: number,
): Promise<{ versionId: string; slot: string }> {
  const { plan, version } = await readSession(studyId, participant);
  const found = await database().version.findUnique({
    where: { studyId_number: { studyId, number: version } },
    select: { id: true },
  });
  if (!found) throw notFound("version");
  return { versionId: found.id, slot: slotAt(plan, indexText, part) };
}

/** The very bytes that the participant was sent. */
export async function replayClip(
  studyId: string,
  participant: string,
  indexText: string,
  part: number,
): Promise<Uint8Array> {
  const { versionId, slot } = await locate(studyId, participant, indexText, part);
  return clipBytes(versionId, slot);
}

/** The true poses, errors and packets behind that clip. */
export async function replayRun(
  studyId: string,
  participant: string,
  indexText: string,
  part: number,
): Promise<JsonResponse<Run>> {
  const where = { versionId_slot: await locate(studyId, participant, indexText, part) };
  const { run } = await database().versionClip.findUniqueOrThrow({ where, select: { run: true } });
  return holding<Run>(new Response(await promisify(gunzip)(run), { headers: { "content-type": "application/json" } }));
}
