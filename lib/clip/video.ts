import { commandLine } from "@/lib/shell-words";

/** What the usual browsers all play, each with the container that it is kept in. `playType` is for `canPlayType`. */
export const VIDEO_CODECS = {
  "H.264": { mediaType: "video/mp4", playType: 'video/mp4; codecs="avc1.640028"' },
  VP8: { mediaType: "video/webm", playType: 'video/webm; codecs="vp8"' },
  VP9: { mediaType: "video/webm", playType: 'video/webm; codecs="vp9"' },
};

export type VideoCodec = keyof typeof VIDEO_CODECS;

/** Of a video as it is stored. */
export interface VideoFacts {
  codec: VideoCodec;
  width: number;
  height: number;
  /** The mean, in frames a second. */
  frameRate: number;
  frames: number;
  seconds: number;
  bytes: number;
}

/** Comes with a video, since a browser does not know how many frames it should have shown. */
export const FRAMES_HEADER = "ghostlap-frames";

export function describeFormat({ codec, width, height, frameRate }: Partial<VideoFacts>): string {
  return codec ? `${codec}, ${width} × ${height}, ${frameRate} frames a second` : "";
}

/** Writes a copy that every browser plays. `options` mend whatever else is wrong with it. */
export function convertCommand(name: string, options: readonly string[] = []): string {
  const path = name.replace(/^-/, "./-");
  const encoding = ["-an", "-c:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "18"];
  return commandLine(["ffmpeg", "-i", path, ...encoding, ...options, `${path.replace(/\.\w+$/, "")}-converted.mp4`]);
}
