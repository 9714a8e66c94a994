import {
  at,
  distancesAlong,
  numbersFrom,
  type Positions,
  pickRows,
  quantileOf,
  type Samples,
  type Series,
  samplesWhere,
  stepLength,
} from "../motion/series";
import { AXES } from "./axes";
import type { ColumnRole } from "./columns";
import { chooseAxes, groundRoles, moveNearOrigin, readFixes, readPoints } from "./ground";
import { countRows, type DriveRows, type DriveTable, has, howToName, listHeaders, measured, readRows } from "./table";
import { inTimeOrder, readTimes } from "./times";

const AXIS_ROLES = { x: "x", y: "y", z: "z" } as const;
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
  const cause = `no position was found, as x and y or as latitude and longitude, among ${listHeaders(table)}`;
  throw table.grid.error(`${cause}: if this is a drive, choose its columns ${fix}`);
}

function clockRoles(table: DriveTable): ColumnRole[] {
  if (isNamed(table, "time") || (has(table, "time") && !isNamed(table, "distance", "speed"))) return ["time"];
  if (has(table, "speed")) return has(table, "distance") ? ["distance", "speed"] : ["speed"];
  const cause = `no time was found, nor a speed to work it out from, among ${listHeaders(table)}`;
  throw table.grid.error(`${cause}: choose its column (${howToName("time")})`);
}

/** Each step is taken at the mean of the speeds at its ends, which is exact under a steady acceleration. */
function timesFromSpeed(table: DriveTable, rows: DriveRows, positions: Positions): Series {
  const speeds = measured(table, rows.column("speed"), () => {
    table.warnings.push("The speed has no unit, and was taken as m/s.");
    return "m/s";
  });
  const distances = has(table, "distance")
    ? measured(table, rows.column("distance"), () => "m")
    : distancesAlong(positions);
  let time = 0;
  return distances.map((distance, index) => {
    const step = distance - (distances[index - 1] ?? distance);
    if (step === 0) return time;
    const speed = (Math.abs(at(speeds, index)) + Math.abs(at(speeds, index - 1))) / 2;
    const line = rows.lines[index];
    if (step < 0) throw table.grid.error("the distance goes back: keep one lap, or count it through all laps", line);
    if (speed === 0) throw table.grid.error("the car moves at a speed of 0, so its time is not known", line);
    time += step / speed;
    return time;
  });
}

export function checkSpeeds(table: DriveTable, samples: Samples): void {
  const { time } = samples;
  const speeds = numbersFrom(time.length - 1, (row) => stepLength(samples, row) / (at(time, row + 1) - at(time, row)));
  if (speeds.every((speed) => speed === 0))
    throw table.grid.error("the position never changes, so this is not a drive");
  const usual = quantileOf(speeds, 0.5);
  if (usual <= IMPOSSIBLE_SPEED) return;
  const fix = "check the units (--position-unit and --time-unit, or units in a recipe)";
  throw table.grid.error(`the car would move at ${Number(usual.toPrecision(3))} m/s: ${fix}`);
}

/** A trace's rows as they are, in metres and seconds. */
export function readTrace(table: DriveTable): Samples {
  const geographic = isGeographic(table);
  const axes = geographic ? AXES.map : chooseAxes(table, AXIS_ROLES);
  const place: [ColumnRole, ColumnRole] = geographic ? ["latitude", "longitude"] : groundRoles(table, AXIS_ROLES, axes);
  const clock = clockRoles(table);
  const rows = readRows(table, [...clock, ...place]);
  const fixes = geographic ? readFixes(table, rows) : null;
  const { x, y } = fixes ?? readPoints(table, rows, place, axes);
  const time = clock.includes("time") ? readTimes(table, rows) : timesFromSpeed(table, rows, { x, y });
  const hasFix = fixes?.hasFix ?? (() => true);
  const inFile = pickRows({ x, y, time, line: rows.lines }, samplesWhere(time.length, hasFix));
  if (inFile.time.length < 2) throw table.grid.error("the receiver had no fix: positions are 0°, 0°");
  if (inFile.time.length < time.length) {
    const unfixed = rows.lines.filter((_, row) => !hasFix(row));
    table.warnings.push(`Left out ${countRows(unfixed)} at 0°, 0°, where there was no fix.`);
  }
  moveNearOrigin(inFile);
  const samples = inTimeOrder(table, inFile);
  checkSpeeds(table, samples);
  return samples;
}
