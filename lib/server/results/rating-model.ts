import type { Scale } from "@/lib/protocol/scales";
import { checkModelled, type ModelRequest, type RatingModelFile } from "@/lib/results/rating-model";
import { versionOf } from "@/lib/results/records";
import type { BriefResults } from "../compute/results";
import { runtime } from "../runtime";
import { remembered } from "./cache";
import { readRun } from "./results";
import { compactPages, laneFor, type Snapshot } from "./snapshot";

/**
 * Each clip is measured from its stored poses, and not when it was baked. So a study of any age has a model, in the
 * very measures that this release's check takes.
 */
export async function ratingModelOf(
  snapshot: Snapshot,
  { overview: results, byRule }: BriefResults,
  scale: Scale,
  title: string,
): Promise<RatingModelFile> {
  checkModelled(results, scale);
  const { studyId, versions, subject, key: stamp } = snapshot;
  const { filter } = results;
  const { compute } = runtime();
  return remembered("model", { key: [subject, filter, scale.id, title], stamp }, async () => {
    const pages = await compactPages(snapshot, "brief");
    const shown = await compute("listRatedClips", { versions, pages, scale, byRule, filter }, laneFor(snapshot));
    const clips: ModelRequest["clips"] = [];
    for (const clip of shown) {
      const version = versionOf(versions, clip);
      const sizes = await remembered("sizes", { key: [studyId, version.hash, clip.slot] }, async () =>
        compute("sizesInStoredRun", await readRun(studyId, { version }, clip.slot)),
      );
      clips.push({ ...clip, sizes });
    }
    return compute("ratingModelFile", { title, results, versions, scale, clips });
  });
}
