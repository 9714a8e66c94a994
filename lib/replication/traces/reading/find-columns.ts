import { itemAt } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import type { ColumnPlace, DriveColumn } from "./cells";
import { type ColumnRole, countsFrames, isLabel, readHeader, readLongerHeader, titleOf } from "./columns";
import { readRows } from "./read-rows";
import { type DriveTable, howToName, listHeaders, MOST_NAMED, openTable } from "./table";
import { agreedClock } from "./two-clocks";
import { plainly } from "./units";

const MOST_CLOCKS = 6;

export function columnsWhere({ grid }: DriveTable, test: (header: string) => boolean): number[] {
  return grid.header.flatMap((cell, index) => (test(cell) ? [index] : []));
}

/** The column that the settings name for a role, or else those with a usual name. */
function usualColumns(table: DriveTable, role: ColumnRole): number[] {
  const named = table.settings.columns[role];
  if (named === undefined) return columnsWhere(table, (cell) => readHeader(cell, role).matches);
  const found = [
    columnsWhere(table, (cell) => cell === named),
    /^[1-9]\d*$/.test(named) && Number(named) <= table.grid.header.length ? [Number(named) - 1] : [],
    columnsWhere(table, (cell) => cell !== "" && plainly(cell) === plainly(named)),
  ].find((indices) => indices.length > 0);
  if (found) return found;
  throw table.grid.error(`there is no column ${quoted(named)}: the columns are ${listHeaders(table)}`);
}

export function hasUsual(table: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.every((role) => usualColumns(table, role).length > 0);
}

const PLACES: ColumnRole[][] = [
  ["x", "y"],
  ["x", "z"],
  ["latitude", "longitude"],
];

/** The columns that could be a role's. A longer name never competes with a usual one, nor a frame's number with a time. */
export function columnsFor(table: DriveTable, role: ColumnRole): number[] {
  const { columns, frameRate } = table.settings;
  const frames = role === "time" && columns.time === undefined ? columnsWhere(table, countsFrames) : [];
  if (frameRate !== undefined && frames.length > 0) return frames;
  const usual = usualColumns(table, role);
  if (usual.length > 0) return usual;
  if (PLACES.flat().includes(role) && PLACES.some((pair) => hasUsual(table, ...pair))) return [];
  const longer = columnsWhere(table, (cell) => readLongerHeader(cell, role) !== null && !countsFrames(cell));
  return longer.length > 0 ? longer : frames;
}

export function has(table: DriveTable, ...roles: ColumnRole[]): boolean {
  return roles.every((role) => columnsFor(table, role).length > 0);
}

function readClocks(table: DriveTable, indices: readonly number[]): DriveColumn[] {
  const clocks = indices.slice(0, MOST_CLOCKS).map((index) => ({ role: "time" as const, index }));
  return readRows({ ...table, warnings: [] }, [], [], clocks).extras;
}

/** A clock of whole seconds, which many rows would share, gives way to a finer one with a less usual name. */
function finerClock(table: DriveTable, index: number): number | undefined {
  const firstTimes = table.grid.head.map(({ cells }) => cells[index]);
  const isCoarse = new Set(firstTimes).size < 0.7 * firstTimes.length;
  if (!isCoarse || table.settings.columns.time !== undefined || has(table, "car")) return undefined;
  const others = columnsWhere(table, (cell) => readLongerHeader(cell, "time") !== null);
  const indices = [...new Set([index, ...others])];
  return indices.length > 1 ? agreedClock(readClocks(table, indices)) : undefined;
}

export function findColumn(table: DriveTable, role: ColumnRole): number {
  const { grid } = table;
  const found = columnsFor(table, role);
  if (role === "time" && found.length === 1) return finerClock(table, itemAt(found, 0)) ?? itemAt(found, 0);
  // Of columns such as `id` and `driver`, any tells the cars apart.
  if (found.length === 1 || (found.length > 1 && isLabel(role))) return itemAt(found, 0);
  const areClocks = role === "time" && found.length > 1 && found.length <= MOST_CLOCKS;
  const agreed = areClocks ? agreedClock(readClocks(table, found)) : undefined;
  if (agreed !== undefined) return agreed;
  const listed = found
    .slice(0, MOST_NAMED)
    .map((index) => `${quoted(itemAt(grid.header, index))} (column ${index + 1})`);
  const cause =
    found.length > 1
      ? `${listed.join(" and ")} could each be the ${titleOf(role)}${areClocks ? ", and they disagree" : ""}`
      : `none of the columns ${listHeaders(table)} is known as the ${titleOf(role)}`;
  throw grid.error(`${cause}: choose its column (${howToName(role)})`);
}

export function placesOf(table: DriveTable, roles: readonly ColumnRole[]): ColumnPlace[] {
  return roles.map((role) => ({ role, index: findColumn(table, role) }));
}

/** Whether a file has a replica's column. One that cannot be read is left for its reader to explain. */
export async function looksLikeLog(bytes: Uint8Array, name: string): Promise<boolean> {
  const table = await openTable(bytes, name, { columns: {}, units: {} }).catch(() => null);
  return table !== null && has(table, "replicaX");
}
