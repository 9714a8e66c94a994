import { availableParallelism } from "node:os";
import type { Capacity } from "./fair-queue";

interface LaneSettings extends Capacity {
  /** Each task gets a new thread, since only a thread's end gives all its memory back at once. */
  isThreadDiscarded?: boolean;
  /** The room for a thread's newest objects, which it keeps for life. Node's own 48 MB suits work that makes many. */
  youngMegabytes?: number;
}

/** Each lane has threads of its own, so that no kind of long work can take another kind's, or those of short work. */
export const LANES = {
  short: { atOnce: 3, atOncePerOwner: 2, youngMegabytes: 12 },
  baking: { atOnce: Math.min(4, Math.max(1, availableParallelism() - 1)), atOncePerOwner: 1 },
  analysis: { atOnce: 2, atOncePerOwner: 1 },
  plugin: { atOnce: 2, atOncePerOwner: 1 },
  figures: { atOnce: 1, atOncePerOwner: 1, youngMegabytes: 12 },
  largeStudy: { atOnce: 2, atOncePerOwner: 1, isThreadDiscarded: true, youngMegabytes: 12 },
  file: { atOnce: 1, atOncePerOwner: 1, isThreadDiscarded: true },
  video: { atOnce: 1, atOncePerOwner: 1, youngMegabytes: 3 },
} satisfies Record<string, LaneSettings>;

export type Lane = keyof typeof LANES;

export function settingsOf(lane: Lane): LaneSettings {
  return LANES[lane];
}

/** Work on less data than this is over in about a second. */
export const SHORT_WORK_BYTES = 4 * 2 ** 20;
