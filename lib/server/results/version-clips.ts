import { LRUCache } from "lru-cache";
import type { StoredVersion } from "@/lib/results/stored";
import { inSharedMemory, withSharedJson } from "../compute/shared-json";
import { inTurn } from "../database/bulk";
import { processWide } from "../process-wide";
import { database } from "../runtime";

type Clips = StoredVersion["clips"];

const CLIPS_PER_QUERY = 100;

// Clips are only ever added to a version, so their number says whether what is kept is current.
const kept = processWide(
  "version-clips",
  () =>
    new LRUCache<string, { count: number; clips: Promise<Clips> }>({
      maxSize: 100_000,
      sizeCalculation: ({ count }) => count + 1,
      ttl: 30 * 60_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    }),
);

async function readClips(versionId: string): Promise<Clips> {
  const clips: Clips = {};
  const members: Uint8Array[] = [];
  for (let after = ""; ; ) {
    const [page] = await inTurn(
      () => database().$queryRaw<{ last: string | null; json: string }[]>`
        SELECT max(slot) AS last, json_object_agg(slot,
          json_build_object('hash', "clipHash", 'seconds', seconds, 'measures', measures, 'typical', typical))::text AS json
        FROM (SELECT * FROM "VersionClip" WHERE "versionId" = ${versionId} AND slot > ${after}
          ORDER BY slot LIMIT ${CLIPS_PER_QUERY}) page`,
    );
    if (!page?.last) return withSharedJson(clips, inSharedMemory(Buffer.from("{"), ...members, Buffer.from("}")));
    Object.assign(clips, JSON.parse(page.json));
    members.push(Buffer.from((after && ",") + page.json.slice(1, -1)));
    after = page.last;
  }
}

/** `count` is the number of clips that the version was just seen to have. */
export function clipsOfVersion(versionId: string, count: number): Promise<Clips> {
  const known = kept.get(versionId);
  if (known?.count === count) return known.clips;
  const clips = readClips(versionId);
  kept.set(versionId, { count, clips });
  clips.catch(() => kept.delete(versionId));
  return clips;
}
