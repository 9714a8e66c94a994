import { itemAt } from "@/lib/arrays";
import { significant } from "@/lib/maths/numbers";
import { quoted } from "@/lib/tables/read-grid";
import { magnitude } from "../../state";
import {
  at,
  distancesAlong,
  eachColumn,
  extentOf,
  lastOf,
  type Samples,
  type Series,
  samplesWhere,
  stepLength,
} from "../motion/series";
import { type DriveTable, type ListedLap, listNames } from "./table";
import { countFromFirst, inTimeOrder } from "./times";

/** `lap` is a place in the names of the file's own column of laps, if it has one. */
export type LappedSamples = Samples & { lap: Series | null };

/** `first` and `last` are rows, and both belong to it. */
type Lap = ListedLap & { first: number; last: number };

/** A whole lap is within this share of the usual length, and ends within this share of it from where it began. */
const WHOLE = { length: 0.05, closing: 0.03, closingAtEdge: 0.003 };
/** A game counts the lap a few rows before or after it restarts the lap's clock. */
const ROWS_APART = 5;
/** How far to either side of a gate the car may pass: in metres, and as a share of the track's size. */
const GATE = { metres: 20, share: 0.05 };

export function fastestLap(laps: readonly ListedLap[]): ListedLap | undefined {
  return laps.filter(({ whole }) => whole).sort((first, second) => first.seconds - second.seconds)[0];
}

/** The rows at which a clock starts afresh: it loses over half of what it had counted, and then runs on. */
function restarts({ time }: Samples): number[] {
  const rows: number[] = [];
  for (let row = 1; row < time.length; row++) {
    if (at(time, row) >= at(time, row - 1)) continue;
    const counted = at(time, row - 1) - at(time, rows.at(-1) ?? 0);
    if (at(time, row - 1) - at(time, row) <= counted / 2) return [];
    rows.push(row);
  }
  return 2 * (rows.length + 1) <= time.length ? rows : [];
}

/** The rows at which the car has just passed the place of the row `gate`, going the same way. */
function gateCrossings({ x, y }: Samples, distances: Series, gate: number, width: number): number[] {
  const apart = (row: number) => [at(x, row) - at(x, gate), at(y, row) - at(y, gate)] as const;
  let ahead = gate;
  while (ahead < x.length - 1 && magnitude(...apart(ahead)) < width / 2) ahead++;
  const length = magnitude(...apart(ahead));
  const [alongX, alongY] = [apart(ahead)[0] / length, apart(ahead)[1] / length];
  const along = (row: number) => (at(x, row) - at(x, gate)) * alongX + (at(y, row) - at(y, gate)) * alongY;
  const aside = (row: number) => Math.abs((at(y, row) - at(y, gate)) * alongX - (at(x, row) - at(x, gate)) * alongY);
  const rows: number[] = [];
  for (let row = 1; row < x.length; row++) {
    if (!(along(row - 1) < 0 && along(row) >= 0 && Math.min(aside(row - 1), aside(row)) < width)) continue;
    const nearest = -along(row - 1) < along(row) ? row - 1 : row;
    if (at(distances, nearest) - at(distances, rows.at(-1) ?? 0) > 10 * width) rows.push(nearest);
  }
  return rows;
}

/** Laps are counted from where the drive starts, or, if the car does not come by there again, from its middle. */
function startsByPlace(samples: Samples, distances: Series): number[] {
  const width = Math.min(GATE.metres, GATE.share * Math.max(extentOf(samples.x), extentOf(samples.y)));
  const middle = distances.findIndex((distance) => distance >= lastOf(distances) / 2);
  const [fromStart, fromMiddle] = [
    gateCrossings(samples, distances, 0, width),
    gateCrossings(samples, distances, middle, width),
  ];
  return fromStart.length >= fromMiddle.length - 1 ? fromStart : fromMiddle;
}

