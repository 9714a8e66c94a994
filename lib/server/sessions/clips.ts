import type { PlannedTrial } from "@/lib/protocol/trial";
import { bytesResponse } from "../http/download";
import { notFound } from "../http/errors";
import { database } from "../runtime";
import { videoResponse } from "../video/stored";
import { trialAt } from "./session";

export function slotAt(plan: readonly PlannedTrial[], indexText: string, part: number): string {
  const { trial } = trialAt(plan, indexText);
  if (trial.pending && trial.track) throw notFound("clip");
  const shown = trial.shown[part];
  if (!shown) throw notFound("part of this trial");
  return shown.slot;
}

async function readClip(versionId: string, slot: string): Promise<{ hash: string; bytes: Uint8Array }> {
  const [clip] = await database().$queryRaw<{ hash: string; bytes: Uint8Array }[]>`
    SELECT c.hash, c.bytes FROM "VersionClip" v JOIN "Clip" c ON c.hash = v."clipHash" WHERE v."versionId" = ${versionId} AND v.slot = ${slot}`;
  if (!clip) throw notFound("clip");
  return clip;
}

export async function clipBytes(versionId: string, slot: string): Promise<Uint8Array> {
  return (await readClip(versionId, slot)).bytes;
}

/** A baked clip, or a video under its media type. */
export async function clipResponse(versionId: string, slot: string): Promise<Response> {
  const { hash, bytes } = await readClip(versionId, slot);
  return bytes.length > 0 ? bytesResponse(bytes) : videoResponse(hash);
}
