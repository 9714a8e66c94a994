import type { Refuse } from "@/lib/protocol/check-groups";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { type ClipSource, isVideo } from "@/lib/protocol/video-clip";
import { hasVideo, hiddenBenchmarkVideo } from "@/lib/protocol/videos";
import { methodOf } from ".";

// A recipe's benchmark is made from the recipe. A video's has to be another video.

const isUndisturbed = ({ role }: Condition): boolean => role === "hidden-benchmark" || role === "attention-high";

/** Where the method needs one and none is given, an undisturbed video is its own, and any other takes the hidden benchmark's. */
export function withVideoBenchmarks(protocol: Protocol): Protocol {
  const { addsBenchmark, showsAlone } = methodOf(protocol).trials;
  if (!addsBenchmark || !hasVideo(protocol)) return protocol;
  const filled = (clips: ClipSource[], isOwn: boolean): ClipSource[] =>
    clips.map((clip, index) => {
      if (!isVideo(clip) || clip.benchmark) return clip;
      const benchmark = isOwn ? clip.video : hiddenBenchmarkVideo(protocol, index);
      return benchmark ? { ...clip, benchmark } : clip;
    });
  return {
    ...protocol,
    conditions: protocol.conditions.map((condition) =>
      showsAlone(condition) ? { ...condition, clips: filled(condition.clips, isUndisturbed(condition)) } : condition,
    ),
    practice: filled(protocol.practice, false),
  };
}

export function checkVideoBenchmarks(protocol: Protocol, refuse: Refuse): void {
  const { name, trials } = methodOf(protocol);
  if (!trials.addsBenchmark) return;
  const check = (clips: readonly ClipSource[], ...path: PropertyKey[]): void => {
    const lacking = clips.findIndex((clip) => isVideo(clip) && !clip.benchmark);
    const cause = `the ${name} method shows this video with a benchmark: give it one, or add a hidden benchmark that is a video`;
    if (lacking >= 0) refuse([...path, lacking], cause);
  };
  const { conditions, practice } = withVideoBenchmarks(protocol);
  for (const [index, condition] of conditions.entries())
    if (trials.showsAlone(condition)) check(condition.clips, "conditions", index, "clips");
  check(practice, "practice");
}
