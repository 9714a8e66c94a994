import { at, quantileOf, type Series, stepsOf, usualStep } from "../motion/series";

/** A usual step longer than this, with no unit, could as well be milliseconds. */
const LONGEST_PLAIN_STEP = 5;
/** Counted from 1970, the present is about this many of each unit. */
const EPOCH_SIZES = { s: 1e9, ms: 1e12, us: 1e15, ns: 1e18 };
/** A spreadsheet counts days from 1900. As seconds, its steps would be shorter than any logger's. */
const SPREADSHEET_DAYS = { least: 30_000, most: 80_000, step: 1e-4 };
/** In seconds. A clock with hours that is packed in every row is believed across a gap this long. */
const LONGEST_PACKED_STEP = 20;

/** The usual size of a step that is not 0, as it is between the rows of one moment's cars. */
export function usualTick(values: Series): number {
  return Math.abs(usualStep(values)) || quantileOf(stepsOf(values).map(Math.abs).filter(Boolean), 0.5);
}

export function epochUnit(values: Series): string | undefined {
  const first = at(values, 0);
  return Object.entries(EPOCH_SIZES).find(([, size]) => first >= size && first < 3 * size)?.[0];
}

/** For a clock that gives no unit. Undefined if its numbers do not suggest one. */
export function likelyTimeUnit(values: Series): string | undefined {
  const [first, tick] = [at(values, 0), usualTick(values)];
  const isSpreadsheetDate =
    first > SPREADSHEET_DAYS.least && first < SPREADSHEET_DAYS.most && tick < SPREADSHEET_DAYS.step;
  return epochUnit(values) ?? (isSpreadsheetDate ? "d" : tick < LONGEST_PLAIN_STEP ? "s" : undefined);
}

const isPacked = (value: number): boolean => value >= 0 && value < 240_000 && value % 10_000 < 6000 && value % 100 < 60;

/** Some loggers put yyyymmdd before hhmmss. */
const withoutDate = (value: number): number => (value > 19e12 && value < 21e12 ? value % 1e6 : value);

/** The seconds since midnight of a clock packed as hhmmss. Null if some value is no such time. */
export function unpacked(values: Series, perSecond = 1): Series | null {
  const seconds = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = withoutDate(at(values, row)) / perSecond;
    if (!isPacked(value)) return null;
    seconds[row] = 3600 * Math.floor(value / 10_000) + 60 * (Math.floor(value / 100) % 100) + (value % 100);
  }
  return seconds;
}

function staysInOneMinute(seconds: Series): boolean {
  const minute = Math.floor(at(seconds, 0) / 60);
  for (let row = 1; row < seconds.length; row++) if (Math.floor(at(seconds, row) / 60) !== minute) return false;
  return true;
}

/**
 * The seconds of a clock that shows itself to be packed, as hhmmss or with hundredths or thousandths after it: at each
 * new minute it leaps by 40 seconds, which unpacking makes into an ordinary step.
 */
export function unpackedIfEvident(values: Series): Series | null {
  for (const perSecond of [1, 100, 1000]) {
    const seconds = unpacked(values, perSecond);
    // A clock that stays within one minute shows nothing, and finding its tick takes a sort.
    if (!seconds || staysInOneMinute(seconds)) continue;
    const tick = usualTick(values) / perSecond;
    const leeway = perSecond === 1 && at(seconds, 0) >= 3600 ? LONGEST_PACKED_STEP : 0;
    let [smooth, rough] = [0, 0];
    for (let row = 1; row < values.length; row++) {
      const [before, now] = [at(seconds, row - 1), at(seconds, row)];
      if (Math.floor(before / 60) === Math.floor(now / 60)) continue;
      const step = Math.abs(now - before);
      if (Math.min(step, 86_400 - step) <= Math.max(3 * tick, leeway)) smooth++;
      else rough++;
    }
    if (smooth > rough && tick < Math.max(LONGEST_PLAIN_STEP, leeway)) return seconds;
  }
  return null;
}

/** A clock's face, and the longest step that is taken for its going round. */
const FACES = [
  { seconds: 86_400, longestStep: 3600 },
  { seconds: 43_200, longestStep: 60 },
  { seconds: 3600, longestStep: 5 },
];

/** In seconds. A clock that goes round falls by more than this. */
export const LEAST_FALL = 3000;

/** Counts a clock's seconds on, in place, where it passes midnight, or the hour if it shows only minutes. Gives what it added. */
export function countThroughMidnight(seconds: Series): number {
  let added = 0;
  for (let row = 1; row < seconds.length; row++) {
    const step = at(seconds, row) + added - at(seconds, row - 1);
    if (step < -LEAST_FALL)
      added += FACES.find((face) => step + face.seconds > 0 && step + face.seconds <= face.longestStep)?.seconds ?? 0;
    if (added > 0) seconds[row] = at(seconds, row) + added;
  }
  return added;
}
