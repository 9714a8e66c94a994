import { quoted } from "@/lib/tables/read-grid";
import type { Series } from "../motion/series";
import type { ColumnPlace, DriveColumn } from "./cells";
import { dimensionOf } from "./columns";
import type { DriveTable } from "./table";
import { sizeOf, UNITS, unitSpelled } from "./units";

export function noteUse(table: DriveTable, { role, index }: ColumnPlace, unit = ""): void {
  table.used[role] = { header: table.grid.header[index] || String(index + 1), index, unit };
}

/** The unit that the settings or the file give a column. Undefined if neither does, and null if it is not known. */
export function statedUnit(table: DriveTable, { role, unit }: DriveColumn): string | null | undefined {
  const dimension = dimensionOf(role);
  if (!dimension) return undefined;
  return table.settings.units[dimension] ?? (unit ? (unitSpelled(dimension, unit) ?? null) : undefined);
}

/**
 * A column in seconds, metres or radians: its own array, if it needs no conversion. `assume` gives the unit where
 * neither the settings nor the file do.
 */
export function measured(table: DriveTable, column: DriveColumn, assume: () => string): Series {
  const { role, index, values } = column;
  const dimension = dimensionOf(role);
  if (!dimension) {
    noteUse(table, column);
    return values;
  }
  const stated = statedUnit(table, column);
  if (stated === null) {
    const known = Object.keys(UNITS[dimension]).join(", ");
    const fix = `choose one of ${known} (--${dimension}-unit, or units.${dimension} in a recipe)`;
    throw table.grid.error(`${quoted(column.unit)} is not a known unit of ${dimension}: ${fix}`, undefined, index);
  }
  const unit = stated ?? assume();
  noteUse(table, column, unit);
  const size = sizeOf(dimension, unit);
  return size === 1 ? values : values.map((value) => value * size);
}
