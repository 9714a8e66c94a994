import { itemAt } from "@/lib/arrays";
import type { Clip } from "@/lib/clip/clip";
import { decodeClip } from "@/lib/clip/decode";
import type { BlindTrial } from "@/lib/protocol/blind";
import { isWaiting, type OutboxState } from "./outbox";
import { untilAnswered } from "./retry";
import { type BrowserSession, PATHS } from "./session";

/** Decodes a trial's clips. They are held as bytes until then, which keeps a long session's memory flat. */
export type ClipsOf = (index: number) => Clip[];

export interface LoadProgress {
  done: number;
  total: number;
  delayed: boolean;
}

const AT_ONCE = 4;

/** The server cannot choose a trial before it has the last one's answer. */
function untilAnswerIsIn({ state, outbox }: BrowserSession, index: number, onDelay: () => void): Promise<void> {
  const isLast = ({ letter }: OutboxState) =>
    letter.participant === state.participant && letter.path === PATHS.trial(index - 1);
  return outbox.until((all) => {
    const waiting = all.filter(isLast).filter(isWaiting);
    if (waiting.some(({ status }) => status === "delayed")) onDelay();
    return waiting.length === 0;
  });
}

/** Where clips come in turn, it loads those of the first of these trials only. */
export async function loadClips(
  session: BrowserSession,
  trials: readonly BlindTrial[],
  onProgress: (progress: LoadProgress) => void,
): Promise<ClipsOf> {
  const { inTurn } = session.state.protocol;
  const wanted = inTurn ? trials.slice(0, 1) : trials;
  const queue = wanted.flatMap(({ index, parts = 1 }) => Array.from({ length: parts }, (_, part) => ({ index, part })));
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
  if (inTurn) await untilAnswerIsIn(session, itemAt(trials, 0).index, () => report(true));
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return (index) => (loaded[index] ?? []).map((bytes) => decodeClip(bytes));
}
