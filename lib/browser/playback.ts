import { clamp } from "@/lib/maths/numbers";
import { itemAt } from "../arrays";

/** A stretch of a clip in which the picture did not change. */
export type Gap = {
  /** The clip time at which it began. */
  t: number;
  ms: number;
};

/** How one viewing really played. */
export type PlaybackRecord = {
  frames: number;
  /** Refreshes that showed no new frame while the page was visible, at the clock's interval. */
  droppedFrames: number;
  longestGapMs: number;
  hiddenMs: number;
  /** How far the clip got. */
  playedSeconds: number;
  /** The longest gaps that dropped a frame, in order of time. */
  gaps: Gap[];
  /** The first stretches for which the page was hidden. */
  hiddenSpans: Gap[];
};

export const MOST_GAPS_KEPT = 40;

export const rounded = (value: number, places: number): number => Number(value.toFixed(places));
export const toGap = (fromMs: number, ms: number): Gap => ({ t: rounded(fromMs / 1000, 3), ms: rounded(ms, 1) });

/** Adds a gap to a list that holds only the longest. */
export function keepIfLong(gaps: Gap[], gap: Gap): void {
  if (gaps.push(gap) <= MOST_GAPS_KEPT) return;
  const shortest = Math.min(...gaps.map(({ ms }) => ms));
  gaps.splice(
    gaps.findLastIndex(({ ms }) => ms === shortest),
    1,
  );
}

/** The clock and record of one viewing. It starts at its first frame, and follows elapsed time whatever is drawn. */
export class PlaybackClock {
  private startMs: number | null = null;
  // The other times are clip times.
  private lastFrameMs = 0;
  private hiddenSinceMs: number | null = null;
  private hiddenSinceLastFrame = false;
  private frames = 0;
  private droppedFrames = 0;
  private longestGapMs = 0;
  private hiddenMs = 0;
  private readonly gaps: Gap[] = [];
  private readonly hiddenSpans: Gap[] = [];

  constructor(
    private readonly seconds: number,
    private readonly refreshMs: number,
  ) {}

  /** The clip's last frame has been drawn. */
  get ended(): boolean {
    return this.lastFrameMs >= this.seconds * 1000;
  }

  secondsAt(nowMs: number): number {
    return this.clipMs(nowMs) / 1000;
  }

  /** Counts a frame, and gives the clip time to draw. */
  frame(nowMs: number): number {
    if (this.frames > 0 && this.ended) return this.seconds;
    this.startMs ??= nowMs;
    const frameMs = nowMs - this.startMs;
    if (!this.hiddenSinceLastFrame) this.noteGap(frameMs - this.lastFrameMs);
    this.hiddenSinceLastFrame = this.hiddenSinceMs !== null;
    this.lastFrameMs = frameMs;
    this.frames++;
    return this.secondsAt(nowMs);
  }

  setHidden(hidden: boolean, nowMs: number): void {
    if (hidden) {
      this.hiddenSinceMs ??= this.clipMs(nowMs);
      this.hiddenSinceLastFrame = true;
    } else if (this.hiddenSinceMs !== null) {
      const ms = this.clipMs(nowMs) - this.hiddenSinceMs;
      this.hiddenMs += ms;
      if (ms > 0 && this.hiddenSpans.length < MOST_GAPS_KEPT) this.hiddenSpans.push(toGap(this.hiddenSinceMs, ms));
      this.hiddenSinceMs = null;
    }
  }

  record(nowMs: number): PlaybackRecord {
    const stillHiddenMs = this.clipMs(nowMs) - (this.hiddenSinceMs ?? this.clipMs(nowMs));
    return {
      frames: this.frames,
      droppedFrames: this.droppedFrames,
      longestGapMs: rounded(this.longestGapMs, 1),
      hiddenMs: rounded(this.hiddenMs + stillHiddenMs, 1),
      playedSeconds: rounded(this.secondsAt(nowMs), 3),
      gaps: [...this.gaps],
      hiddenSpans: [...this.hiddenSpans],
    };
  }

  private clipMs(nowMs: number): number {
    return clamp(nowMs - (this.startMs ?? nowMs), 0, this.seconds * 1000);
  }

  private noteGap(ms: number): void {
    this.longestGapMs = Math.max(this.longestGapMs, ms);
    const missed = Math.round(ms / this.refreshMs) - 1;
    if (missed < 1) return;
    this.droppedFrames += missed;
    keepIfLong(this.gaps, toGap(this.lastFrameMs, ms));
  }
}

/**
 * The screen's refresh interval, from the timestamps of idle frames. It averages the intervals near the median: that
 * skips hiccups, and undoes the rounding of timestamps to 1 ms that some browsers apply.
 */
export function refreshInterval(timestampsMs: number[]): number {
  const intervals = timestampsMs.slice(1).map((time, index) => time - itemAt(timestampsMs, index));
  const median = itemAt(
    intervals.toSorted((first, second) => first - second),
    Math.floor(intervals.length / 2),
  );
  const usual = intervals.filter((interval) => Math.abs(interval - median) <= median / 3);
  return usual.reduce((sum, interval) => sum + interval, 0) / usual.length;
}

/** No screen is made this slow. A browser that is has been held back, as in low-power mode. */
const SLOWEST_SCREEN_MS = 1000 / 45;
const USUAL_SCREEN_MS = 1000 / 60;

/** The interval that a clip is held to. At 30 frames a second it is as jerky whether the browser or the drawing is slow. */
export function expectedFrameMs(refreshMs: number): number {
  return refreshMs > SLOWEST_SCREEN_MS ? USUAL_SCREEN_MS : refreshMs;
}

const LEAST_IDLE_FRAMES = 8;
const MOST_IDLE_FRAMES = 30;
/** Short enough for the pause before a clip. */
const IDLE_MS = 400;

/** Call it while nothing is being drawn. It waits for as long as the page is hidden. */
export async function measureRefreshMs(): Promise<number> {
  const timestamps: number[] = [];
  do timestamps.push(await new Promise(requestAnimationFrame));
  while (
    timestamps.length < LEAST_IDLE_FRAMES ||
    (timestamps.length < MOST_IDLE_FRAMES &&
      itemAt(timestamps, timestamps.length - 1) - itemAt(timestamps, 0) < IDLE_MS)
  );
  return refreshInterval(timestamps);
}
