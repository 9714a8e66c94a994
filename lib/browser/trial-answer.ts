import { COMMENT_LIMIT_CHARACTERS, CONTINUOUS_CHANGES_LIMIT, EARLIER_VIEWINGS_LIMIT } from "@/lib/limits";
import type { ContinuousChange, EarlierViewing, Playback, TrialAnswer } from "@/lib/protocol/answer";
import type { Gap, PlaybackRecord } from "./playback";

export type PartRecord = PlaybackRecord & { width: number; height: number; refreshMs: number };
export type Viewing = Omit<EarlierViewing, "reason">;
export type Ratings = Pick<TrialAnswer, "ratings" | "comment" | "instructedAnswer">;

// With this, the largest answer stays within a participant's request limit.
const MOST_EARLIER_CHANGES = 250;

/** Two clips' records are summed. Each gap keeps its own clip's time, and says which `part` that is. */
export function playbackOf(parts: readonly PartRecord[]): Playback {
  const [first, second] = parts;
  if (!first) return { frames: 0, droppedFrames: 0, longestGapMs: 0, hiddenMs: 0 };
  if (!second) return first;
  const listed = (key: "gaps" | "hiddenSpans"): (Gap & { part: number })[] =>
    parts.flatMap((record, part) => record[key].map((gap) => ({ ...gap, part })));
  return {
    frames: first.frames + second.frames,
    droppedFrames: first.droppedFrames + second.droppedFrames,
    longestGapMs: Math.max(first.longestGapMs, second.longestGapMs),
    hiddenMs: first.hiddenMs + second.hiddenMs,
    playedSeconds: first.playedSeconds + second.playedSeconds,
    width: Math.min(first.width, second.width),
    height: Math.min(first.height, second.height),
    refreshMs: Math.max(first.refreshMs, second.refreshMs),
    gaps: listed("gaps"),
    hiddenSpans: listed("hiddenSpans"),
  };
}

/** Past the limit, the last change in each of `most` equal stretches stands for it. */
function thinned(changes: ContinuousChange[], most: number): ContinuousChange[] {
  if (changes.length <= most) return changes;
  const end = changes.at(-1)?.t || 1;
  return [...new Map(changes.map((change) => [Math.floor((change.t / end) * (most - 1)), change])).values()];
}

/** An answer within every limit of the server's, so that it cannot be refused for its size. */
export function trialAnswer(given: Ratings, last: Viewing, earlier: readonly EarlierViewing[]): TrialAnswer {
  return {
    ...given,
    comment: [...(given.comment ?? "")].slice(0, COMMENT_LIMIT_CHARACTERS).join("") || undefined,
    continuous: thinned(last.continuous, CONTINUOUS_CHANGES_LIMIT),
    playback: { ...last.playback, viewings: earlier.length + 1 },
    earlierViewings: earlier
      .slice(0, EARLIER_VIEWINGS_LIMIT)
      .map((viewing) => ({ ...viewing, continuous: thinned(viewing.continuous, MOST_EARLIER_CHANGES) })),
  };
}
