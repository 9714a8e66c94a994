import { isInputError } from "@/lib/input-error";
import {
  at,
  distancesAlong,
  lastOf,
  numbersFrom,
  type Positions,
  pickRows,
  quantileOf,
  type Samples,
  type Series,
  samplesWhere,
  stepLength,
} from "../motion/series";
import { AXES, type Axes } from "./axes";
import { oneCar } from "./cars";
import type { ColumnPlace, DriveColumn } from "./cells";
import { epochUnit, likelyTimeUnit, usualTick } from "./clock-units";
import type { ColumnRole } from "./columns";
import { countRows } from "./count-rows";
import { chooseAxes, type Fixes, groundRoles, moveNearOrigin, readFixes } from "./ground";
import { oneLap } from "./laps";
import { groundAxis, looksLikeDegrees, thirdAxis } from "./misplaced";
import { CAR_SPEEDS, type Doubts, isBorneOut, type Reading, settleUnits } from "./settle-units";
import {
  columnCalled,
  columnsFor,
  type DriveRows,
  type DriveTable,
  findColumn,
  has,
  hasUsual,
  howToName,
  keepRows,
  listHeaders,
  mayCorrect,
  measured,
  noteUse,
  readRows,
  statedUnit,
} from "./table";
import { type Testimony, takeTestimony, witnessColumns } from "./testimony";
import { isFrameCount, timesOf, unpackClock } from "./times";
import { sizeOf } from "./units";
import { closePauses, withoutZeroPackets } from "./zero-packets";

const AXIS_ROLES = { x: "x", y: "y", z: "z" } as const;
const MOST_CAR_COLUMNS = 4;
/** In m/s: faster than any car has gone. */
const IMPOSSIBLE_SPEED = 350;

function isNamed({ settings }: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.some((role) => settings.columns[role] !== undefined);
}

function isGeographic(table: DriveTable): boolean {
  if (isNamed(table, "latitude", "longitude")) return true;
  if (isNamed(table, "x", "y") || table.settings.axes) return false;
  const onGlobe = has(table, "latitude", "longitude");
  const onPlane = has(table, "x", "y") || has(table, "x", "z");
  if (onGlobe !== onPlane) return onGlobe;
  const fix = "(--x and --y, or --latitude and --longitude; columns in a recipe)";
  if (onGlobe) throw table.grid.error(`it has both x and y, and latitude and longitude: choose one pair ${fix}`);
  if (!table.grid.header.some(Boolean)) {
    throw table.grid.error(
      "it has no header: choose the columns of its time and position by their numbers (--time, --x and --y, or --latitude and --longitude)",
    );
  }
  const cause = `no position was found, as x and y or as latitude and longitude, among ${listHeaders(table)}`;
  throw table.grid.error(`${cause}: if this is a drive, choose its columns ${fix}`);
}

function speedRoles(table: DriveTable): ColumnRole[] {
  return hasUsual(table, "distance") ? ["distance", "speed"] : ["speed"];
}

/** None, where each row is a frame at a stated rate. */
function clockRoles(table: DriveTable): ColumnRole[] {
  if (isNamed(table, "time") || (has(table, "time") && !isNamed(table, "distance", "speed"))) return ["time"];
  if (table.settings.frameRate) return has(table, "time") ? ["time"] : [];
  if (has(table, "speed")) return speedRoles(table);
  const cause = `no time was found, nor a speed to work it out from, among ${listHeaders(table)}`;
  throw table.grid.error(
    `${cause}: choose its column (${howToName("time")}), or give the rate of its rows (--frame-rate)`,
  );
}

/** Each step is taken at the mean of the speeds at its ends, which is exact under a steady acceleration. */
function timesFromSpeed(table: DriveTable, rows: DriveRows, positions: Positions, laps: Series | null): Series {
  const speeds = measured(table, rows.column("speed"), () => {
    table.warnings.push("The speed has no unit, and was taken as m/s.");
    return "m/s";
  });
  const distances = hasUsual(table, "distance")
    ? measured(table, rows.column("distance"), () => "m")
    : distancesAlong(positions);
  let time = 0;
  return distances.map((distance, index) => {
    let step = distance - (distances[index - 1] ?? distance);
    // Each lap may count its distance afresh.
    if (step < -distance) {
      const [across, before] = [stepLength(positions, index - 1), stepLength(positions, index - 2)];
      if (across <= 3 * before) step = across;
      else if (laps && laps[index] !== laps[index - 1] && before > 0) step = before;
    }
    if (step === 0) return time;
    const speed = (Math.abs(at(speeds, index)) + Math.abs(at(speeds, index - 1))) / 2;
    const line = rows.lines[index];
    if (step < 0) throw table.grid.error("the distance goes back: keep one lap, or count it through all laps", line);
    if (speed === 0) throw table.grid.error("the car moves at a speed of 0, so its time is not known", line);
    time += step / speed;
    return time;
  });
}

