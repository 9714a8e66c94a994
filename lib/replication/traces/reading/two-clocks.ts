import { at, numbersFrom, quantileOf, type Series, samplesWhere } from "../motion/series";
import type { DriveColumn } from "./cells";
import { countThroughMidnight, likelyTimeUnit, unpackedIfEvident } from "./clock-units";
import { sizeOf, unitSpelled } from "./units";

interface Clock {
  index: number;
  seconds: Series;
  hasUnit: boolean;
  /** The rows at which it moves on, and those at which it goes back. */
  ticks: number;
  falls: number;
}

/** One clock may show whole seconds only, and lag by a fix. */
const TOLERANCE = { seconds: 1.5, share: 0.01, ofRows: 0.9 };

function clockOf({ index, values, unit: written }: DriveColumn): Clock | null {
  const filled = values.filter(Number.isFinite);
  if (2 * filled.length < values.length) return null;
  const unit = unitSpelled("time", written) ?? likelyTimeUnit(filled);
  const size = sizeOf("time", unit ?? "ms");
  const seconds = unpackedIfEvident(values) ?? values.map((value) => value * size);
  countThroughMidnight(seconds);
  const count = (test: (step: number) => boolean) =>
    samplesWhere(seconds.length - 1, (row) => test(at(seconds, row + 1) - at(seconds, row))).length;
  const [ticks, falls] = [count((step) => step > 0), count((step) => step < 0)];
  return ticks + falls > 0
    ? { index, seconds, hasUnit: unit !== undefined, ticks: Math.max(ticks, falls), falls: Math.min(ticks, falls) }
    : null;
}

function agree(first: Clock, second: Clock): boolean {
  const apart = numbersFrom(first.seconds.length, (row) => at(first.seconds, row) - at(second.seconds, row));
  const both = apart.filter(Number.isFinite);
  const times = first.seconds.filter(Number.isFinite);
  const span = quantileOf(times, 1) - at(times, 0);
  const tolerance = Math.min(TOLERANCE.seconds + TOLERANCE.share * span, span / 4);
  const spread = quantileOf(both, (1 + TOLERANCE.ofRows) / 2) - quantileOf(both, (1 - TOLERANCE.ofRows) / 2);
  const ends = Math.abs(at(apart, 0) - at(apart, apart.length - 1)) || 0;
  return both.length > 1 && Math.max(spread, both.length < 20 ? ends : 0) <= tolerance;
}

/**
 * Of several columns that could be the time, the finest, if they tell the same time. One that stands still or cannot be
 * read is no clock, and a lap's own timer gives way to one that runs on. Undefined if they disagree.
 */
export function agreedClock(columns: readonly DriveColumn[]): number | undefined {
  const clocks = columns.flatMap((column) => clockOf(column) ?? []);
  const fewestFalls = Math.min(...clocks.map(({ falls }) => falls));
  const [best, ...others] = clocks
    .filter(({ falls }) => falls === fewestFalls)
    .sort((first, second) => Number(second.hasUnit) - Number(first.hasUnit) || second.ticks - first.ticks);
  return best && others.every((other) => agree(best, other)) ? best.index : undefined;
}
