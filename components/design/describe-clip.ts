import { describeRecipe } from "@/components/recipe/describe-recipe";
import { describeFormat } from "@/lib/clip/video";
import { type ClipSource, isRecipe } from "@/lib/protocol/video-clip";

/** On one line. */
export function describeClip(clip: ClipSource, only?: "scheme"): string {
  if (isRecipe(clip)) return describeRecipe(clip, only);
  const { video, log } = clip;
  if (!video.seconds) return "a video";
  return [`video of ${video.seconds.toFixed(1)} s`, describeFormat(video), log && "with a log"]
    .filter(Boolean)
    .join(" · ");
}