/** Refuses a speed that no car has, and warns of one that few have. */
export function checkSpeeds(table: DriveTable, samples: Samples): void {
  const { time } = samples;
  const speeds = numbersFrom(time.length - 1, (row) => stepLength(samples, row) / (at(time, row + 1) - at(time, row)));
  if (speeds.every((speed) => speed === 0))
    throw table.grid.error("the position never changes, so this is not a drive");
  const [usual, top] = [quantileOf(speeds, 0.5), lastOf(speeds)];
  const shown = (speed: number) => `${Number(speed.toPrecision(3))} m/s`;
  const fix = "check the units (--position-unit and --time-unit, or units in a recipe)";
  if (usual > IMPOSSIBLE_SPEED) throw table.grid.error(`the car would move at ${shown(usual)}: ${fix}`);
  if (usual > CAR_SPEEDS.most)
    table.warnings.push(`The car moves at ${shown(usual)}, faster than a racing car: ${fix}.`);
  if (top < CAR_SPEEDS.least)
    table.warnings.push(`The car never passes ${shown(top)}, which is slower than walking: ${fix}.`);
}

/** The rows of one car in motion, with the columns that its positions can be checked against. */
function readCarRows(table: DriveTable, clock: ColumnRole[], place: [ColumnRole, ColumnRole]) {
  const onPlane = place[0] === "x";
  const labels = (role: ColumnRole, most: number) =>
    columnsFor(table, role)
      .slice(0, most)
      .map((index) => ({ role, index }));
  const extras: ColumnPlace[] = [
    ...witnessColumns(table),
    ...labels("car", MOST_CAR_COLUMNS),
    ...labels("lap", 1),
    ...(onPlane && (table.settings.axes || isNamed(table, "y"))
      ? thirdAxis(table, findColumn(table, place[0]), findColumn(table, place[1]))
      : []),
  ];
  const all = readRows(table, [...clock, ...place], [], extras);
  const path = { x: all.column(place[0]).values, y: all.column(place[1]).values };
  const rows = oneCar(table, all, path, clock.includes("time") ? all.column("time").values : null);
  return onPlane ? withoutZeroPackets(table, rows, place) : { rows, lines: new Float64Array() };
}

/** How the clock is to be read as far as the settings and the file say, and what they leave in doubt. */
function writtenClock(
  table: DriveTable,
  clock: DriveColumn | null,
): Pick<Reading, "time" | "frameRate"> & Omit<Doubts, "position" | "time"> & { isDoubted: boolean } {
  const { frameRate } = table.settings;
  if (!clock || frameRate) return { frameRate, frames: null, isDoubted: false };
  if (isFrameCount(table, clock)) return { frames: "named", isDoubted: true };
  const stated = statedUnit(table, clock) ?? epochUnit(clock.values);
  if (stated) return { time: stated, frames: null, isDoubted: false };
  const countsInOnes = clock.values.every(Number.isInteger) && usualTick(clock.values) === 1;
  return { time: likelyTimeUnit(clock.values), frames: countsInOnes ? "possible" : null, isDoubted: true };
}

function testimonyOf(
  table: DriveTable,
  rows: DriveRows,
  path: Positions & Partial<Fixes>,
  clock: Series | null,
  written: Reading,
): Testimony {
  const tick = written.frameRate
    ? 1 / written.frameRate
    : sizeOf("time", written.time ?? "") || Number.POSITIVE_INFINITY;
  const fixed = samplesWhere(rows.lines.length, path.hasFix ?? (() => true));
  const kept = pickRows({ x: path.x, y: path.y, time: clock ?? rows.lines, line: rows.lines }, fixed);
  return takeTestimony(table, keepRows(rows, fixed).extras, kept, clock && kept.time, tick);
}

/** Degrees that were written as x and y. x is the longitude, unless the numbers or the speed say otherwise. */
function fixesFromPlane(
  table: DriveTable,
  rows: DriveRows,
  x: DriveColumn,
  y: DriveColumn,
  fits: (fixes: Fixes) => boolean,
): Fixes | null {
  const read = (north: DriveColumn, east: DriveColumn, into = { ...table, used: {} }) =>
    readFixes(
      into,
      rows.lines,
      { ...north, role: "latitude", unit: "deg" },
      { ...east, role: "longitude", unit: "deg" },
    );
  const isLatitude = ({ values }: DriveColumn) => values.every((value) => Math.abs(value) <= 90);
  const isSwapped = !isLatitude(y) || (isLatitude(x) && !fits(read(y, x)) && fits(read(x, y)));
  const [north, east] = isSwapped ? [x, y] : [y, x];
  const finding = `${columnCalled(table, x.index)} and ${columnCalled(table, y.index)} move like degrees, not metres`;
  const correction = `${columnCalled(table, north.index)} was read as the latitude and ${columnCalled(table, east.index)} as the longitude`;
  return mayCorrect(table, finding, correction) ? read(north, east, table) : null;
}

