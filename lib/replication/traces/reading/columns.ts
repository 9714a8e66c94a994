import { type Dimension, plainly, unitSpelled } from "./units";

interface ColumnKind {
  title: string;
  dimension: Dimension | null;
  names: ReadonlySet<string>;
  /** The names that simulators and loggers make up of several words. They count only where no usual name is found. */
  longerNames?: RegExp;
}

function kind(title: string, dimension: Dimension | null, names: string, prefixes = ""): ColumnKind {
  const joined = ["", ...prefixes.split(" ")].flatMap((prefix) => names.split(" ").map((name) => prefix + name));
  return { title, dimension, names: new Set(joined) };
}

/** One of the `cores`, with up to four of the `words` on either side. */
function among(cores: string, words: string): RegExp {
  const any = (list: string) => `(?:${list.replaceAll(" ", "|")})`;
  return new RegExp(`^${any(words)}{0,4}${any(cores)}${any(words)}{0,4}$`);
}

const OF_CAR = "car vehicle veh player ego body chassis actor agent kart cg";
const PLACE = `${OF_CAR} pos position loc location world coord coords coordinate coordinates global local map abs gps utm enu center centre pose field motion transform translation physics m(?=pos|world)`;
const OF_FIX = `${OF_CAR} gps gnss gps2 pos position location geo fix field wgs84 ins vbox raw decimal dd`;
const OF_CLOCK =
  "current cur global lap race session device system local log logger run total game sim gps utc unix epoch elapsed sample frame header field timestep ofday date in i(?=current) m(?=session|current|elapsed)";
const onAxis = (axis: string) => among(`[tp]?${axis}`, PLACE);

const TRUE_CAR = "true truth master server actual";
const REPLICA = "replica remote ghost client proxy shown displayed rendered drawn visual interpolated";
const HEADING = "heading yaw";

function axisNames(axis: string): string {
  const words = ["pos", "position", "loc", "location", "world", "worldpos", "worldposition", "coord"];
  return [axis, ...words.flatMap((word) => [word + axis, axis + word])].join(" ");
}

/** `x_true` is as common as `true_x`. */
function ofCar(title: string, dimension: Dimension, names: string, car: string): ColumnKind {
  const both = car.split(" ").flatMap((word) => names.split(" ").flatMap((name) => [word + name, name + word]));
  return kind(title, dimension, both.join(" "));
}

const COLUMNS = {
  time: {
    ...kind("time", "time", "time t timestamp seconds millis elapsed utc datetime", "gps utc game sim session elapsed"),
    longerNames: among("time timestamp stamp seconds secs? clock epoch date zeit", OF_CLOCK),
  },
  x: { ...kind("x", "position", `${axisNames("x")} east easting`), longerNames: onAxis("x") },
  y: { ...kind("y", "position", `${axisNames("y")} north northing`), longerNames: onAxis("y") },
  z: { ...kind("z", "position", axisNames("z")), longerNames: onAxis("z") },
  heading: kind("heading", "angle", HEADING),
  latitude: {
    ...kind("latitude", "angle", "lat latitude", "gps position"),
    longerNames: among("lat latitude latitudens", OF_FIX),
  },
  longitude: {
    ...kind("longitude", "angle", "lon long lng longitude", "gps position"),
    longerNames: among("lon long lng longitude longitudeew", OF_FIX),
  },
  distance: {
    ...kind("distance", "distance", "s dist distance odometer", "gps lap total"),
    longerNames: among("dist distance", `${OF_CAR} lap trip total driven travell?ed corr gps on speed m(?=lap)`),
  },
  speed: {
    ...kind("speed", "speed", "v vx vel velocity speed", "gps ground"),
    longerNames: among("speed velocity vcar vvel", `${OF_CAR} true server gps gnss ground obd corr current over 2d 3d`),
  },
  car: {
    ...kind("car", null, "car carid carindex caridx carnumber vehicle vehicleid trackid entity entityid"),
    longerNames: among("id car driver player vehicle agent actor object track", "id no number index idx name net"),
  },
  lap: {
    ...kind("lap", null, "lap lapnumber lapnum lapno lapindex lapid"),
    longerNames: among("laps?", "current completed count number num nr no idx m(?=current)"),
  },
  trueX: ofCar("true x", "position", axisNames("x"), TRUE_CAR),
  trueY: ofCar("true y", "position", axisNames("y"), TRUE_CAR),
  trueZ: ofCar("true z", "position", axisNames("z"), TRUE_CAR),
  trueHeading: ofCar("true heading", "angle", HEADING, TRUE_CAR),
  replicaX: ofCar("replica x", "position", axisNames("x"), REPLICA),
  replicaY: ofCar("replica y", "position", axisNames("y"), REPLICA),
  replicaZ: ofCar("replica z", "position", axisNames("z"), REPLICA),
  replicaHeading: ofCar("replica heading", "angle", HEADING, REPLICA),
  cameraX: ofCar("camera x", "position", axisNames("x"), "camera"),
  cameraY: ofCar("camera y", "position", axisNames("y"), "camera"),
  cameraZ: ofCar("camera z", "position", axisNames("z"), "camera"),
  jump: kind("jump", null, "jump jumped snap snapped teleport teleported"),
  packets: kind("packets", null, "sent packet packets packetsent packetssent"),
  bytes: kind("bytes", null, "bytes bytessent packetbytes"),
};

