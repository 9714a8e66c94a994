import { type Dimension, plainly, unitSpelled } from "./units";

interface ColumnKind {
  title: string;
  dimension: Dimension | null;
  names: ReadonlySet<string>;
}

function kind(title: string, dimension: Dimension | null, names: string, prefixes = ""): ColumnKind {
  const joined = ["", ...prefixes.split(" ")].flatMap((prefix) => names.split(" ").map((name) => prefix + name));
  return { title, dimension, names: new Set(joined) };
}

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
  time: kind(
    "time",
    "time",
    "time t timestamp seconds millis elapsed utc datetime",
    "gps utc game sim session elapsed",
  ),
  x: kind("x", "position", `${axisNames("x")} east easting`),
  y: kind("y", "position", `${axisNames("y")} north northing`),
  z: kind("z", "position", axisNames("z")),
  heading: kind("heading", "angle", HEADING),
  latitude: kind("latitude", "angle", "lat latitude", "gps position"),
  longitude: kind("longitude", "angle", "lon long lng longitude", "gps position"),
  distance: kind("distance", "distance", "s dist distance odometer", "gps lap total"),
  speed: kind("speed", "speed", "v vx vel velocity speed", "gps ground"),
  car: kind("car", null, "car carid carindex caridx carnumber vehicle vehicleid trackid entity entityid id driver"),
  lap: kind("lap", null, "lap laps lapnumber lapnum lapno lapcount lapindex lapid currentlapnum completedlaps"),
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

export const TRACE_ROLES = ["time", "x", "y", "latitude", "longitude", "distance", "speed"] as const;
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

export function isKnownColumn(cell: string): boolean {
  return /^\D/.test(cell) && COLUMN_ROLES.some((role) => !isLabel(role) && readHeader(cell, role).matches);
}

/** The flag of `ghostlap trace` that names a role's column. */
export function flagOf(role: ColumnRole): string {
  return `--${titleOf(role).replace(" ", "-")}${isLabel(role) ? "-column" : ""}`;
}
