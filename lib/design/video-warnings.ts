import { listSome } from "@/lib/analysis/wording";
import { describeFormat } from "@/lib/clip/video";
import { listClips } from "@/lib/methods/plan";
import { withVideoBenchmarks } from "@/lib/methods/video-benchmarks";
import type { Protocol } from "@/lib/protocol/schema";
import { benchmarkSlot, conditionSlot } from "@/lib/protocol/slots";
import { isRecipe, isVideo } from "@/lib/protocol/video-clip";
import { hasVideo } from "@/lib/protocol/videos";

const USUAL_SCREEN_HZ = 60;
/** Recorders differ by this much from one file to the next. */
const ALIKE_SECONDS = 0.5;

/** By the path that each is about. */
export function aboutVideos(given: Protocol): [path: string, message: string | false][] {
  if (!hasVideo(given)) return [];
  const protocol = withVideoBenchmarks(given);
  const shown = listClips(protocol);
  const videos = shown.flatMap(({ recipe }) => (isVideo(recipe) ? [recipe.video] : []));
  const rounded = videos.map((video) => ({ ...video, frameRate: Math.round(video.frameRate ?? 0) }));
  const formats = [...new Set(rounded.map(describeFormat))].filter(Boolean);
  const paired = new Set(shown.map(({ slot }) => slot));
  const unlike = protocol.conditions.filter(({ clips }, index) =>
    clips.some(
      (clip, at) =>
        isVideo(clip) &&
        paired.has(benchmarkSlot(conditionSlot(index, at))) &&
        Math.abs((clip.video.seconds ?? 0) - (clip.benchmark?.seconds ?? 0)) > ALIKE_SECONDS,
    ),
  );
  return [
    [
      "conditions",
      shown.some(({ recipe }) => isRecipe(recipe)) &&
        "Some clips are videos and some are simulated, so ratings will follow the picture as well as the movement.",
    ],
    [
      "conditions",
      formats.length > 1 &&
        `The videos differ in format (${formats.slice(0, 3).join("; ")}), which participants may see and rate.`,
    ],
    [
      "conditions",
      rounded.some(({ frameRate }) => frameRate > USUAL_SCREEN_HZ) &&
        `Some videos have over ${USUAL_SCREEN_HZ} frames a second, which most screens cannot show. The rest will count as dropped.`,
    ],
    [
      "conditions",
      unlike.length > 0 &&
        `In ${listSome(unlike.map(({ name }) => `“${name}”`))}, a video and its benchmark differ in length, which tells them apart.`,
    ],
  ];
}