function lapsFrom(samples: LappedSamples, distances: Series, starts: number[], names: readonly string[] | null): Lap[] {
  const { x, y, time, lap: codes } = samples;
  const firsts = [0, ...starts.filter((row) => row > 0)];
  const taken = new Map<string, number>();
  const laps = firsts.map((first, place) => {
    const end = firsts[place + 1] ?? time.length;
    let longest = 0;
    for (let row = first; row < end - 1; row++) longest = Math.max(longest, stepLength(samples, row));
    // A lap ends where the next begins, unless the clock or the car starts afresh there.
    const runsOn = at(time, end) > at(time, end - 1) && stepLength(samples, end - 1) <= 3 * longest;
    const last = runsOn ? end : end - 1;
    const length = at(distances, last) - at(distances, first);
    const gap = magnitude(at(x, last) - at(x, first), at(y, last) - at(y, first));
    const share = place === 0 || end === time.length ? WHOLE.closingAtEdge : WHOLE.closing;
    const label = names && codes ? (names[at(codes, (first + end) >> 1)] ?? "none") : String(place + 1);
    const repeat = (taken.get(label) ?? 0) + 1;
    taken.set(label, repeat);
    const name = repeat > 1 ? `${label}-${repeat}` : label;
    return {
      name,
      first,
      last,
      length,
      seconds: at(time, last) - at(time, first),
      whole: gap < length / 4 && gap <= 2 * longest + share * length,
    };
  });
  // Runs along an open road never close, and are whole if they are as long as the others.
  const longestLap = laps.reduce((most, { length }) => Math.max(most, length), 0);
  const closed = laps.filter(({ whole, length }) => whole && length > longestLap / 4);
  const full = closed.length > 0 ? closed : laps.filter(({ length }) => length >= 0.8 * longestLap);
  const usual = itemAt(
    full.map(({ length }) => length).sort((first, second) => first - second),
    full.length >> 1,
  );
  const isFull = new Set(full);
  return laps
    .map((lap) => ({ ...lap, whole: isFull.has(lap) && Math.abs(lap.length / usual - 1) <= WHOLE.length }))
    .filter(({ first, last }) => last > first);
}

function findLaps(samples: LappedSamples, restartRows: number[], names: readonly string[]): Lap[] {
  const { lap: codes, time } = samples;
  const distances = distancesAlong(samples);
  const changes = samplesWhere(codes ? time.length : 0, (row) => row > 0 && !Object.is(codes?.[row], codes?.[row - 1]));
  const isCounted = changes.length > 0 && 2 * (changes.length + 1) <= time.length;
  if (!isCounted && restartRows.length === 0)
    return lapsFrom(samples, distances, startsByPlace(samples, distances), null);
  const isNearRestart = new Uint8Array(time.length);
  for (const row of restartRows) isNearRestart.fill(1, Math.max(0, row - ROWS_APART), row + ROWS_APART + 1);
  const counted = isCounted ? [...changes].filter((row) => !isNearRestart[row]) : [];
  const starts = [...restartRows, ...counted].sort((first, second) => first - second);
  return lapsFrom(samples, distances, starts, isCounted ? names : null);
}

/**
 * Lists the laps, and gives the chosen one in time order, or else the whole drive. Laps whose clocks each start afresh
 * make no whole drive, and are refused until one is chosen.
 */
export function oneLap(table: DriveTable, inFile: LappedSamples, names: readonly string[]): Samples {
  const { grid, settings } = table;
  const restartRows = restarts(inFile);
  const samples = restartRows.length > 0 ? inFile : inTimeOrder(table, inFile);
  const laps = findLaps(samples, restartRows, names);
  if (laps.length > 1 || settings.lap) table.laps = laps.map(({ first, last, ...listed }) => listed);
  const fastest = fastestLap(laps);
  const listed = listNames(
    laps.map(({ name, seconds, whole }) => `${name} (${seconds.toFixed(2)} s${whole ? "" : ", not whole"})`),
  );
  const [restart] = restartRows;
  if (settings.lap === undefined) {
    if (restart === undefined) return samples;
    if (laps.length < 2) return inTimeOrder(table, samples);
    const back = significant(at(samples.time, restart - 1) - at(samples.time, restart), 3);
    const proposal = fastest ? `, such as ${fastest.name}, the fastest whole one` : "";
    const cause = `the time goes back by ${back} s, because it holds the laps or runs ${listed}`;
    throw grid.error(`${cause}: choose one${proposal} (--lap, or lap in a recipe)`, samples.line[restart]);
  }
  const wanted = settings.lap === "fastest" ? fastest?.name : settings.lap;
  const chosen = laps.find(({ name }) => name === wanted) ?? laps.find(({ name }) => Number(name) === Number(wanted));
  if (!chosen) throw grid.error(`there is no lap ${quoted(settings.lap)}: the laps are ${listed} (--lap)`);
  const lap = eachColumn(samples, (values) => values.slice(chosen.first, chosen.last + 1));
  countFromFirst(lap.time);
  return restart === undefined ? lap : inTimeOrder(table, lap);
}
