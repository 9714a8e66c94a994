import { BufferTarget, CanvasSource, Mp4OutputFormat, Output, Quality, WebMOutputFormat } from "mediabunny";
import { layOut, type VideoSettings } from "./frames";

/** In order of preference. A browser may have no encoder for H.264, or none for a large size. */
const FORMATS = [
  { codec: "avc", extension: "mp4", container: () => new Mp4OutputFormat({ fastStart: "in-memory" }) },
  { codec: "vp9", extension: "webm", container: () => new WebMOutputFormat() },
] as const;

export type VideoFormat = (typeof FORMATS)[number];

interface Frames {
  canvas: HTMLCanvasElement;
  count: number;
  frameRate: number;
  /** Puts a frame on the canvas. */
  paint(frame: number): void | Promise<void>;
}

/** It waits for each frame and for the encoder, however long they take. */
export async function encodeFrames(format: VideoFormat, { canvas, count, frameRate, paint }: Frames): Promise<Blob> {
  const output = new Output({ format: format.container(), target: new BufferTarget() });
  let encoded = 0;
  const source = new CanvasSource(canvas, {
    codec: format.codec,
    quality: new Quality("very-high"),
    // In the other mode an encoder may drop frames.
    latencyMode: "quality",
    onEncodedPacket: () => encoded++,
  });
  output.addVideoTrack(source, { frameRate });
  try {
    await output.start();
    for (let frame = 0; frame < count; frame++) {
      await paint(frame);
      await source.add(frame / frameRate, 1 / frameRate);
    }
    await output.finalize();
  } catch (failure) {
    await output.cancel();
    throw failure;
  }
  const { buffer } = output.target;
  if (!buffer || encoded !== count)
    throw new Error(
      `The browser's encoder gave ${encoded} frames of ${count}, so nothing was saved. Try another browser.`,
    );
  return new Blob([buffer], { type: output.format.mimeType });
}

/** By encoding a frame, since a browser can claim a format and then fail at it. */
export async function chooseFormat(pictures: number, settings: VideoSettings): Promise<VideoFormat> {
  if (!isSecureContext)
    throw new Error("Browsers encode video only on a secure page. Open Ghostlap over https, or at localhost.");
  if (typeof VideoEncoder === "undefined") throw new Error("This browser cannot encode video. Try a newer one.");
  const { width, height } = layOut(pictures, settings.width);
  const { frameRate } = settings;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const paint = (): void => canvas.getContext("2d", { alpha: false })?.fillRect(0, 0, width, height);
  for (const format of FORMATS) {
    if (await encodeFrames(format, { canvas, count: 1, frameRate, paint }).catch(() => null)) return format;
  }
  throw new Error(
    `This browser cannot encode ${width} × ${height} at ${frameRate} frames a second. Try a smaller size or a lower rate.`,
  );
}
