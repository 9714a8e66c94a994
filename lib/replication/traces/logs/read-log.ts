import { itemAt } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import { headingsAlong } from "../motion/headings";
import { at, distancesAlong, lastOf, type Series } from "../motion/series";
import { has } from "../reading/find-columns";
import { moveNearOrigin } from "../reading/ground";
import { type DriveTable, openTable } from "../reading/table";
import type { LogSettings } from "../settings";
import { comingsAndGoings, listCars } from "./cars";
import type { Frames, LoggedCar } from "./frames";
import { findJumps } from "./jumps";
import { type FileCar, type LogFile, readLogFile, type Side } from "./log-file";
import { type Alignment, joinFiles, type OpenedFile } from "./two-files";

export interface GameLog {
  /** In the order in which they first appear. */
  cars: LoggedCar[];
  seconds: number;
  /** What the log's own clock reads at time 0, in seconds. Of two files, it is the client's. */
  clockStart: number;
  /** False where either side's headings had to be taken from the motion. */
  hasHeadings: boolean;
  /** Null for a log in one file. */
  alignment: Alignment | null;
  warnings: string[];
}

export interface NamedBytes {
  bytes: Uint8Array;
  /** For messages. */
  name: string;
}

export interface LogOptions {
  /** The true cars, where the log itself has only the replicas. */
  server?: NamedBytes;
  /** What is added to the client's clock to give the server's. Left out, it is found from the motion. */
  clockOffset?: number;
  /** Reads the camera too, and refuses a last row that is cut off or a replica that goes before its true car. */
  forCheck?: boolean;
  /** Reads the camera of a client's file, without the refusals of `forCheck`. */
  withCamera?: boolean;
}

const TRUE_SIDE: Side = { noun: "true car", x: "trueX", y: "trueY", z: "trueZ", heading: "trueHeading" };
const REPLICA_SIDE: Side = { noun: "replica", x: "replicaX", y: "replicaY", z: "replicaZ", heading: "replicaHeading" };
const CAMERA: Side = { noun: "camera", x: "cameraX", y: "cameraY", z: "cameraZ", isOptional: true };
const PLAIN_ROLES = { x: "x", y: "y", z: "z", heading: "heading" } as const;

/** A snap does not turn a car, so the path is taken without them. One that only ever snaps faces as the true car does. */
function replicaHeadings(frames: Frames): Series {
  const jumps = findJumps(frames);
  const steadied = (values: Series) => {
    let [place, step] = [0, 0];
    return values.map((value, row) => {
      if (row > 0 && !jumps[row]) step = value - at(values, row - 1);
      place += step;
      return place;
    });
  };
  const path = { x: steadied(frames.replicaX), y: steadied(frames.replicaY) };
  const drives = lastOf(distancesAlong(path)) > lastOf(distancesAlong(frames)) / 2;
  return drives ? headingsAlong(frames.time, path) : frames.heading;
}

function framesOf({ sightings, jump, packets, bytes }: FileCar): Frames {
  const [truth, replica] = [itemAt(sightings, 0), itemAt(sightings, 1)];
  const { time, line, x, y } = truth;
  const frames = {
    ...{ time, line, x, y, z: replica.z && truth.z, heading: truth.heading ?? headingsAlong(time, truth) },
    ...{ replicaX: replica.x, replicaY: replica.y, replicaZ: truth.z && replica.z },
    ...{ replicaHeading: replica.heading ?? new Float64Array(time.length), jump, packets, bytes },
  };
  return replica.heading ? frames : { ...frames, replicaHeading: replicaHeadings(frames) };
}

