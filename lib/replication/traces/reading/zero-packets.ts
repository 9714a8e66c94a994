import { CLIP_LIMIT_CARS } from "@/lib/limits";
import { significant } from "@/lib/maths/numbers";
import { magnitude } from "../../state";
import {
  at,
  numbersFrom,
  type Positions,
  quantileOf,
  type Samples,
  type Series,
  samplesWhere,
  stepLength,
  usualStep,
} from "../motion/series";
import type { DriveColumn } from "./cells";
import type { ColumnRole } from "./columns";
import { countRows } from "./count-rows";
import { type DriveRows, keepRows } from "./read-rows";
import { type DriveTable, mayCorrect } from "./table";

/** A car that really passes the origin is within this many of its own steps of it, just before or just after. */
const NEAR_STEPS = 4;

/** Not 0 for each row at the origin that the car did not drive to or from. `time` may be in any unit. */
export function findZeroPackets(path: Positions, time: Series | null): Uint8Array | null {
  const { x, y } = path;
  const count = x.length;
  const isZero = (row: number) => x[row] === 0 && y[row] === 0;
  if (!x.some((_, row) => isZero(row))) return null;
  const steps = numbersFrom(count - 1, (row) => (isZero(row) || isZero(row + 1) ? 0 : stepLength(path, row)));
  const usual = quantileOf(steps.filter(Boolean), 0.5);
  /** Whether the car leaps between the origin and the row `beside` it, which lies in the direction `away`. */
  const leaps = (beside: number, away: number) => {
    const distance = magnitude(at(x, beside), at(y, beside));
    const own = steps[away > 0 ? beside : beside - 1] || 0;
    if (!(distance > NEAR_STEPS * Math.max(own, usual))) return false;
    // After a gap in time it may have driven that far.
    const pace = time
      ? (distance / (at(time, beside) - at(time, beside - away))) * ((at(time, beside + away) - at(time, beside)) / own)
      : 0;
    return !(pace > 0.67 && pace < 1.5);
  };
  const found = new Uint8Array(count);
  for (let first = 0, end = 1; first < count && usual > 0; first = end++) {
    if (!isZero(first)) continue;
    while (isZero(end)) end++;
    if ((first === 0 || leaps(first - 1, -1)) && (end === count || leaps(end, 1))) found.fill(1, first, end);
  }
  return found.includes(1) ? found : null;
}

/** Among other cars' rows a leap to the origin does not stand out, so each car's are looked at alone. */
function findInEachCar(path: Positions, time: Series | null, { values }: DriveColumn): Uint8Array | null {
  const atOrigin = samplesWhere(values.length, (row) => path.x[row] === 0 && path.y[row] === 0);
  if (atOrigin.length === 0) return null;
  const found = new Uint8Array(values.length);
  for (const code of new Set(Array.from(atOrigin, (row) => at(values, row)))) {
    const own = samplesWhere(values.length, (row) => values[row] === code);
    const pick = (series: Series) => numbersFrom(own.length, (place) => at(series, own[place] ?? 0));
    const zeros = findZeroPackets({ x: pick(path.x), y: pick(path.y) }, time && pick(time));
    for (const [place, row] of own.entries()) found[row] = zeros?.[place] ?? 0;
  }
  return found.includes(1) ? found : null;
}

/** A game that is paused, or in its menus, goes on sending packets, with every number 0. `lines` are theirs. */
export function withoutZeroPackets(
  table: DriveTable,
  rows: DriveRows,
  [first, second]: readonly [ColumnRole, ColumnRole],
) {
  const time = rows.columns.find(({ role }) => role === "time")?.values ?? null;
  const path = { x: rows.column(first).values, y: rows.column(second).values };
  const cars = rows.columns.find(
    ({ role, names }) => role === "car" && names.length > 1 && names.length <= CLIP_LIMIT_CARS,
  );
  const found = cars ? findInEachCar(path, time, cars) : findZeroPackets(path, time);
  const lines = found ? rows.lines.filter((_, row) => found[row]) : new Float64Array();
  const finding = `The position leaps to 0, 0 in ${countRows(lines)}, as when a game is paused`;
  if (!found || !mayCorrect(table, finding, lines.length > 1 ? "they were left out" : "it was left out")) {
    return { rows, lines: new Float64Array() };
  }
  return {
    rows: keepRows(
      rows,
      samplesWhere(found.length, (row) => !found[row]),
    ),
    lines,
  };
}

/** Takes out, in place, the time for which the clock ran on while the game stood still at speed. */
export function closePauses(table: DriveTable, samples: Samples, zeroLines: Series): void {
  if (zeroLines.length === 0) return;
  const { time, line } = samples;
  const [written, tick] = [time.slice(), usualStep(time)];
  const secondsFrom = (row: number) => at(written, row + 1) - at(written, row);
  let [next, paused] = [0, 0];
  for (let row = 0; row < time.length - 1; row++) {
    while (at(zeroLines, next) < at(line, row)) next++;
    if (at(zeroLines, next) < at(line, row + 1) && tick > 0) {
      const beside = row > 0 ? row - 1 : row + 1;
      const needed = stepLength(samples, row) / (stepLength(samples, beside) / secondsFrom(beside));
      if (needed >= 0 && needed < 0.75 * secondsFrom(row))
        paused += Math.max(0, secondsFrom(row) - Math.max(needed, tick));
    }
    time[row + 1] = at(written, row + 1) - paused;
  }
  if (paused > 0) table.warnings.push(`Took out ${significant(paused, 3)} s for which the game was paused.`);
}
