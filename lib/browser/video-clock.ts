import { type Gap, keepIfLong, MOST_GAPS_KEPT, type PlaybackRecord, rounded, toGap } from "./playback";

export type PresentedFrame = Pick<VideoFrameCallbackMetadata, "mediaTime" | "presentedFrames" | "expectedDisplayTime">;

/** A frame whose turn falls between two refreshes waits for the next, which is no stall. */
const WAIT_FOR_SCREEN_MS = 34;

/**
 * The record of one viewing of a video. A browser may present several frames between two reports, so frames are counted
 * by its own counter, and told apart by their times.
 */
export class VideoClock {
  private readonly frameMs: number;
  private readonly origin: number;
  private presented: number | null;
  /** In the video's time. */
  private lastFrameMs = 0;
  private lastDisplayMs: number | null = null;
  private hiddenSince: { videoMs: number; nowMs: number } | null = null;
  private hiddenSinceLastFrame = false;
  private ended = false;
  private frames = 1;
  private framesWhileHidden = 0;
  private longestGapMs = 0;
  private hiddenMs = 0;
  private lateMs = 0;
  private readonly gaps: Gap[] = [];
  private readonly hiddenSpans: Gap[] = [];

  /** `first` is the frame that is on show already, if the browser has reported it. */
  constructor(
    private readonly video: { seconds: number; frames: number },
    first: PresentedFrame | null,
  ) {
    this.frameMs = (1000 * video.seconds) / video.frames;
    this.origin = first?.mediaTime ?? 0;
    this.presented = first?.presentedFrames ?? null;
  }

  get playedSeconds(): number {
    return this.ended ? this.video.seconds : this.lastFrameMs / 1000;
  }

  /** By the clock on the wall, over which it is longer than `playedSeconds` if the video has stalled. */
  get framesPerSecond(): number {
    const steps = this.ended ? this.frames : this.frames - 1;
    return steps / (this.playedSeconds + Math.max(0, this.lateMs) / 1000) || 0;
  }

  frame({ mediaTime, presentedFrames, expectedDisplayTime }: PresentedFrame): void {
    const shown = presentedFrames - (this.presented ?? presentedFrames - 1);
    this.presented = presentedFrames;
    const advanceMs = 1000 * (mediaTime - this.origin) - this.lastFrameMs;
    if (advanceMs <= 0) return;
    // The wait for the second frame is the player's starting up.
    this.advance(advanceMs, shown, expectedDisplayTime - (this.lastDisplayMs ?? expectedDisplayTime - advanceMs));
    this.frames += shown;
    this.lastDisplayMs = expectedDisplayTime;
  }

  end(): void {
    const leftMs = 1000 * this.video.seconds - this.lastFrameMs;
    this.advance(leftMs, 1, leftMs);
    this.ended = true;
  }

  setHidden(hidden: boolean, nowMs: number): void {
    if (hidden) {
      this.hiddenSince ??= { videoMs: this.lastFrameMs, nowMs };
      this.hiddenSinceLastFrame = true;
    } else if (this.hiddenSince) {
      const ms = nowMs - this.hiddenSince.nowMs;
      this.hiddenMs += ms;
      if (this.hiddenSpans.length < MOST_GAPS_KEPT) this.hiddenSpans.push(toGap(this.hiddenSince.videoMs, ms));
      this.hiddenSince = null;
    }
  }

  record(nowMs: number): PlaybackRecord {
    const due = this.ended ? this.video.frames : Math.round(this.lastFrameMs / this.frameMs) + 1;
    const frames = Math.min(this.frames, this.video.frames);
    return {
      frames,
      droppedFrames: Math.max(0, due - frames - this.framesWhileHidden),
      longestGapMs: rounded(this.longestGapMs, 1),
      hiddenMs: rounded(this.hiddenMs + nowMs - (this.hiddenSince?.nowMs ?? nowMs), 1),
      playedSeconds: rounded(this.playedSeconds, 3),
      gaps: [...this.gaps],
      hiddenSpans: [...this.hiddenSpans],
    };
  }

  private advance(advanceMs: number, shown: number, elapsedMs: number): void {
    const missed = Math.max(0, Math.round(advanceMs / this.frameMs) - shown);
    if (this.hiddenSinceLastFrame) this.framesWhileHidden += missed;
    else {
      const gapMs = elapsedMs - (shown - 1) * this.frameMs;
      this.longestGapMs = Math.max(this.longestGapMs, gapMs);
      this.lateMs += elapsedMs - advanceMs;
      if (gapMs > this.frameMs + (missed > 0 ? 0 : WAIT_FOR_SCREEN_MS))
        keepIfLong(this.gaps, toGap(this.lastFrameMs, gapMs));
    }
    this.hiddenSinceLastFrame = this.hiddenSince !== null;
    this.lastFrameMs += advanceMs;
  }
}
