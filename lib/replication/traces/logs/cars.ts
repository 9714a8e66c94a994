import { itemAt } from "@/lib/arrays";
import { CLIP_LIMIT_CARS } from "@/lib/limits";
import { significant } from "@/lib/maths/numbers";
import { intervalOf } from "@/lib/maths/search";
import { quoted } from "@/lib/tables/read-grid";
import { at, lastOf, type Series, type Timed, usualStep } from "../motion/series";
import { noteUse } from "../reading/measured";
import type { DriveRows } from "../reading/read-rows";
import type { DriveTable } from "../reading/table";

/** What a log with no column of cars calls its one car. */
export const ONLY_CAR = "1";
/** A step this many times the usual one is long enough to hide a frame. */
const LONG_STEP = 1.5;
/** In seconds. A car that is absent for longer at either end has joined late or left early. */
export const LATE_SECONDS = 0.25;

/** One car's rows, from one up to another. */
export interface CarRows {
  name: string;
  from: number;
  to: number;
}

export const listCars = (cars: readonly { name: string }[]): string => cars.map(({ name }) => quoted(name)).join(", ");

/** Of two files, one may write an accent as a character of its own, as macOS does. */
export function carNamed<Car extends { name: string }>(cars: readonly Car[], name: string): Car | undefined {
  return cars.find((car) => car.name === name) ?? cars.find((car) => car.name.normalize() === name.normalize());
}

/** Sorts the columns in place, so that each car's rows lie together in the file's order. */
export function gatherCars(table: DriveTable, rows: DriveRows, columns: readonly Series[]): CarRows[] {
  const { values: codes, names } = rows.labels("car");
  const unnamed = codes.findIndex(Number.isNaN);
  // A column that nobody chose, such as `id` or `driver`, may be unused, or count along one car's single run.
  const rises = (values: Series) => values.every((value, row) => !(value < at(values, row - 1)));
  const namesNoCar = names.length === 0 || (names.length > 1 && rises(codes) && rises(rows.column("time").values));
  if (namesNoCar && table.settings.columns.car === undefined) return [{ name: ONLY_CAR, from: 0, to: codes.length }];
  const { index } = rows.column("car");
  noteUse(table, { role: "car", index });
  if (unnamed >= 0) throw table.grid.error("the row names no car", rows.lines[unnamed], index);
  if (names.length > CLIP_LIMIT_CARS) {
    const cause = `${quoted(itemAt(names, CLIP_LIMIT_CARS))} is one car too many: a log holds up to ${CLIP_LIMIT_CARS}`;
    throw table.grid.error(cause, rows.lines[codes.indexOf(CLIP_LIMIT_CARS)], index);
  }
  const next = new Uint32Array(names.length + 1);
  for (const code of codes) next[code + 1] = (next[code + 1] ?? 0) + 1;
  const cars = names.map((name, code) => {
    next[code + 1] = itemAt(next, code + 1) + itemAt(next, code);
    return { name, from: itemAt(next, code), to: itemAt(next, code + 1) };
  });
  const places = new Uint32Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    const place = next[at(codes, row)] ?? 0;
    places[row] = place;
    next[at(codes, row)] = place + 1;
  }
  const sorted = new Float64Array(codes.length);
  for (const values of [rows.lines, ...columns]) {
    for (let row = 0; row < values.length; row++) sorted[places[row] ?? 0] = at(values, row);
    values.set(sorted);
  }
  return cars;
}

type TimedCar = Timed & { name: string };

/** A frame that the game dropped has no row for any car. One that another car has, and this one lacks, is a hole. */
function refuseHole(table: DriveTable, car: TimedCar, other: TimedCar): void {
  const step = usualStep(car.time);
  const usualFrames = Math.ceil(step / usualStep(other.time) - 0.1);
  for (let row = 1; row < car.time.length; row++) {
    const [from, to] = [at(car.time, row - 1), at(car.time, row)];
    if (to - from < LONG_STEP * step || from < at(other.time, 0)) continue;
    const next = intervalOf(other.time, from) + 1;
    if (!(at(other.time, next + 2 * usualFrames - 1) <= to)) continue;
    const between = `between lines ${car.line[row - 1]} and ${car.line[row]} (${significant(to - from, 3)} s)`;
    const cause = `car ${quoted(car.name)} is missing from this frame: it has no row ${between}`;
    throw table.grid.error(`${cause}, and a log needs one for each car and frame`, other.line[next]);
  }
}

export function refuseMissingFrames(table: DriveTable, cars: readonly TimedCar[]): void {
  const [fullest, next] = cars.toSorted((first, second) => second.time.length - first.time.length);
  if (fullest && next) for (const car of cars) refuseHole(table, car, car === fullest ? next : fullest);
}

export function comingsAndGoings(cars: readonly TimedCar[], seconds: number): string[] {
  return cars.flatMap(({ name, time, line }) => {
    const says = (verb: string, row: number) =>
      `Car ${quoted(name)} ${verb} at ${at(time, row).toFixed(2)} s (line ${line[row]}).`;
    return [
      ...(at(time, 0) > LATE_SECONDS ? [says("joins", 0)] : []),
      ...(lastOf(time) < seconds - LATE_SECONDS ? [says("leaves", time.length - 1)] : []),
    ];
  });
}
