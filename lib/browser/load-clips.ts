import type { Clip } from "@/lib/clip/clip";
import { decodeClip } from "@/lib/clip/decode";
import type { BlindTrial } from "@/lib/protocol/blind";
import { untilAnswered } from "./retry";
import type { BrowserSession } from "./session";

/** Decodes a trial's clips. They are held as bytes until then, which keeps a long session's memory flat. */
export type ClipsOf = (index: number) => Clip[];

export interface LoadProgress {
  done: number;
  total: number;
  delayed: boolean;
}

const AT_ONCE = 4;

export async function loadClips(
  session: BrowserSession,
  trials: readonly BlindTrial[],
  onProgress: (progress: LoadProgress) => void,
): Promise<ClipsOf> {
  const queue = trials.flatMap(({ index, parts = 1 }) => Array.from({ length: parts }, (_, part) => ({ index, part })));
  const loaded: Uint8Array[][] = [];
  const total = queue.length;
  let done = 0;
  const report = (delayed: boolean): void => onProgress({ done, total, delayed });

  async function download(index: number, part: number, signal: AbortSignal): Promise<void> {
    const bytes = new Uint8Array(await (await session.fetchClip(index, part, signal)).arrayBuffer());
    // A damaged download throws here, while it can still be fetched again.
    decodeClip(bytes);
    loaded[index] ??= [];
    loaded[index][part] = bytes;
  }

  async function work(): Promise<void> {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { index, part } = next;
      await untilAnswered(
        (signal) => download(index, part, signal),
        () => report(true),
      );
      done++;
      report(false);
    }
  }

  report(false);
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return (index) => (loaded[index] ?? []).map((bytes) => decodeClip(bytes));
}
