import { type Grid, quoted } from "@/lib/tables/read-grid";
import type { TableSettings } from "../settings";
import type { ColumnPlace } from "./cells";
import { type ColumnRole, flagOf } from "./columns";
import { findGrid } from "./find-grid";

export interface ListedCar {
  name: string;
  rows: number;
}

export interface ListedLap {
  name: string;
  seconds: number;
  length: number;
  whole: boolean;
}

/** A file that is being read as a drive, and what has been learnt on the way. */
export interface DriveTable {
  grid: Grid;
  settings: TableSettings;
  /** The columns that were read, each with the unit that it was taken to have. */
  used: Partial<Record<ColumnRole, { header: string; index: number; unit: string }>>;
  /** The columns that the positions were compared with. */
  compared: ColumnPlace[];
  warnings: string[];
  /** What the file's own clock reads in its first row, in seconds. */
  clockStart?: number;
  /** Whether the file shows that it cannot be meant as it is written. */
  needsCorrections: boolean;
  /** Listed if there are several, even when the file is then refused. */
  cars?: ListedCar[];
  laps?: ListedLap[];
  /** For a log whose cars face backwards or aside: the heading offset that would turn them along their path. */
  suggestedHeadingOffset?: number;
}

/**
 * Says what the file shows to be wrong, and whether to act on it. A recipe that was frozen without corrections must
 * keep its clips, so every departure from what is written, in a file that could be read without it, asks here.
 */
export function mayCorrect(table: DriveTable, finding: string, correction?: string): boolean {
  table.needsCorrections = true;
  const may = table.settings.corrections !== false;
  if (!may) table.warnings.push(`${finding}. Corrections are off, so it was read as written.`);
  else if (correction) table.warnings.push(`${finding}, so ${correction}.`);
  return may;
}

export async function openTable(bytes: Uint8Array, name: string, settings: TableSettings): Promise<DriveTable> {
  const { grid, headerless } = await findGrid(bytes, name, settings);
  const table: DriveTable = { grid, settings, used: {}, compared: [], warnings: [], needsCorrections: false };
  if (
    headerless &&
    mayCorrect(table, `Line ${grid.headerLine} holds numbers, and is not a header`, "it was read as the first row")
  ) {
    table.grid = headerless;
  }
  table.warnings.unshift(...table.grid.warnings);
  return table;
}

export const MOST_NAMED = 12;

export function listNames(names: readonly string[]): string {
  return `${names.slice(0, MOST_NAMED).join(", ")}${names.length > MOST_NAMED ? " and more" : ""}`;
}

export function listHeaders({ grid }: DriveTable): string {
  const headers = grid.header.filter(Boolean).map(quoted);
  if (headers.length === 0) return `1 to ${grid.header.length}, which have no header`;
  return listNames(headers);
}

/** A column as a message names it. */
export function columnCalled({ grid }: DriveTable, index: number): string {
  return grid.header[index] ? quoted(grid.header[index]) : `column ${index + 1}`;
}

export function howToName(role: ColumnRole): string {
  return `${flagOf(role)}, or columns.${role} in a recipe`;
}
