import { cached } from "@/lib/tables/cached";
import type { RowVisitor } from "@/lib/tables/grid-source";
import { restoreInertText } from "@/lib/tables/inert-text";
import { quoted } from "@/lib/tables/read-grid";
import { listSome } from "../wording";
import { advice, columnList, columnWord } from "./advice";
import { isNoAnswer, NO, YES } from "./answer-cells";
import { starredPart } from "./names";
import { exportedScales, isOwnExport } from "./own-export";
import { markWatcher, practiceMarker } from "./practice";
import {
  findColumn,
  findColumns,
  hasColumn,
  isPattern,
  namedColumn,
  namedColumns,
  onlyColumn,
  runnersColumns,
  vagueKeyColumns,
} from "./rating-columns";
import { fileOf } from "./table/join";
import { openTable, type TableInput, type TableOptions } from "./table/open-table";

export interface RowOptions extends TableOptions {
  /** Keep only the rows that have each value in its column. */
  where?: readonly (readonly [column: string, value: string])[];
  /** Leave out the rows that have any of these values, in which a star stands for any text. */
  whereNot?: readonly (readonly [column: string, value: string])[];
  /** Columns that hold no ratings, and mark no rows. A star stands for any text. */
  ignore?: readonly string[];
  /** Columns whose values each answer carries. "stimulus", "family" and "level" may also be those that were read. */
  factors?: readonly string[];
  /** Takes family and level from names such as "spatial 7.5", for a table with no columns for them. */
  levelsFromNames?: boolean;
}

export type Row = readonly string[];
export type RowReader<Value> = (cells: Row, line: number) => Value;

const NAME_WITH_LEVEL = /^(.*[^\s_])[\s_]+(-?\d+(?:\.\d+)?)$/;
const READ_FIELDS = ["stimulus", "family", "level"] as const;

/** A column's value in a row. Without the column, it is that of an empty cell. */
function columnReader<Value>(column: number | undefined, read: (cell: string, line: number, column: number) => Value) {
  if (column === undefined) {
    const absent = read("", 0, 0);
    return () => absent;
  }
  const readCell = cached(read);
  return (cells: Row, line: number) => readCell(cells[column] ?? "", line, column);
}

