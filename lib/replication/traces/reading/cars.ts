import { quoted } from "@/lib/tables/read-grid";
import { magnitude } from "../../state";
import { at, NumberList, type Positions, quantileOf, type Series, samplesWhere, stepLength } from "../motion/series";
import type { ColumnPlace, DriveColumn } from "./cells";
import { columnsFor } from "./find-columns";
import { noteUse } from "./measured";
import { type DriveRows, keepRows } from "./read-rows";
import { columnCalled, type DriveTable, howToName, type ListedCar, listNames, mayCorrect } from "./table";

const MOST_CAR_COLUMNS = 4;

/**
 * The columns that may tell cars apart. Where none is named so, but the first rows share their times, it is any whose
 * few labels make those rows differ.
 */
export function carColumns(table: DriveTable, hasClock: boolean): ColumnPlace[] {
  const { head } = table.grid;
  const [time] = hasClock ? columnsFor(table, "time") : [];
  const distinct = (...columns: number[]) =>
    new Set(head.map(({ cells }) => columns.map((column) => cells[column]).join("\n"))).size / head.length;
  // Large numbers are more likely the fractions of a coarse clock's second.
  const holdsLabels = (column: number) => head.every(({ cells }) => !(Number(cells[column]) >= 100));
  const named = columnsFor(table, "car");
  const found =
    named.length > 0 || time === undefined || !(distinct(time) < 0.7)
      ? named
      : [...table.grid.header.keys()].filter(
          (column) => holdsLabels(column) && distinct(column) <= 0.5 && distinct(time, column) === 1,
        );
  return found.slice(0, MOST_CAR_COLUMNS).map((index) => ({ role: "car", index }));
}

function carsIn({ values, names }: DriveColumn): ListedCar[] {
  const cars = names.map((name) => ({ name, rows: 0 }));
  for (const code of values) {
    const car = cars[code];
    if (car) car.rows++;
  }
  return cars.filter(({ rows }) => rows > 0);
}

/**
 * Whether a column's labels are different cars: where the label changes, the clock stands or goes back, or the position
 * leaps. A row's own number fails this, and so does a change of driver.
 */
function partsCars(column: DriveColumn, path: Positions, time: Series | null): boolean {
  const { values } = column;
  const count = carsIn(column).length;
  if (count < 2 || 2 * count > values.length) return false;
  const lastRows = new Int32Array(column.names.length).fill(-1);
  const [ownSteps, ownSpeeds, ownTicks] = [new NumberList(), new NumberList(), new NumberList()];
  const secondsBetween = (from: number, to: number) => (time ? at(time, to) - at(time, from) : 1);
  values.forEach((code, row) => {
    const last = lastRows[code] ?? -1;
    lastRows[code] = row;
    if (last < 0) return;
    const step = magnitude(at(path.x, row) - at(path.x, last), at(path.y, row) - at(path.y, last));
    ownTicks.push(secondsBetween(last, row));
    if (step === 0 || secondsBetween(last, row) === 0) return;
    ownSteps.push(step);
    ownSpeeds.push(step / Math.abs(secondsBetween(last, row)));
  });
  const [step, speed] = [quantileOf(ownSteps.values(), 0.9), quantileOf(ownSpeeds.values(), 0.9)];
  const forwards = Math.sign(quantileOf(ownTicks.values(), 0.5));
  if (forwards === 0) return false;
  const changes = samplesWhere(values.length - 1, (row) => !Object.is(values[row], values[row + 1]));
  const breaks = changes.filter((row) => {
    const [length, seconds] = [stepLength(path, row), forwards * secondsBetween(row, row + 1)];
    return seconds <= 0 || length > 10 * step || length > 3 * speed * seconds;
  });
  return 2 * breaks.length >= changes.length;
}

const isSame = (name: string, wanted: string): boolean => name === wanted || Number(name) === Number(wanted);

/** The rows of the chosen car. A file of several is refused, with their names, until one is chosen. */
export function oneCar(table: DriveTable, rows: DriveRows, path: Positions, time: Series | null): DriveRows {
  const { grid, settings } = table;
  const labelled = rows.extras
    .filter(({ role }) => role === "car")
    .sort((first, second) => second.names.length - first.names.length);
  const { car: wanted } = settings;
  const column =
    labelled.find((each) => settings.columns.car !== undefined || partsCars(each, path, time)) ??
    labelled.find(({ names }) => wanted !== undefined && names.some((name) => isSame(name, wanted)));
  if (!column) {
    if (wanted === undefined) return rows;
    throw grid.error(
      `no column holds the car ${quoted(wanted)}: choose the column that tells the cars apart (${howToName("car")})`,
    );
  }
  const cars = carsIn(column);
  if (cars.length > 1 || wanted !== undefined) table.cars = cars;
  noteUse(table, column);
  const where = columnCalled(table, column.index);
  const listed = listNames(cars.map(({ name }) => (/^[\w.-]{1,30}$/.test(name) ? name : quoted(name))));
  if (wanted === undefined) {
    if (cars.length < 2 || !mayCorrect(table, `The column ${where} tells ${cars.length} cars apart`)) return rows;
    throw grid.error(
      `it holds ${cars.length} cars, which ${where} calls ${listed}: choose one (--car, or car in a recipe)`,
    );
  }
  const code = column.names.includes(wanted)
    ? column.names.indexOf(wanted)
    : column.names.findIndex((name) => isSame(name, wanted));
  const kept = samplesWhere(column.values.length, (row) => column.values[row] === code);
  if (kept.length === 0) throw grid.error(`there is no car ${quoted(wanted)}: ${where} has ${listed} (--car)`);
  if (kept.length === 1)
    throw grid.error(`the car ${quoted(wanted)} has one row, and a drive needs two or more: choose another (--car)`);
  return keepRows(rows, kept);
}
