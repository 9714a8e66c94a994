import { isInputError } from "@/lib/input-error";
import {
  at,
  distancesAlong,
  lastOf,
  numbersFrom,
  type Positions,
  pickRows,
  type Samples,
  type Series,
  samplesWhere,
  stepLength,
} from "../motion/series";
import { AXES } from "./axes";
import { carColumns, oneCar } from "./cars";
import type { ColumnPlace } from "./cells";
import { type ColumnRole, isVelocityPart } from "./columns";
import { countRows } from "./count-rows";
import { columnsFor, columnsWhere, findColumn, has, hasUsual, placesOf } from "./find-columns";
import { chooseAxes, groundRoles, moveNearOrigin } from "./ground";
import { oneLap } from "./laps";
import { measured, noteUse } from "./measured";
import { thirdAxis } from "./misplaced";
import { readPlace } from "./read-place";
import { type DriveRows, readRows } from "./read-rows";
import { checkSpeeds } from "./sense";
import { columnCalled, type DriveTable, howToName, listHeaders, mayCorrect } from "./table";
import { witnessColumns } from "./testimony";
import { timesOf, unpackClock } from "./times";
import { closePauses, withoutZeroPackets } from "./zero-packets";

const AXIS_ROLES = { x: "x", y: "y", z: "z" } as const;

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
  const parts = columnsWhere(table, isVelocityPart);
  const { index: speedColumn } = rows.column("speed");
  if (parts.length > 1 && parts.includes(speedColumn)) {
    const doubt = `The time was worked out from ${columnCalled(table, speedColumn)}, which may be only one part of the velocity`;
    table.warnings.push(`${doubt}: if so, choose a clock or give the rate of the rows (--time or --frame-rate).`);
  }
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

/** The rows of one car in motion, with the columns that its positions can be checked against. */
function readCarRows(table: DriveTable, clock: ColumnRole[], place: [ColumnRole, ColumnRole]) {
  const onPlane = place[0] === "x";
  const extras: ColumnPlace[] = [
    ...witnessColumns(table),
    ...carColumns(table, clock.includes("time")),
    ...columnsFor(table, "lap")
      .slice(0, 1)
      .map((index) => ({ role: "lap" as const, index })),
    ...(onPlane && (table.settings.axes || isNamed(table, "y"))
      ? thirdAxis(table, findColumn(table, place[0]), findColumn(table, place[1]))
      : []),
  ];
  const all = readRows(table, placesOf(table, [...clock, ...place]), [], extras);
  const path = { x: all.column(place[0]).values, y: all.column(place[1]).values };
  const rows = oneCar(table, all, path, clock.includes("time") ? all.column("time").values : null);
  return onPlane ? withoutZeroPackets(table, rows, place) : { rows, lines: new Float64Array() };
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
    ? timesOf(table, clock, reading)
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
