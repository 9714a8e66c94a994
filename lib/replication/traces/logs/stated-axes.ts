import { quoted } from "@/lib/tables/read-grid";
import { AXES_NAMES, type AxesName } from "../reading/axes";
import type { DriveTable } from "../reading/table";
import { plainly } from "../reading/units";

/** The axes that were chosen, or that a log names in its column `axes`, as Ghostlap's loggers do. */
export function axesOfLog({ grid, settings }: Pick<DriveTable, "grid" | "settings">): AxesName | undefined {
  const column = grid.header.findIndex((header) => plainly(header) === "axes");
  const cell = grid.firstRow[column] ?? "";
  const stated = AXES_NAMES.find((name) => name === plainly(cell));
  if (!stated || !settings.axes || stated === settings.axes) return stated ?? settings.axes;
  const cause = `the log says that its axes are ${quoted(cell)}, but ${quoted(settings.axes)} was chosen`;
  throw grid.error(`${cause}: leave the axes out`, undefined, column);
}
