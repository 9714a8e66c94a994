import { isInputError } from "@/lib/input-error";
import { clamp, magnitude } from "../../state";
import type { AxesName } from "../reading/axes";
import { type ColumnRole, LOG_ROLES, readHeader, TRACE_ROLES, titleOf } from "../reading/columns";
import { columnsFor, looksLikeLog } from "../reading/find-columns";
import type { DriveTable, ListedCar, ListedLap } from "../reading/table";
import type { TableSettings } from "../settings";
import { DESCRIBE_DRIVE, type DriveFileKind, type DriveSummary, sampled } from "./describe";

export interface InspectRequest {
  file: Blob;
  name: string;
  /** Left out, a table is a log if its columns say so, and otherwise a trace. */
  kind?: DriveFileKind;
  settings: Partial<TableSettings>;
}

/** What the import form shows. A file that cannot be used still gives its rows, cars and laps, so that they can be chosen. */
export interface Inspection {
  kind: DriveFileKind;
  /** Whether its headers are known as a log's. */
  hasReplica: boolean;
  header: readonly string[];
  /** The first rows, with the columns that were read before those that only check them, and the rest last. */
  preview: { header: string[]; rows: string[][]; meanings: (string | undefined)[] };
  /** As they were chosen, or as the file states them. */
  axes?: AxesName;
  /** What each column was read as. */
  meanings: (string | undefined)[];
  cars: ListedCar[];
  laps: ListedLap[];
  needsCorrections: boolean;
  /** The whole drive, whatever the stretch, at even steps of time. */
  path: { time: number; x: number; y: number; speed: number }[];
  summary: DriveSummary | null;
  error: string | null;
}

const ROWS_SHOWN = 5;
const AS_A_CHECK = ", as a check";
const MOST_CHOICES = 5000;

/** Of a file that was refused on the way, the columns that would have been read are given too. */
function meaningsIn(table: DriveTable, expected: readonly ColumnRole[]): Inspection["meanings"] {
  const meanings: Inspection["meanings"] = table.grid.header.map(() => undefined);
  const isExpected = (role: ColumnRole) => !table.used[role] && !table.compared.some((each) => each.role === role);
  for (const role of expected.filter(isExpected)) {
    try {
      const found = columnsFor(table, role);
      for (const index of found) meanings[index] = `${titleOf(role)}${found.length > 1 ? "?" : ""}`;
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
  for (const { role, index } of table.compared) meanings[index] = titleOf(role) + AS_A_CHECK;
  for (const [role, { index, unit }] of Object.entries(table.used)) {
    meanings[index] = `${titleOf(role as ColumnRole)}${unit && ` (${unit})`}`;
  }
  return meanings;
}

function previewOf({ grid }: DriveTable, meanings: Inspection["meanings"]): Inspection["preview"] {
  const rank = (column: number) => (meanings[column] ? Number(meanings[column].endsWith(AS_A_CHECK)) : 2);
  const columns = [...grid.header.keys()].sort((first, second) => rank(first) - rank(second));
  return {
    header: columns.map((column) => grid.header[column] || `Column ${column + 1}`),
    rows: grid.head.slice(0, ROWS_SHOWN).map(({ cells }) => columns.map((column) => cells[column] ?? "")),
    meanings: columns.map((column) => meanings[column]),
  };
}

function learntOf(table: DriveTable | undefined, expected: readonly ColumnRole[]) {
  const meanings = table ? meaningsIn(table, expected) : [];
  return {
    hasReplica: table?.grid.header.some((cell) => readHeader(cell, "replicaX").matches) ?? false,
    header: table?.grid.header ?? [],
    meanings,
    preview: table ? previewOf(table, meanings) : { header: [], rows: [], meanings },
    axes: table?.settings.axes,
    cars: table?.cars?.slice(0, MOST_CHOICES) ?? [],
    laps: table?.laps?.slice(0, MOST_CHOICES) ?? [],
    needsCorrections: table?.needsCorrections ?? false,
  };
}

export async function inspectFile({ file, name, kind: stated, settings }: InspectRequest): Promise<Inspection> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const kind = stated ?? ((await looksLikeLog(bytes, name)) ? "log" : "trace");
  let table: DriveTable | undefined;
  const onOpen = (opened: DriveTable) => {
    table = opened;
  };
  try {
    const { course, summary } = await DESCRIBE_DRIVE[kind](bytes, name, settings, onOpen);
    const steps = clamp(Math.round(course.seconds * 10), 200, 6000);
    const path = sampled(course, 0, course.seconds, steps).map(({ x, y, vx, vy }, step) => ({
      time: (course.seconds * step) / steps,
      x,
      y,
      speed: magnitude(vx, vy),
    }));
    return { kind, ...learntOf(table, []), path, summary, error: null };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const expected = kind === "log" ? LOG_ROLES : TRACE_ROLES;
    return { kind, ...learntOf(table, expected), path: [], summary: null, error: error.message };
  }
}
