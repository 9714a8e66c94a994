import { itemAt } from "@/lib/arrays";
import { quoted } from "@/lib/tables/read-grid";
import { at, NumberList, numbersFrom, type Series } from "../motion/series";
import { type ColumnPlace, ColumnReader, type DriveColumn } from "./cells";
import { type ColumnRole, readHeader, readLongerHeader, titleOf } from "./columns";
import { countRows } from "./count-rows";
import { columnCalled, type DriveTable, mayCorrect } from "./table";
import { DIMENSIONS, plainly, unitSpelled } from "./units";

const SUMMARY = /^(?:totals?|sum|mean|average):?$/i;
const SPREADSHEET_ERROR = /^#[A-Z/]+[!?\d]*$/;
const NUMBER = /^[-+.,]?\d[\d.,]*$/;

function isUnitsRow(cells: readonly string[]): boolean {
  const isUnit = (cell: string) =>
    /^\[?[-–]\]?$/.test(cell) || DIMENSIONS.some((dimension) => unitSpelled(dimension, cell));
  return cells.some(isUnit) && !cells.some((cell) => NUMBER.test(cell));
}

/** Such as a row of sources, a header that comes again, or a closing remark. */
const isText = (cells: readonly string[]): boolean =>
  !cells.some((cell) => /^[-+]?[.,]?\d[\d.,e+-]*°? ?[NSEW]?$/i.test(cell));

export interface DriveRows {
  lines: Series;
  /** The lines that were left out for an empty cell. */
  incomplete: number[];
  column(role: ColumnRole): DriveColumn;
  labels(role: ColumnRole): Pick<DriveColumn, "values" | "names">;
  /** Those of the roles, and those that were asked for beside them. */
  columns: DriveColumn[];
  extras: DriveColumn[];
}

function rowsOf(lines: Series, incomplete: number[], columns: DriveColumn[], extras: DriveColumn[]): DriveRows {
  const column = (role: ColumnRole) =>
    itemAt(
      columns,
      columns.findIndex((each) => each.role === role),
    );
  return { lines, incomplete, column, labels: column, extras, columns };
}

/** `kept` rise, as `samplesWhere` gives them. */
export function keepRows(rows: DriveRows, kept: Uint32Array): DriveRows {
  if (kept.length === rows.lines.length) return rows;
  const pick = (values: Series) => numbersFrom(kept.length, (index) => at(values, kept[index] ?? 0));
  const picked = (columns: DriveColumn[]) => columns.map((column) => ({ ...column, values: pick(column.values) }));
  return rowsOf(pick(rows.lines), rows.incomplete, picked(rows.columns), picked(rows.extras));
}

const HEMISPHERES: Partial<Record<ColumnRole, string[]>> = { latitude: ["N", "S"], longitude: ["E", "W"] };

/** The letter that makes a fix negative, where the next column holds its hemisphere. */
function negativeLetter(table: DriveTable, { role, index }: ColumnPlace): string | undefined {
  const letters = HEMISPHERES[role] ?? [];
  const isBeside = table.grid.head.some(({ cells }) => letters.includes(cells[index + 1] ?? ""));
  const finding = `The hemisphere of the ${role} is in ${columnCalled(table, index + 1)}`;
  return isBeside && mayCorrect(table, finding) ? letters[1] : undefined;
}

/** Of a first cell that starts with #. It may also be a spreadsheet's error, or a racing number such as #44. */
function commentTest(table: DriveTable): (cell: string) => boolean {
  const [header = ""] = table.grid.header;
  const named = table.settings.columns.car;
  const holdsCars =
    named === undefined
      ? readHeader(header, "car").matches || readLongerHeader(header, "car") !== null
      : named === "1" || plainly(named) === plainly(header);
  let readsNumbers: boolean | undefined;
  return (cell) => {
    if (!holdsCars || !/^#\d/.test(cell)) return !SPREADSHEET_ERROR.test(cell);
    readsNumbers ??= mayCorrect(
      table,
      `Rows start with a car's number, such as ${quoted(cell)}`,
      "they were not taken for comments",
    );
    return !readsNumbers;
  };
}

/**
 * Reads the rows that have all of the `needed` columns. The `optional` ones may have empty cells. The `extras` are read
 * if they can be, and are otherwise all NaN.
 */
export function readRows(
  table: DriveTable,
  needed: readonly ColumnPlace[],
  optional: readonly ColumnPlace[] = [],
  extras: readonly ColumnPlace[] = [],
): DriveRows {
  const { grid } = table;
  const ofRoles = [...needed, ...optional].map((place) => new ColumnReader(grid, place, false));
  const readers = [...ofRoles, ...extras.map((place) => new ColumnReader(grid, place, true))];
  const negatives = readers.map(({ place }) => negativeLetter(table, place));
  const row = new Float64Array(readers.length);
  const lines = new NumberList();
  const [incomplete, comments, texts, summaries]: [number[], number[], number[], number[]] = [[], [], [], []];
  const telling = (ofRoles.at(needed.length - 1) ?? readers[0])?.place.index ?? 0;
  const isComment = commentTest(table);
  grid.eachRow((cells, line) => {
    if (cells[0]?.startsWith("#") && isComment(cells[0])) return void comments.push(line);
    if (lines.length === 0 && cells.every((cell) => /^[-=_+]{2,}$/.test(cell))) return;
    if (lines.length === 0 && isUnitsRow(cells)) {
      for (const reader of readers)
        if (plainly(cells[reader.place.index] ?? "")) reader.setUnit(itemAt(cells, reader.place.index));
      return;
    }
    if (SUMMARY.test(cells[0] ?? "")) return void summaries.push(line);
    // A look at one cell spares nearly every row the test of all.
    const last = cells[telling] ?? "";
    const code = last.charCodeAt(last.length - 1);
    const startsAsNumber = code >= 48 && code <= 57 && last.charCodeAt(0) <= 57 && !last.includes(" ");
    if (!startsAsNumber && cells.some((cell) => /\p{L}{2}/u.test(cell)) && isText(cells)) return void texts.push(line);
    let [position, complete] = [0, true];
    for (const reader of readers) {
      const value = reader.read(cells[reader.place.index] ?? "", line);
      if (Number.isNaN(value) && position < needed.length) complete = false;
      const isNegative = negatives[position] && cells[reader.place.index + 1] === negatives[position];
      row[position++] = isNegative ? -Math.abs(value) : value;
    }
    if (!complete) return void incomplete.push(line);
    lines.push(line);
    position = 0;
    for (const { list } of readers) list.push(at(row, position++));
  });
  if (comments.length > 0) table.warnings.push(`Passed over ${countRows(comments)} of comments.`);
  if (summaries.length > 0) table.warnings.push(`Passed over ${countRows(summaries)} of totals or means.`);
  if (texts.length > 0) table.warnings.push(`Passed over ${countRows(texts)} of text with no number.`);
  if (incomplete.length > 0) table.warnings.push(`Left out ${countRows(incomplete)} with an empty cell.`);
  if (lines.length < 2) {
    const columns = needed.length > 0 ? ` with ${needed.map(({ role }) => titleOf(role)).join(", ")}` : "";
    const text = texts.length > 0 ? `, and ${countRows(texts)} with no number in any cell` : "";
    throw grid.error(`a drive needs two rows or more${columns}; there are ${lines.length}${text}`);
  }
  const columns = readers.map((reader) => reader.column());
  return rowsOf(lines.values(), incomplete, columns.slice(0, ofRoles.length), columns.slice(ofRoles.length));
}