/** What tables of ratings and tables of pairs share: names, the optional fields, filters and a list of what was skipped. */
export async function openRows(
  input: TableInput,
  name: string,
  options: RowOptions,
  answers: "rating" | "chosen" = "rating",
) {
  const table = await openTable(input, name, options);
  const { grid, remarks, labels } = table;
  const stated = options.columns ?? {};
  const scales = stated.rating === undefined && stated.chosen === undefined ? exportedScales(grid, answers) : [];
  const mapping = scales.length > 0 ? { ...stated, rating: scales[0] } : stated;
  if (scales.length > 1)
    remarks.notes.add(`The scale ${scales[0]} was read. For ${listSome(scales.slice(1))}, name its column (--scale).`);
  const [family, level, kind, clip, excluded, trial] = (
    ["family", "level", "kind", "clip", "excluded", "trial"] as const
  ).map((field) => findColumn(grid, field, mapping));
  const optionalColumns = { family, level, kind, clip, excluded, trial };
  for (const [field, column] of Object.entries(optionalColumns))
    if (field !== "level" || family !== undefined) remarks.mean([column], field);
  const ignored = (options.ignore ?? []).flatMap((each) =>
    each.includes("*") ? namedColumns(grid, each) : namedColumn(grid, each),
  );

  // Our own export's names are exact. Elsewhere an accent or a space may be typed in two ways, and NA is R's empty cell.
  const exact = isOwnExport(grid);
  const plainSpaces = (text: string) => (exact ? text : text.replaceAll("\u00a0", " "));
  const nameIn = (cell: string) => restoreInertText(exact ? cell : plainSpaces(cell.normalize("NFC")));
  const optionalName = (cell: string) => (cell === "" || (cell === "NA" && !exact) ? null : nameIn(cell));
  const spellings = new Map<string, string>();
  const familyNamed = (typed: string | null) => {
    if (typed === null || exact) return typed;
    const first = spellings.get(typed.toLowerCase()) ?? typed;
    spellings.set(typed.toLowerCase(), first);
    if (first !== typed) remarks.notes.add(`The family ${quoted(typed)} was taken to be ${quoted(first)}.`);
    return first;
  };
  const levelIn = (column: number | undefined) =>
    columnReader(column, (cell, line, at) => {
      const value = isNoAnswer(cell) ? null : grid.number(cell, line, at);
      if (value === null && !isNoAnswer(cell)) throw grid.error(`${quoted(cell)} is not a number`, line, at);
      return value;
    });

  const filters = [
    ...(options.where ?? []).map(([column, value]) => ({
      column,
      keeps: (cell: string) => cell === plainSpaces(value),
    })),
    ...(options.whereNot ?? []).map(([column, value]) => ({
      column,
      keeps: (cell: string) => starredPart(plainSpaces(value), cell) === null,
    })),
  ].map(({ column, keeps }) => ({ column: namedColumn(grid, column), keeps: cached((cell) => keeps(nameIn(cell))) }));
  for (const { column } of filters) remarks.meanings[column] ??= "filter";
  const filtered =
    (visit: RowVisitor): RowVisitor =>
    (cells, line) => {
      if (filters.every(({ column, keeps }) => keeps(cells[column] ?? "", line, column))) visit(cells, line);
      else remarks.skip("row outside the filter", line);
    };

  const factors = (options.factors ?? []).map((factor) => {
    const field = READ_FIELDS.find((each) => each === factor && (each === "stimulus" || !hasColumn(grid, each)));
    return { factor, field, column: field ? undefined : namedColumn(grid, factor) };
  });
  const factorColumns = factors.flatMap(({ column }) => column ?? []);
  for (const column of factorColumns) remarks.meanings[column] ??= "factor";
  const factorName = cached((cell) => (isNoAnswer(cell) && !/^none$/i.test(cell) ? null : nameIn(cell)));

  // Rows at the same levels share one object.
  const levelsOf = cached((key): Record<string, string> => {
    const values: (string | number | null)[] = JSON.parse(key);
    return Object.fromEntries(
      factors.flatMap(({ factor }, at) => (values[at] === null ? [] : [[factor, String(values[at])]])),
    );
  });

  const nameReader = (what: string) =>
    cached((cell, line, column) => {
      if (cell !== "") return nameIn(cell);
      const orSkip =
        line === grid.headerLine
          ? advice("--ignore", columnWord(grid, column))
          : advice("--where", `${columnWord(grid, column)}!=`);
      throw grid.error(`the ${what} has no name: fill it in, or leave out what has none ${orSkip}`, line, column);
    });
  const textIn = (columns: readonly number[]): RowReader<string> => {
    const [only = 0] = columns;
    if (columns.length === 1) return (cells) => cells[only] ?? "";
    return (cells) => columns.flatMap((column) => cells[column] || []).join(" ");
  };
  const labelAt = (line: number) => labels[fileOf(line)] ?? name;
  const readKind = columnReader(kind, (cell) => cell.toLowerCase() || "test");
  const isExcluded = columnReader(excluded, (cell, line, column) => {
    if (YES.test(cell) || NO.test(cell) || isNoAnswer(cell)) return YES.test(cell);
    throw grid.error(`${quoted(cell)} is neither true nor false`, line, column);
  });

  return {
    ...table,
    mapping,
    optionalColumns,
    ignored,
    factorColumns,
    isExport: exact,
    /** The column that names each row's file, where there are several. */
    fileColumn: labels.length > 1 ? grid.header.length - 1 - (table.unpacked?.columns.length ?? 0) : undefined,
    nameIn,
    family: columnReader(family, (cell) => familyNamed(optionalName(cell))),
    clip: columnReader(clip, optionalName),
    levelIn,
    level: levelIn(family === undefined ? undefined : level),
    trial: columnReader(trial, (cell) => (/^\d{1,9}(?:[.,]0+)?$/.test(cell) ? Number.parseInt(cell, 10) : undefined)),
    excluded: isExcluded,
    /** Whether a row is neither excluded nor of a kind that is set aside. */
    counts: (cells: Row, line: number) =>
      !["practice", "reference", "attention"].includes(readKind(cells, line)) && !isExcluded(cells, line),
    /** The family and level in a stimulus's name, if the user has asked for them. */
    splitName: cached((stimulus) => {
      const [, own, number] = (options.levelsFromNames && NAME_WITH_LEVEL.exec(stimulus)) || [];
      return own === undefined ? null : { family: familyNamed(own), level: Number(number) };
    }),
    factorsOf(cells: Row, read: Record<(typeof READ_FIELDS)[number], string | number | null>) {
      if (factors.length === 0) return undefined;
      const values = factors.map(({ field, column = 0 }) =>
        field ? read[field] : factorName(cells[column] ?? "", 0, column),
      );
      return levelsOf(JSON.stringify(values), 0, 0);
    },
    /** For a name that every row must have. */
    nameReader,
    /** The cells of these columns, joined. */
    textIn,
    /** The same, for a name that every row must have. */
    namesIn(columns: readonly number[], what: string): RowReader<string> {
      const [text, read] = [textIn(columns), nameReader(what)];
      return (cells, line) => read(text(cells, line), line, columns[0] ?? 0);
    },
    /** Whose a row is, unchecked. With no column for it, each file is one participant's. */
    whoseIn: (columns: readonly number[]): RowReader<string> =>
      columns.length > 0 ? textIn(columns) : (_, line) => labelAt(line),
    /** The participant's columns in a table that has many rows for each. Empty if there is none. */
    participantColumns(): number[] {
      const known = findColumns(grid, "participant", mapping);
      // An id that was typed into one screen is in no other row.
      if (known.length > 0 && (mapping.participant || !table.unpacked?.columns.includes(known[0] ?? 0))) return known;
      const recurs = (column: number) => new Set(grid.head.map(({ cells }) => cells[column])).size < grid.head.length;
      const lists = [...runnersColumns(grid, "participant", mapping), vagueKeyColumns(grid).filter(recurs).slice(0, 1)];
      const isFilled = (column: number) =>
        grid.head.some(({ cells }) => cells[column]) && !table.unpacked?.columns.includes(column);
      const column = onlyColumn(
        grid,
        "participant",
        lists.map((columns) => columns.filter(isFilled)),
      );
      if (column === undefined) return [];
      remarks.notes.add(`${columnList(grid, [column])} was taken to name the participant.`);
      return [column];
    },
    /** Reads each row's kind, and watches for marks in the columns that are not `used`, which are `spare`. */
    kindsBeside(used: readonly (number | undefined)[], whose: RowReader<string>) {
      const taken = new Set([...used, ...ignored, ...factorColumns]);
      const spare = exact
        ? []
        : [...grid.header.keys()].filter((column) => !taken.has(column) && column !== clip && column !== excluded);
      const others = spare.filter((column) => family === undefined || (column !== family && column !== level));
      // The item of a listening test marks its training still, once it is part of the stimulus.
      const added = [mapping.stimulus, mapping.first, mapping.second]
        .flatMap((name) => (name === undefined || isPattern(grid, name) ? [] : namedColumns(grid, name).slice(1)))
        .filter((column) => !ignored.includes(column));
      const isPlain = (column: number) =>
        column === kind &&
        grid.head.every(({ cells }) => /^(?:|test|practice|reference|attention)$/i.test(cells[column] ?? ""));
      const marker = practiceMarker(
        table,
        [...new Set([...others, ...added])].filter((column) => !isPlain(column)),
        whose,
      );
      const unmarked = others.filter((column) => !marker.columns.includes(column));
      const watch = markWatcher(table, unmarked);
      return {
        spare,
        kind(cells: Row, line: number): string {
          const own = marker.isPractice(cells) ? "practice" : readKind(cells, line);
          if (own !== "practice") watch(cells);
          return own;
        },
      };
    },
    eachRow: (visit: RowVisitor) => grid.eachRow(filters.length > 0 ? filtered(visit) : visit),
  };
}

export type Rows = Awaited<ReturnType<typeof openRows>>;
