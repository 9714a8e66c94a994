import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { DriveDetail } from "@/lib/api/sessions";
import { itemAt } from "@/lib/arrays";
import { decodeClip } from "@/lib/clip/decode";
import type { Run } from "@/lib/replication/run";
import { fromJson } from "../database/json";
import { notFound } from "../http/errors";
import { holding, type JsonResponse } from "../http/json-response";
import { readSession } from "../results/read";
import { database } from "../runtime";
import { clipResponse, slotAt } from "./clips";
import { trialAt } from "./session";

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
): Promise<Response> {
  const { versionId, slot } = await locate(studyId, participant, indexText, part);
  return clipResponse(versionId, slot);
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
  if (run.length === 0) throw notFound("log of this video");
  return holding<Run>(new Response(await promisify(gunzip)(run), { headers: { "content-type": "application/json" } }));
}

/** Nothing is shown of someone who has withdrawn. */
export async function readDrive(studyId: string, participant: string, indexText: string): Promise<DriveDetail> {
  const { id: sessionId, plan, withdrawnAt } = await readSession(studyId, participant);
  const where = { sessionId_index: { sessionId, index: trialAt(plan, indexText).index } };
  const driven = withdrawnAt ? null : await database().drivenTrial.findUnique({ where });
  if (!driven) throw notFound("drive");
  const car = driven.path && itemAt(decodeClip(driven.path).cars, 0);
  return {
    inputs: fromJson(driven.inputs),
    driving: fromJson(driven.record),
    path: car && { poses: car.poses, jumps: car.jumps },
  };
}