/** Positions in metres, and how the clock is to be read: both as the file's own speed and distance bear out. */
function readPlace(
  table: DriveTable,
  rows: DriveRows,
  place: [ColumnRole, ColumnRole],
  axes: Axes,
  clock: DriveColumn | null,
) {
  const { isDoubted, frames, ...ofClock } = writtenClock(table, clock);
  const ticks = clock?.values ?? (table.settings.frameRate ? numbersFrom(rows.lines.length, (row) => row) : null);
  const inMetres = { ...ofClock, position: "m" };
  const [first, chosen] = [rows.column(place[0]), rows.column(place[1])];
  const stated = statedUnit(table, first) ?? statedUnit(table, chosen);
  const areDegrees = () =>
    /^(?:deg|°)/i.test(first.unit) || (!stated && looksLikeDegrees({ x: first.values, y: chosen.values }));
  const fits = (fixes: Fixes) => isBorneOut(testimonyOf(table, rows, fixes, ticks, inMetres), inMetres);
  const fixes =
    place[0] === "latitude"
      ? readFixes(table, rows.lines, first, chosen)
      : areDegrees()
        ? fixesFromPlane(table, rows, first, chosen, fits)
        : null;
  const doubts = { position: !fixes && !stated, time: isDoubted, frames };
  if (fixes)
    return {
      ...fixes,
      reading: settleUnits(table, testimonyOf(table, rows, fixes, ticks, inMetres), inMetres, doubts),
    };

  const second = groundAxis(
    table,
    first,
    chosen,
    rows.extras.find(({ role }) => role === "z"),
  );
  const written = { ...ofClock, position: stated ?? axes.unit };
  // The two axes may each state a unit of their own.
  const scale =
    sizeOf("position", statedUnit(table, second) ?? written.position) / sizeOf("position", written.position);
  const path = { x: first.values, y: scale === 1 ? second.values : second.values.map((value) => value * scale) };
  const reading = settleUnits(table, testimonyOf(table, rows, path, ticks, written), written, doubts);
  const x = measured(table, first, () => (stated ? axes.unit : reading.position));
  const y = measured(table, second, () => table.used[first.role]?.unit ?? axes.unit);
  return { x, y: axes.sign === 1 ? y : y.map((value) => -value), hasFix: () => true, reading };
}

function readWithClock(table: DriveTable, clockIn: (table: DriveTable) => ColumnRole[]): Samples {
  const geographic = isGeographic(table);
  const axes = geographic ? AXES.map : chooseAxes(table, AXIS_ROLES);
  const place: [ColumnRole, ColumnRole] = geographic ? ["latitude", "longitude"] : groundRoles(table, AXIS_ROLES, axes);
  const roles = clockIn(table);
  const { rows, lines: zeroLines } = readCarRows(table, roles, place);
  const clock = roles.includes("time") ? rows.column("time") : null;
  if (clock) unpackClock(table, clock);
  const { x, y, hasFix, reading } = readPlace(table, rows, place, axes, clock);
  const laps = rows.extras.find(({ role }) => role === "lap");
  if (laps && laps.names.length > 1) noteUse(table, laps);
  const lap = laps?.values ?? null;
  const time = clock
    ? timesOf(table, clock, { unit: reading.time, frameRate: reading.frameRate })
    : reading.frameRate
      ? numbersFrom(x.length, (row) => row / (reading.frameRate ?? 1))
      : timesFromSpeed(table, rows, { x, y }, lap);
  const inFile = pickRows({ x, y, time, lap, line: rows.lines }, samplesWhere(time.length, hasFix));
  if (inFile.time.length < 2) throw table.grid.error("the receiver had no fix: positions are 0°, 0°");
  if (inFile.time.length < time.length) {
    const unfixed = rows.lines.filter((_, row) => !hasFix(row));
    table.warnings.push(`Left out ${countRows(unfixed)} at 0°, 0°, where there was no fix.`);
  }
  moveNearOrigin(inFile);
  closePauses(table, inFile, zeroLines);
  const samples = oneLap(table, inFile, laps?.names ?? []);
  checkSpeeds(table, samples);
  return samples;
}

/** A trace's rows as they are, in metres and seconds. */
export function readTrace(table: DriveTable): Samples {
  const mayUseSpeed = hasUsual(table, "speed") && !hasUsual(table, "time") && !table.settings.frameRate;
  if (!mayUseSpeed || clockRoles(table)[0] !== "time") return readWithClock(table, clockRoles);
  // A usual speed gives the time unless a clock with a longer name shows that time to be wrong.
  const attempt = (clockIn: typeof clockRoles) => {
    const trial = { ...table, used: {}, warnings: [...table.warnings] };
    try {
      return { trial, samples: readWithClock(trial, clockIn) };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return { trial, error };
    }
  };
  const [bySpeed, byClock] = [attempt(speedRoles), attempt(clockRoles)];
  const differs =
    bySpeed.samples &&
    byClock.samples &&
    Math.abs(lastOf(bySpeed.samples.time) / lastOf(byClock.samples.time) - 1) > 0.02;
  const finding = "The time that the speed gives is not that of the file's clock";
  const { corrections } = table.settings;
  if (differs) mayCorrect(corrections === false ? bySpeed.trial : byClock.trial, finding);
  const chosen = !bySpeed.samples || (differs && corrections !== false) ? byClock : bySpeed;
  Object.assign(table, chosen.trial);
  if (!chosen.samples) throw chosen.error;
  return chosen.samples;
}
