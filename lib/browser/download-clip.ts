import { decodeClip } from "@/lib/clip/decode";
import { FRAMES_HEADER } from "@/lib/clip/video";

/** A whole video. A browser may keep a blob on its disk. */
export interface LoadedVideo {
  video: Blob;
  frames: number;
}

export type HeldClip = Uint8Array | LoadedVideo;

const LONGEST_SILENCE_MS = 20_000;

/** A video takes as long as the line needs, so it is given up only when nothing more arrives. */
async function readVideo({ body, headers }: Response, giveUp: () => void): Promise<LoadedVideo> {
  let silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
  const watched = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      clearTimeout(silence);
      silence = setTimeout(giveUp, LONGEST_SILENCE_MS);
      controller.enqueue(chunk);
    },
  });
  try {
    const video = await new Response(body?.pipeThrough(watched), { headers }).blob();
    return { video, frames: Number(headers.get(FRAMES_HEADER)) };
  } finally {
    clearTimeout(silence);
  }
}

/** One attempt. A damaged download throws here, while it can still be fetched again. */
export async function downloadClip(
  fetchClip: (signal: AbortSignal) => Promise<Response>,
  patience: AbortSignal,
): Promise<HeldClip> {
  const attempt = new AbortController();
  const giveUp = (): void => attempt.abort();
  patience.addEventListener("abort", giveUp);
  const response = await fetchClip(attempt.signal);
  if (response.headers.has(FRAMES_HEADER)) {
    patience.removeEventListener("abort", giveUp);
    return readVideo(response, giveUp);
  }
  const bytes = new Uint8Array(await response.arrayBuffer());
  decodeClip(bytes);
  return bytes;
}
