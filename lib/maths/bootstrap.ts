import jStat from "jstat";
import type { Random } from "./random";
import { finiteOrNull, tQuantile } from "./summary";

/** A 95% interval. With `open`, an end that is null lies beyond the tested range; with `none`, both are null. */
export interface Interval {
  low: number | null;
  high: number | null;
  interval: "closed" | "open" | "none";
}

export const DEFAULT_SEED = 1;
export const RESAMPLES = 2000;
export const FEWEST_PARTICIPANTS_FOR_INTERVAL = 6;
export const NO_INTERVAL: Interval = { low: null, high: null, interval: "none" };

/** Of the 53 in a random number; the rest keep the draws even. */
const BITS_USED = 44;

/** Draws one item with each of the first `draws` fractions, and leaves in each what that draw did not use. */
function drawOnceWith(fractions: Float64Array, draws: number, counts: Int32Array): void {
  const size = counts.length;
  for (let draw = 0; draw < draws; draw++) {
    const scaled = (fractions[draw] ?? 0) * size;
    const item = scaled | 0;
    fractions[draw] = scaled - item;
    counts[item] = (counts[item] ?? 0) + 1;
  }
}

const fractions = new Float64Array(1024);

/** Fills `counts` with how often each of its items is drawn, in as many draws with replacement. */
export function drawCounts(counts: Int32Array, random: Random): void {
  counts.fill(0);
  // Making random numbers is a main cost of a large study, so each one supplies several draws.
  const drawsPerNumber = Math.floor(BITS_USED / Math.log2(counts.length + 1));
  for (let left = counts.length; left > 0; left -= fractions.length * drawsPerNumber) {
    const draws = Math.min(left, fractions.length * drawsPerNumber);
    const numbers = Math.ceil(draws / drawsPerNumber);
    for (let number = 0; number < numbers; number++) fractions[number] = random();
    // Every number gives its first draw before any gives its second, so that no draw waits for the one before it.
    for (let turn = 0; turn < Math.min(draws, drawsPerNumber); turn++)
      drawOnceWith(fractions, Math.ceil((draws - turn) / drawsPerNumber), counts);
  }
}

export function intervalBetween(low: number | null, high: number | null): Interval {
  return { low, high, interval: low === null || high === null ? "open" : "closed" };
}

/** Moves the NaNs to the end, and gives the rest. */
function known(values: Float64Array): Float64Array {
  let count = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] ?? 0;
    if (!Number.isNaN(value)) values[count++] = value;
  }
  return values.fill(Number.NaN, count).subarray(0, count);
}

/** What sorting would put at `rank`, by Hoare's selection, which is several times as fast. It reorders `values`. */
function atRank(values: Float64Array, rank: number): number | undefined {
  if (rank < 0 || rank >= values.length) return undefined;
  for (let first = 0, last = values.length - 1; first < last; ) {
    const pivot = values[rank] ?? 0;
    let up = first;
    let down = last;
    while (up <= down) {
      while ((values[up] ?? 0) < pivot) up++;
      while ((values[down] ?? 0) > pivot) down--;
      if (up > down) break;
      const swapped = values[up] ?? 0;
      values[up++] = values[down] ?? 0;
      values[down--] = swapped;
    }
    if (down < rank) first = up;
    if (rank < up) last = down;
  }
  return values[rank];
}

/**
 * The expanded percentile interval. Where each resample gives a range, `estimates` has its low ends and `highs` its
 * high ones. It reorders both. Infinite estimates are kept, and can leave an end open; a NaN, which could lie
 * anywhere, counts against both ends.
 */
export function percentileInterval(estimates: Float64Array, participants: number, highs = estimates): Interval {
  if (participants < FEWEST_PARTICIPANTS_FOR_INTERVAL) return NO_INTERVAL;
  const widening = Math.sqrt(participants / (participants - 1)) * tQuantile(0.975, participants - 1);
  const cut = Math.floor(jStat.normal.cdf(-widening, 0, 1) * (estimates.length - 1));
  const lows = known(estimates);
  const low = atRank(lows, cut - (estimates.length - lows.length));
  return intervalBetween(finiteOrNull(low), finiteOrNull(atRank(known(highs), highs.length - 1 - cut)));
}

export function fewParticipantsNote(participants: number): string {
  const have = participants === 1 ? "is 1" : `are ${participants}`;
  return `Intervals for levels need at least ${FEWEST_PARTICIPANTS_FOR_INTERVAL} participants, and there ${have}.`;
}
