import { counted } from "@/lib/analysis/wording";
import { clipSeconds } from "@/lib/clip/pose-at";
import { chooseFormat, encodeFrames, type VideoFormat } from "./encode";
import type { Export, SavedFile } from "./export-form";
import { countFrames, layOut, type VideoSettings } from "./frames";
import { createPainter, type Picture } from "./painter";

/** Lets the page draw and hear a click. Timers and animation frames would all but stop in a hidden tab. */
function letPageRun(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

interface Recording {
  settings: VideoSettings;
  format: VideoFormat;
  signal: AbortSignal;
  /** Before each frame is painted. */
  onFrame(frame: number, count: number): void;
}

export async function record(
  pictures: Picture[],
  { settings: { width, frameRate }, format, signal, onFrame }: Recording,
): Promise<{ video: Blob; frames: number }> {
  const count = countFrames(Math.max(...pictures.map(({ clip }) => clipSeconds(clip))), frameRate);
  const painter = createPainter(pictures, layOut(pictures.length, width));
  const paint = async (frame: number): Promise<void> => {
    onFrame(frame, count);
    await letPageRun();
    signal.throwIfAborted();
    painter.paint(frame / frameRate);
  };
  try {
    return { video: await encodeFrames(format, { canvas: painter.canvas, count, frameRate, paint }), frames: count };
  } finally {
    painter.dispose();
  }
}

export async function videoFile(pictures: Picture[], { settings, signal, report }: Export): Promise<SavedFile> {
  const format = await chooseFormat(pictures.length, settings);
  const onFrame = (done: number, total: number): void => report({ done, total, text: `Frame ${done + 1} of ${total}` });
  const { video, frames } = await record(pictures, { settings, format, signal, onFrame });
  const { width, height } = layOut(pictures.length, settings.width);
  const stem = pictures.length > 1 ? "comparison" : "clip";
  const name = `${stem}-${width}x${height}-${settings.frameRate}fps.${format.extension}`;
  return { name, content: video, holds: counted(frames, "frame") };
}
