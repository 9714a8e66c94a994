import { itemAt } from "@/lib/arrays";
import type { Clip } from "@/lib/clip/clip";
import { decodeClip } from "@/lib/clip/decode";
import type { BlindTrial } from "@/lib/protocol/blind";
import { downloadClip, type HeldClip, type LoadedVideo } from "./download-clip";
import { isWaiting, type OutboxState } from "./outbox";
import { untilAnswered } from "./retry";
import { type BrowserSession, PATHS } from "./session";

export type PlayedClip = Clip | LoadedVideo;

/** Decodes a trial's clips. They are held as bytes until then, which keeps a long session's memory flat. */
export type ClipsOf = (index: number) => PlayedClip[];

export interface LoadProgress {
  done: number;
  total: number;
  delayed: boolean;
}

interface Part {
  index: number;
  part: number;
}

interface Download {
  index: number;
  clip: Promise<HeldClip>;
  onDelay: () => void;
  /** Takes it out of the clips that it was loaded among. */
  release?: () => void;
}

const AT_ONCE = 4;

/** Only for sessions with video, which is loaded a few trials ahead. */
const downloads = new WeakMap<BrowserSession, Map<string, Download>>();

function fetchOnce(session: BrowserSession, { index, part }: Part, onDelay?: () => void): Download {
  const known = downloads.get(session) ?? new Map<string, Download>();
  if (session.state.protocol.video) downloads.set(session, known);
  const key = `${index} ${part}`;
  let download = known.get(key);
  if (!download) {
    const clip = untilAnswered(
      (patience) => downloadClip((signal) => session.fetchClip(index, part, signal), patience),
      () => download?.onDelay(),
    );
    clip.catch(() => known.delete(key));
    download = { index, clip, onDelay: () => {} };
    known.set(key, download);
  }
  download.onDelay = onDelay ?? download.onDelay;
  return download;
}

const partsOf = ({ index, parts = 1 }: BlindTrial): Part[] =>
  Array.from({ length: parts }, (_, part) => ({ index, part }));

/** The first of these trials, and as many more as may be loaded before their turn. */
function trialsAhead({ state }: BrowserSession, trials: readonly BlindTrial[]): BlindTrial[] {
  const { inTurn, video } = state.protocol;
  return trials.slice(0, inTurn ? 1 : video?.trialsAhead);
}

/** The device check tries a video and a simulated clip, and the first few trials may show only one kind. */
function trialsToTry({ state }: BrowserSession, trials: readonly BlindTrial[]): BlindTrial[] {
  if (state.protocol.inTurn) return [];
  const kinds = [trials.find(({ videos }) => videos), trials.find(({ videos = 0, parts = 1 }) => videos < parts)];
  return kinds.filter((trial) => trial !== undefined);
}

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

/** Where clips come in turn, or are videos, it loads those of the first of these trials only, or of the first few. */
export async function loadClips(
  session: BrowserSession,
  trials: readonly BlindTrial[],
  onProgress: (progress: LoadProgress) => void,
): Promise<ClipsOf> {
  const queue = [...new Set([...trialsAhead(session, trials), ...trialsToTry(session, trials)])].flatMap(partsOf);
  const loaded: HeldClip[][] = [];
  const total = queue.length;
  let done = 0;
  const report = (delayed: boolean): void => onProgress({ done, total, delayed });

  async function work(): Promise<void> {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { index, part } = next;
      const download = fetchOnce(session, next, () => report(true));
      const clip = await download.clip;
      const parts = loaded[index] ?? [];
      parts[part] = clip;
      loaded[index] = parts;
      // The first trial stays, since the screens begin from it whenever they are shown anew.
      if (index !== itemAt(trials, 0).index) download.release = () => delete loaded[index];
      done = Math.min(total, done + 1);
      report(false);
    }
  }

  report(false);
  if (session.state.protocol.inTurn) await untilAnswerIsIn(session, itemAt(trials, 0).index, () => report(true));
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return (index) => (loaded[index] ?? []).map((clip) => (clip instanceof Uint8Array ? decodeClip(clip) : clip));
}

/** Lets go of the trials before these, and fetches the next few, one clip at a time. A failure is met again in its turn. */
export async function loadAhead(session: BrowserSession, trials: readonly BlindTrial[]): Promise<void> {
  const known = downloads.get(session) ?? new Map<string, Download>();
  for (const [key, { index, release }] of known) {
    if (index >= itemAt(trials, 0).index) continue;
    release?.();
    known.delete(key);
  }
  if (session.state.protocol.inTurn) return;
  for (const part of trialsAhead(session, trials).flatMap(partsOf)) await fetchOnce(session, part).clip.catch(() => {});
}
