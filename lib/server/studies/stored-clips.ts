import type { ClipListing } from "@/lib/results/clip-listing";
import { conflict, notFound } from "../http/errors";
import { factsOf, readVersionProtocol } from "../protocols/stored";
import { clipsOfVersion } from "../results/version-clips";
import { database, runtime } from "../runtime";
import { clipResponse } from "../sessions/clips";
import type { Study } from "./study";

export async function listVersionClips({ id: studyId, openVersion }: Study, wanted?: number): Promise<ClipListing> {
  const number = wanted ?? openVersion;
  if (number === null) throw conflict("no-clips", "A study's clips are made when it opens. Open it as a pilot first.");
  const version = await database().version.findUnique({
    where: { studyId_number: { studyId, number } },
    select: { id: true },
  });
  if (!version) throw notFound("version");
  const protocol = await readVersionProtocol(version.id);
  const count = await database().versionClip.count({ where: { versionId: version.id } });
  if (count < factsOf(protocol).clipCount)
    throw conflict("no-clips", `Version ${number} lacks some of its clips, because its opening has not finished.`);
  const clips = await clipsOfVersion(version.id, count);
  return { version: number, clips: await runtime().compute("listStoredClips", { protocol, clips }) };
}

/** A clip of any of the study's versions. */
export async function studyClip({ id: studyId }: Study, clipHash: string): Promise<Response> {
  const use = await database().versionClip.findFirst({
    where: { clipHash, version: { studyId } },
    select: { versionId: true, slot: true },
  });
  if (!use) throw notFound("clip");
  return clipResponse(use.versionId, use.slot);
}
