import { InputError } from "@/lib/input-error";
import { INTERVAL_METHODS, type IntervalMethod, UNNAMED_INTERVALS } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import { cached } from "@/lib/tables/cached";
import { restoreInertText } from "@/lib/tables/inert-text";
import { type Grid, quoted } from "@/lib/tables/read-grid";
import type { ConditionMeasures } from "../types";
import { hasColumn, namedColumn, namesOf } from "./rating-columns";
import { readScaleRanges, type ScaleRanges } from "./scale-ranges";

const EXPORT_COLUMNS = ["participant", "trial", "kind", "stimulus", "clip", "version", "stage"];

export function isOwnExport(grid: Grid): boolean {
  return EXPORT_COLUMNS.every((name) => hasColumn(grid, name));
}

/** Gives the stage of a row of our own export, and refuses a second one. */
export function stageReader(grid: Grid): (cells: readonly string[], line: number) => string | null {
  if (!isOwnExport(grid)) return () => null;
  const column = namedColumn(grid, "stage");
  let stage: string | undefined;
  return (cells, line) => {
    const cell = cells[column] ?? "";
    stage ??= cell;
    if (cell === stage) return stage;
    const fix = `choose one (--where stage=${stage})`;
    throw grid.error(`the stages ${quoted(stage)} and ${quoted(cell)} must not be mixed: ${fix}`, line, column);
  };
}

/** Thrown by the reader of ratings for our own export of pairs or detection, which the reader of pairs takes. */
export class HoldsChoices extends InputError {}

/** Gives the role of a row of our own export. A choice between two clips is stored as 1 or 2, and is no rating. */
export function roleReader(grid: Grid): (cells: readonly string[], line: number) => string | undefined {
  if (!isOwnExport(grid) || !hasColumn(grid, "role") || !hasColumn(grid, "method")) return () => undefined;
  const role = namedColumn(grid, "role");
  const method = namedColumn(grid, "method");
  return (cells, line) => {
    if (cells[method] !== "pair" && cells[method] !== "detection") return cells[role];
    const cause = "this is a choice between two clips, not a rating: say so (--pairs)";
    throw new HoldsChoices(grid.error(cause, line).message);
  };
}

/** What our own export says of its scales. An export of the first release says nothing. */
export function exportedRanges(grid: Grid): ScaleRanges {
  return readScaleRanges(isOwnExport(grid) ? (grid.firstRow[grid.header.lastIndexOf("scaleRanges")] ?? "") : "");
}

/** The columns of our own export that hold answers, with the one to take if none is named first. */
export function exportedScales(grid: Grid, answers: "rating" | "chosen"): string[] {
  const { header } = grid;
  if (!isOwnExport(grid) || !header.includes("level") || !header.includes("role")) return [];
  const stated = [...exportedRanges(grid).keys()].filter((id) => header.includes(id));
  const ids = stated.length > 0 ? stated : header.slice(header.indexOf("level") + 1, header.indexOf("role"));
  const usual = answers === "rating" ? ["rating", "accuracy"] : namesOf(answers);
  return [...new Set([...usual.filter((id) => (stated.length > 0 ? stated : header).includes(id)), ...ids])];
}

export interface ExportedFamily {
  name: string;
  direction: Direction;
  unit: string;
  intervals?: IntervalMethod;
}

/** Gathers how each family is analysed, where the table is our own export and has them. */
export function familyCollector(grid: Grid) {
  const [direction = -1, unit = -1, method = -1] = ["familyDirection", "familyUnit", "intervalMethod"].map((name) =>
    isOwnExport(grid) ? grid.header.lastIndexOf(name) : -1,
  );
  const families = new Map<string, ExportedFamily>();
  return {
    add(name: string | null, cells: readonly string[]): void {
      if (direction < 0 || name === null || families.has(name)) return;
      const stated = cells[direction];
      if (stated !== "falling" && stated !== "rising") return;
      const intervals = INTERVAL_METHODS.find((each) => each === cells[method]);
      families.set(name, { name, direction: stated, unit: restoreInertText(cells[unit] ?? ""), intervals });
    },
    families: (): ExportedFamily[] => [...families.values()],
  };
}

/** A direction that the user gives for every family takes the place of the file's. */
export function exportedDirections(
  families: readonly ExportedFamily[],
  given: Direction | undefined,
  turn: (direction: Direction) => Direction = (direction) => direction,
): Record<string, Direction> {
  return given ? {} : Object.fromEntries(families.map(({ name, direction }) => [name, turn(direction)]));
}

/** Only our own export has a stage. One that names no method gives again the intervals that were published with it. */
export function exportedIntervals(file: {
  stage: string | null;
  families: ExportedFamily[];
}): IntervalMethod | undefined {
  return file.stage === null ? undefined : (file.families[0]?.intervals ?? UNNAMED_INTERVALS);
}

/** Averages, for each stimulus, those of the named measures that the table has. */
export function measureCollector(grid: Grid, names: readonly string[]) {
  const columns = names
    .filter((name) => hasColumn(grid, name))
    .map((name) => ({ name, column: namedColumn(grid, name), read: cached(grid.number) }));
  const stimuli = new Map<string, { total: number; count: number }[]>();
  return {
    columns: columns.map(({ column }) => column),
    add(stimulus: string, cells: readonly string[], line: number): void {
      if (columns.length === 0) return;
      const sums = stimuli.get(stimulus) ?? columns.map(() => ({ total: 0, count: 0 }));
      stimuli.set(stimulus, sums);
      columns.forEach(({ column, read }, index) => {
        const value = read(cells[column] ?? "", line, column);
        const sum = sums[index];
        if (value === null || !sum) return;
        sum.total += value;
        sum.count++;
      });
    },
    conditions: (): ConditionMeasures[] =>
      [...stimuli].map(([stimulus, sums]) => ({
        stimulus,
        measures: Object.fromEntries(
          sums.flatMap(({ total, count }, index) => (count > 0 ? [[columns[index]?.name, total / count]] : [])),
        ),
      })),
  };
}

/** Gives the assigned group of a row of our own export. A scale of that name stands before `role`, and is no group. */
export function groupReader(grid: Grid): (cells: readonly string[]) => string | undefined {
  const column = isOwnExport(grid) ? grid.header.lastIndexOf("group") : -1;
  if (column <= grid.header.indexOf("role")) return () => undefined;
  return (cells) => restoreInertText(cells[column] ?? "");
}
