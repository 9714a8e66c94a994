import { TABLE_LIMIT_COLUMNS } from "@/lib/limits";
import { cellOf, isRecord, parsedJson } from "@/lib/tables/json-sources";
import type { Grid } from "@/lib/tables/read-grid";
import { anyWord, plainName, wordsIn } from "../names";

const HOLDS_ANSWERS = anyWord("responses?|answers?|ratings?|scores?|results?|data");
const OBJECT = /^\[?\s{0,9}\{\s{0,9}"/;
const DEEPEST = 3;

/** A column of JSON objects, and the columns that were made of their keys. */
export interface Unpacked {
  from: number;
  columns: number[];
}

function entriesOf(value: unknown, path: readonly string[]): [key: string, cell: string][] {
  const inner = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (!isRecord(inner) || path.length >= DEEPEST) return [[path.join("."), cellOf(inner)]];
  const entries = Object.entries(inner);
  // A crowd form writes a group of radio buttons as one true among falses.
  const ticked = entries.filter(([, each]) => each !== false);
  if (path.length > 0 && entries.length > 1 && ticked.length <= 1 && ticked.every(([, each]) => each === true))
    return [[path.join("."), ticked[0]?.[0] ?? ""]];
  return entries.flatMap(([key, each]) => entriesOf(each, [...path, key]));
}

function answersIn(cell: string): [key: string, cell: string][] | null {
  const value = OBJECT.test(cell) ? parsedJson(cell) : undefined;
  const object = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return isRecord(object) ? entriesOf(object, []) : null;
}

/** The columns that hold JSON objects of answers. Only a runner's file may have its first one far down. */
export function jsonColumns(grid: Grid): number[] {
  const named = [...grid.header.keys()].filter((column) => HOLDS_ANSWERS.test(wordsIn(grid.header[column] ?? "")));
  const found = new Set<number>();
  const look = (cells: readonly string[]) => {
    for (const column of named) if (!found.has(column) && answersIn(cells[column] ?? "")) found.add(column);
  };
  if (grid.header.includes("trial_type")) grid.eachRow(look);
  else for (const { cells } of grid.head) look(cells);
  return [...found];
}

/** Gives each key of a column's objects a column of its own. Those cells are then empty, except in `head`. */
export function withJsonUnpacked(grid: Grid, from: number): { grid: Grid; unpacked: Unpacked } {
  const places = new Map<string, number>();
  const width = grid.header.length;
  grid.eachRow((cells, line) => {
    for (const [key] of answersIn(cells[from] ?? "") ?? []) if (!places.has(key)) places.set(key, width + places.size);
    if (places.size > TABLE_LIMIT_COLUMNS)
      throw grid.error(`the JSON cells are over the limit of ${TABLE_LIMIT_COLUMNS} keys`, line, from);
  });
  const taken = new Set(grid.header.map(plainName));
  const names = [...places.keys()].map((key) => (taken.has(plainName(key)) ? `${grid.header[from]}.${key}` : key));
  const widened = (cells: readonly string[], keepsJson: boolean): readonly string[] => {
    const answers = answersIn(cells[from] ?? "");
    if (!answers) return cells;
    const row = cells.slice(0, width);
    if (!keepsJson) row[from] = "";
    for (const [key, cell] of answers) row[places.get(key) ?? from] = cell;
    return row;
  };
  return {
    grid: {
      ...grid,
      header: [...grid.header, ...names],
      head: grid.head.map(({ cells, line }) => ({
        line,
        cells: Array.from(widened(cells, true), (cell) => cell ?? ""),
      })),
      eachRow: (visit) => grid.eachRow((cells, line) => visit(widened(cells, false), line)),
      number: (cell, line, column) => grid.number(cell, line, column < width ? column : from),
      error: (message, line, column) =>
        column === undefined || column < width
          ? grid.error(message, line, column)
          : grid.error(`in ${JSON.stringify(names[column - width])}, ${message}`, line, from),
    },
    unpacked: { from, columns: [...places.values()] },
  };
}
