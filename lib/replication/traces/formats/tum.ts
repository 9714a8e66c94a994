import { isKnownColumn } from "../reading/columns";
import type { DriveFormat } from "./format";
import { sampleRows, spacedRows } from "./spaced";

const COLUMNS = ["timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"];

function isPose(cells: readonly string[]): boolean {
  return cells.length === COLUMNS.length && Math.abs(Math.hypot(...cells.slice(4).map(Number)) - 1) < 0.01;
}

/** The poses of the TUM benchmark and of evo: a time, a position and a unit quaternion, with or without their names. */
export const tum: DriveFormat = {
  recognises(start) {
    const rows = sampleRows(start);
    return 2 * rows.filter(isPose).length > rows.length;
  },
  read(bytes, name, start) {
    const { header, eachRow } = spacedRows(bytes, name, start);
    return { header: header.cells.some(isKnownColumn) ? header : { ...header, cells: COLUMNS }, eachRow };
  },
};
