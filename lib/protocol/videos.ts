import { itemAt } from "@/lib/arrays";
import type { Protocol } from "./schema";
import { type ClipSource, isVideo, type VideoClip, type VideoFile } from "./video-clip";

export function allClips({ conditions, practice, benchmark }: Protocol): ClipSource[] {
  return [...conditions.flatMap(({ clips }) => clips), ...practice, ...(benchmark ? [benchmark.recipe] : [])];
}

export function mapClips(protocol: Protocol, change: (clip: ClipSource) => ClipSource): Protocol {
  const { conditions, practice, benchmark } = protocol;
  return {
    ...protocol,
    conditions: conditions.map((condition) => ({ ...condition, clips: condition.clips.map(change) })),
    practice: practice.map(change),
    benchmark: benchmark && { ...benchmark, recipe: change(benchmark.recipe) },
  };
}

export function hasVideo({ conditions, practice, benchmark }: Protocol): boolean {
  return (
    conditions.some(({ clips }) => clips.some(isVideo)) ||
    practice.some(isVideo) ||
    (benchmark !== null && isVideo(benchmark.recipe))
  );
}

const filesOf = ({ video, benchmark }: VideoClip): VideoFile[] => (benchmark ? [video, benchmark] : [video]);

export function videoAssetsIn(protocol: Protocol): string[] {
  const files = allClips(protocol).filter(isVideo).flatMap(filesOf);
  return [...new Set(files.map(({ asset }) => asset))];
}

/** Puts each of these in the place of the file that has its key as `asset`. */
export function withVideoFiles(protocol: Protocol, files: ReadonlyMap<string, VideoFile>): Protocol {
  const renewed = (file: VideoFile): VideoFile => files.get(file.asset) ?? file;
  return mapClips(protocol, (clip) =>
    isVideo(clip)
      ? { ...clip, video: renewed(clip.video), ...(clip.benchmark && { benchmark: renewed(clip.benchmark) }) }
      : clip,
  );
}

/** The hidden benchmark's video of this number, counting round if it has fewer. */
export function hiddenBenchmarkVideo({ conditions }: Protocol, index: number): VideoFile | undefined {
  const videos = conditions.find(({ role }) => role === "hidden-benchmark")?.clips.filter(isVideo) ?? [];
  return videos.length > 0 ? itemAt(videos, index % videos.length).video : undefined;
}
