import { isInputError } from "@/lib/input-error";
import { clamp, magnitude } from "../../state";
import { looksLikeLog, openTable } from "../reading/table";
import type { TableSettings } from "../settings";
import { DESCRIBE_DRIVE, type DriveFileKind, type DriveSummary, sampled } from "./describe";

export interface InspectRequest {
  file: Blob;
  name: string;
  /** Left out, a table is a log if its columns say so, and otherwise a trace. */
  kind?: DriveFileKind;
  settings: Partial<TableSettings>;
}

/** What the import form shows. A file that cannot be used still gives its header, so that columns can be chosen. */
export interface Inspection {
  kind: DriveFileKind;
  header: readonly string[];
  /** The whole drive, whatever the stretch, at even steps of time. */
  path: { time: number; x: number; y: number; speed: number }[];
  summary: DriveSummary | null;
  error: string | null;
}

export async function inspectFile({ file, name, kind: stated, settings }: InspectRequest): Promise<Inspection> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const kind = stated ?? ((await looksLikeLog(bytes, name)) ? "log" : "trace");
  const table =
    kind !== "recording" && (await openTable(bytes, name, { columns: {}, units: {}, ...settings }).catch(() => null));
  const header = table ? table.grid.header : [];
  try {
    const { course, summary } = await DESCRIBE_DRIVE[kind](bytes, name, settings);
    const steps = clamp(Math.round(course.seconds * 10), 200, 6000);
    const path = sampled(course, 0, course.seconds, steps).map(({ x, y, vx, vy }, step) => ({
      time: (course.seconds * step) / steps,
      x,
      y,
      speed: magnitude(vx, vy),
    }));
    return { kind, header, path, summary, error: null };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { kind, header, path: [], summary: null, error: error.message };
  }
}
