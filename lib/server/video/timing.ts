import { itemAt } from "@/lib/arrays";

/** A video's times in whole ticks from its first frame, so that timing a stored video again changes nothing. */
export interface Timing {
  /** Negative for a frame that an edit has cut off, but that later ones refer to. */
  timeOf(timestamp: number): number;
  frameSeconds: number;
  frames: number;
  seconds: number;
  frameRate: number;
  /** The longest that one frame stays. */
  longestHoldSeconds: number;
  isEven: boolean;
}

const ROUNDING_SECONDS = 1e-6;
/** WebM keeps times in whole milliseconds. */
const COARSEST_TICK_SECONDS = 0.001;
const EVEN_WITHIN = 1.5;

/** Frames before `from` are not shown. Null if under two are. */
export function timingOf(timestamps: readonly number[], from: number, ticksPerSecond: number): Timing | null {
  const shown = timestamps.filter((time) => time > from - ROUNDING_SECONDS).sort((first, second) => first - second);
  const [origin = 0] = shown;
  const timeOf = (timestamp: number): number => Math.round((timestamp - origin) * ticksPerSecond) / ticksPerSecond;
  const times = shown.map(timeOf);
  const [span, steps] = [times.at(-1) ?? 0, times.length - 1];
  if (span === 0) return null;
  const frameSeconds = Math.round((span / steps) * ticksPerSecond) / ticksPerSecond;
  const wholeRate = Math.round(steps / span);
  const isWhole = Math.abs(steps / wholeRate - span) <= COARSEST_TICK_SECONDS;
  const longest = times.slice(1).reduce((most, time, at) => Math.max(most, time - itemAt(times, at)), 0);
  return {
    timeOf,
    frameSeconds,
    frames: times.length,
    seconds: Number((span + frameSeconds).toFixed(3)),
    frameRate: isWhole ? wholeRate : Number((steps / span).toFixed(2)),
    longestHoldSeconds: longest,
    isEven: longest <= EVEN_WITHIN * frameSeconds,
  };
}
