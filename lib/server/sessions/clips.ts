import type { PlannedTrial } from "@/lib/protocol/trial";
import { notFound } from "../http/errors";
import { database } from "../runtime";
import { trialAt } from "./session";

export function slotAt(plan: readonly PlannedTrial[], indexText: string, part: number): string {
  const { trial } = trialAt(plan, indexText);
  if (trial.pending && trial.track) throw notFound("clip");
  const shown = trial.shown[part];
  if (!shown) throw notFound("part of this trial");
  return shown.slot;
}

export async function clipBytes(versionId: string, slot: string): Promise<Uint8Array> {
  const [clip] = await database().$queryRaw<{ bytes: Uint8Array }[]>`
    SELECT c.bytes FROM "VersionClip" v JOIN "Clip" c ON c.hash = v."clipHash" WHERE v."versionId" = ${versionId} AND v.slot = ${slot}`;
  if (!clip) throw notFound("clip");
  return clip.bytes;
}
