import { describeFormat } from "@/lib/clip/video";
import type { VideoClip } from "@/lib/protocol/video-clip";
import { anyOf } from "./describe-settings";

/** For the methods paragraph. */
export function describeVideoClips(clips: readonly VideoClip[]): string[] {
  if (clips.length === 0) return [];
  const formats = [...new Set(clips.map(({ video }) => describeFormat(video)))].filter(Boolean).join("; ");
  const sources = [
    ...(clips.some(({ log }) => log) ? ["computed from the game's log of the same run"] : []),
    ...(clips.some(({ measures = {} }) => Object.keys(measures).length > 0) ? ["given by the researchers"] : []),
  ];
  return [
    `The videos${formats && ` (${formats})`} were each downloaded whole before they played, without sound or controls, and scaled to fit the window.`,
    ...(sources.length > 0 ? [`Where a video has measures, they were ${anyOf(sources)}.`] : []),
  ];
}
