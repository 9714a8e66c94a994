import { at, extentOf, lastOf, type Positions } from "../motion/series";
import type { ColumnPlace, DriveColumn } from "./cells";
import { columnsWhere } from "./find-columns";
import { columnCalled, type DriveTable, mayCorrect } from "./table";

/** In degrees: 200 km, and a step of 500 m. A car whose steps were as few metres would not be moving. */
const AS_DEGREES = { mostExtent: 2, leastExtent: 2e-5, mostStep: 0.005 };

/** Whether x and y lie on the globe, in one order or the other, and hardly move unless they are degrees. */
export function looksLikeDegrees({ x, y }: Positions): boolean {
  const [mostX, mostY] = [x, y].map((values) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0),
  ) as [number, number];
  if (Math.min(mostX, mostY) > 90 || Math.max(mostX, mostY) > 180) return false;
  const isFixed = (_: number, row: number) => (x[row] !== 0 || y[row] !== 0) && !Number.isNaN(at(x, row) + at(y, row));
  const [east, north] = [x.filter(isFixed), y.filter(isFixed)];
  const extent = Math.max(extentOf(east), extentOf(north));
  // Kilometres from a start at the origin are as small, but degrees lie far from it.
  if (extent > AS_DEGREES.mostExtent || extent < AS_DEGREES.leastExtent || Math.max(mostX, mostY) < 5 * extent)
    return false;
  let long = 0;
  for (let row = 1; row < east.length; row++) {
    if (
      Math.abs(at(east, row) - at(east, row - 1)) + Math.abs(at(north, row) - at(north, row - 1)) >
      AS_DEGREES.mostStep
    )
      long++;
  }
  return long < east.length / 10;
}

/** The column whose header is the second axis's, with y for z or z for y. */
function twinOf(table: DriveTable, second: number): number | undefined {
  const header = table.grid.header[second] ?? "";
  const swaps: Record<string, string> = { y: "z", z: "y", Y: "Z", Z: "Y" };
  const twins = [...header.slice(0, 100)].flatMap((letter, place, letters) =>
    swaps[letter] ? letters.with(place, swaps[letter]).join("") : [],
  );
  return columnsWhere(table, (cell) => twins.includes(cell))[0];
}

/** The column that may be the axis that was not taken for the ground: by its name, or else by its place. */
export function thirdAxis(table: DriveTable, first: number, second: number): ColumnPlace[] {
  const next = second === first + 1 && second + 1 < table.grid.header.length ? second + 1 : undefined;
  const index = twinOf(table, second) ?? next;
  return index === undefined || index === first ? [] : [{ role: "z", index }];
}

/** No road is this steep, so an axis that moves by this share of the first is not a height. */
const STEEPEST = 0.3;

/**
 * The second axis on the ground: the one that was chosen, unless that is the car's height. A third column that is not
 * named as an axis may be anything, so it must pass `isGround` where the chosen one fails.
 */
export function groundAxis(
  table: DriveTable,
  first: DriveColumn,
  second: DriveColumn,
  third: DriveColumn | undefined,
  isGround: (column: DriveColumn) => boolean,
): DriveColumn {
  if (!third || third.values.some(Number.isNaN) || third.unit !== second.unit) return second;
  const moved = extentOf(third.values);
  if (moved <= 3 * extentOf(second.values) || moved <= STEEPEST * extentOf(first.values)) return second;
  if (third.index !== twinOf(table, second.index) && (isGround(second) || !isGround(third))) return second;
  const [x, height, ground] = [first, second, third].map(({ index }) => columnCalled(table, index));
  const finding = `The car moves in ${x} and ${ground}, and ${height} is its height`;
  const correction = `${ground} was read in its place. If the track is mirrored, choose its axes (--axes)`;
  return mayCorrect(table, finding, correction) ? { ...third, role: second.role } : second;
}

/** Seen from the side, a circuit is no taller than this share of its length. */
const FLATTEST_TRACK = 0.15;

/** Of a path that is nearly a line, and either goes back along it or lags its own speed in places. */
export function warnOfHeight(table: DriveTable, { x, y }: Positions, second: DriveColumn, lags: boolean): void {
  const length = extentOf(x);
  if (!(extentOf(y) < FLATTEST_TRACK * length)) return;
  const goesBack = Math.abs(lastOf(x) - at(x, 0)) < 0.7 * length;
  if (!lags && !goesBack) return;
  const finding = lags
    ? "in places moves less than the file's own speed or distance says"
    : "goes back and forth along it";
  table.warnings.push(
    `The car keeps close to one line, and ${finding}. If ${columnCalled(table, second.index)} is its height, choose the other axis on the ground (--y).`,
  );
}