function gameLog(table: DriveTable, { cars: inFile, clockStart }: LogFile, alignment: Alignment | null): GameLog {
  const { warnings, settings } = table;
  const chosen = inFile.filter(({ name }) => settings.car === undefined || name === settings.car);
  if (chosen.length === 0) {
    throw table.grid.error(`there is no car ${quoted(settings.car ?? "")}: the cars are ${listCars(inFile)}`);
  }
  const sightings = chosen.flatMap((car) => car.sightings);
  const [truth, replica] = [itemAt(sightings, 0), itemAt(sightings, 1)];
  moveNearOrigin(truth, ...sightings.slice(1));
  const hasHeadings = truth.heading !== null && replica.heading !== null;
  if (!hasHeadings) {
    const whose = truth.heading ? "The replica has" : replica.heading ? "The true car has" : "The cars have";
    warnings.push(`${whose} no headings, so they were taken from the motion, and show no sliding.`);
  }
  if (!truth.z !== !replica.z)
    warnings.push(`Only the ${truth.z ? "true car" : "replica"} has a height, so none was used.`);
  const cars = chosen.map((car) => ({ name: car.name, frames: framesOf(car), camera: car.sightings[2] }));
  const start = Math.min(...cars.map(({ frames }) => at(frames.time, 0)));
  if (start > 0) for (const { frames } of cars) frames.time = frames.time.map((time) => time - start);
  const seconds = Math.max(...cars.map(({ frames }) => lastOf(frames.time)));
  warnings.push(
    ...comingsAndGoings(
      cars.map(({ name, frames }) => ({ name, ...frames })),
      seconds,
    ),
  );
  return { cars, seconds, clockStart: clockStart + start, hasHeadings, alignment, warnings };
}

const cameraIn = (table: DriveTable, isWanted: boolean): Side[] => (isWanted && has(table, CAMERA.x) ? [CAMERA] : []);

/** A log that has both the true cars and their replicas. */
export function readLog(table: DriveTable, headingOffset: number, forCheck = false): GameLog {
  // Beside `displayed_x`, a plain `x` is the true car's.
  const isPlain = has(table, "replicaX", "x") && !has(table, "trueX");
  const truth = isPlain ? { ...TRUE_SIDE, ...PLAIN_ROLES } : TRUE_SIDE;
  if (has(table, truth.x) !== has(table, "replicaX") || (has(table, "x") && !has(table, truth.x))) {
    const [lacks, role] = has(table, "trueX") ? ["replica", "replica-x"] : ["true car", "true-x"];
    const fix = `choose its columns (--${role} and so on), or join the client's file with the server's (ghostlap trace --server)`;
    throw table.grid.error(`the ${lacks} is missing: no column is known as its x: ${fix}`, table.grid.headerLine);
  }
  return gameLog(
    table,
    readLogFile(table, [truth, REPLICA_SIDE, ...cameraIn(table, forCheck)], headingOffset, forCheck),
    null,
  );
}

/** A file of one side may call its columns plainly `x`, `y` and `heading`. */
async function openSide(
  { bytes, name }: NamedBytes,
  side: Side,
  settings: LogSettings,
  { forCheck = false, withCamera = forCheck }: LogOptions,
): Promise<OpenedFile> {
  const table = await openTable(bytes, name, settings);
  const other = side === TRUE_SIDE ? REPLICA_SIDE : TRUE_SIDE;
  const isPlain = !has(table, side.x) && has(table, "x");
  if (!isPlain && !has(table, side.x) && has(table, other.x)) {
    throw table.grid.error(
      `it has the ${other.noun}, not the ${side.noun}: are the two files swapped?`,
      table.grid.headerLine,
    );
  }
  const sides = [isPlain ? { ...side, ...PLAIN_ROLES } : side, ...cameraIn(table, withCamera && side === REPLICA_SIDE)];
  return { name, table, ...readLogFile(table, sides, settings.headingOffset, forCheck) };
}

/** Reads a log in one file, or a client's beside the server's. Throws an InputError with the cause and the line. */
export async function openLog(file: NamedBytes, settings: LogSettings, options: LogOptions = {}): Promise<GameLog> {
  const { server, clockOffset, forCheck = false } = options;
  if (!server) return readLog(await openTable(file.bytes, file.name, settings), settings.headingOffset, forCheck);
  const sides = [
    await openSide(server, TRUE_SIDE, settings, options),
    await openSide(file, REPLICA_SIDE, settings, options),
  ] as const;
  const { alignment, ...joined } = joinFiles(...sides, clockOffset);
  const [{ table: serverTable }, { table }] = sides;
  table.warnings.push(...serverTable.warnings.map((warning) => `In ${server.name}: ${warning}`));
  return gameLog(table, joined, alignment);
}