export type ColumnRole = keyof typeof COLUMNS;
export const COLUMN_ROLES = Object.keys(COLUMNS) as ColumnRole[];

export const TRACE_ROLES = ["time", "x", "y", "latitude", "longitude", "distance", "speed", "car", "lap"] as const;
export const LOG_ROLES = [
  "time",
  "car",
  "trueX",
  "trueY",
  "trueZ",
  "trueHeading",
  "replicaX",
  "replicaY",
  "replicaZ",
  "replicaHeading",
  "jump",
  "packets",
  "bytes",
] as const;

export const titleOf = (role: ColumnRole): string => COLUMNS[role].title;
export const dimensionOf = (role: ColumnRole): Dimension | null => COLUMNS[role].dimension;

/** Its cells are names, not numbers. A preamble has such words too, so they do not mark a header. */
export const isLabel = (role: ColumnRole): boolean => role === "car" || role === "lap";

const BRACKETED = /[([]([^)\]]*)[)\]]\s*$/;

/** Whether a header names a role, and the unit that it gives: "Speed (km/h)", "speed_kmh" and "speedKmh" are alike. */
export function readHeader(cell: string, role: ColumnRole): { matches: boolean; unit: string } {
  const { names, dimension } = COLUMNS[role];
  const unit = BRACKETED.exec(cell)?.[1] ?? "";
  const name = plainly(cell.replace(BRACKETED, ""));
  if (names.has(name)) return { matches: true, unit: name.endsWith("millis") ? "ms" : unit };
  if (!dimension) return { matches: false, unit };
  for (const known of names) {
    const rest = name.slice(known.length);
    if (name.startsWith(known) && unitSpelled(dimension, rest)) return { matches: true, unit: rest };
  }
  const lastWord = /(?:[_ ]([^_ ]+)|[a-z]([A-Z][a-z]*))$/.exec(cell)?.slice(1).join("") ?? "";
  return { matches: false, unit: unit || (unitSpelled(dimension, lastWord) ?? "") };
}

const LONGEST_NAME = 60;
/** A position that was an array: `mWorldPosition[0]`, or SimHub's `CarCoordinates01`. */
const NUMBERED_AXIS = /(?<=pos|position|coords|coordinates)(?:\[([0-2])\]|0([1-3]))$/i;

/** As `readHeader`, for the longer names. Null if the header is not one of them. */
export function readLongerHeader(header: string, role: ColumnRole): { unit: string } | null {
  const { longerNames, dimension }: ColumnKind = COLUMNS[role];
  if (!longerNames || header.length > LONGEST_NAME) return null;
  const cell = header.replace(NUMBERED_AXIS, (_, from0, from1) => "xyz".charAt(from0 ? Number(from0) : from1 - 1));
  const bracketed = BRACKETED.exec(cell)?.[1] ?? "";
  const name = plainly(cell.replace(BRACKETED, ""));
  if (longerNames.test(name)) return { unit: bracketed };
  if (!dimension) return null;
  for (let end = name.length - 1; end >= 0; end--) {
    const unit = name.slice(end);
    const isUnitAlone = end === 0 && dimension === "speed" && /^(?:kph|kmh|mph)$/.test(unit);
    if (isUnitAlone || (longerNames.test(name.slice(0, end)) && unitSpelled(dimension, unit))) return { unit };
  }
  return null;
}

const FRAME_NAMES = among(
  "frames? ticks? step timestep packet(?=id)",
  "id no num number count counter index idx identifier sim server physics game m(?=frame)",
);

/** Such a column stands in for a time, once its rate is known. */
export const countsFrames = (cell: string): boolean => cell.length <= LONGEST_NAME && FRAME_NAMES.test(plainly(cell));

const COMPONENT_NAMES = among(
  "v[xyz] [xyz]vel [xyz]velocity vel[xyz] velocity[xyz]",
  `${OF_CAR} world local linear m(?=world|local)`,
);

/** Whether a header names the velocity along one axis. */
export function isVelocityPart(cell: string): boolean {
  return (
    cell.length <= LONGEST_NAME && COMPONENT_NAMES.test(plainly(cell.replace(BRACKETED, "")).replace(/(?:mps|ms)$/, ""))
  );
}

export function isKnownColumn(cell: string): boolean {
  return /^\D/.test(cell) && COLUMN_ROLES.some((role) => !isLabel(role) && readHeader(cell, role).matches);
}

/** The flag of `ghostlap trace` that names a role's column. */
export function flagOf(role: ColumnRole): string {
  return `--${titleOf(role).replace(" ", "-")}${isLabel(role) ? "-column" : ""}`;
}
