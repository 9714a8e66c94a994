import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { sourcesOf } from "@/lib/tables/formats";
import { jsonSources } from "@/lib/tables/json-sources";
import { type Grid, type GridOptions, readGrid } from "@/lib/tables/read-grid";
import { type NamedFile, tablesIn } from "@/lib/tables/table-files";
import { withThousands } from "@/lib/tables/thousands";
import { counted, listSome } from "../../wording";
import { isOwnExport } from "../own-export";
import { type ColumnMapping, hasColumn, knownColumns, namesOf } from "../rating-columns";
import { type HeaderOptions, settleHeader } from "./header";
import { withoutHeadings } from "./heading-rows";
import { joinGrids, LINES_PER_FILE, shortNames } from "./join";
import { jsonColumns, type Unpacked, withJsonUnpacked } from "./json-cells";
import { Remarks } from "./remarks";
import { withTicksJoined } from "./ticks";

export interface TableOptions extends Pick<GridOptions, "sheet" | "decimal">, HeaderOptions {
  columns?: ColumnMapping;
}

/** One file or several, as one table with one header. */
export interface AnswerTable {
  grid: Grid;
  remarks: Remarks;
  /** A short name for each file. */
  labels: string[];
  hasHeader: boolean;
  /** By a column's name, what a survey's second row says of it. */
  questions: ReadonlyMap<string, string>;
  unpacked?: Unpacked;
}

/** A file's bytes, several files, or a table that is already open. Any file may be a zip archive of others. */
export type TableInput = Uint8Array | readonly NamedFile[] | AnswerTable;

async function openFile({ bytes, name }: NamedFile, options: TableOptions, mayBeEmpty: boolean) {
  const sources = jsonSources(bytes, name) ?? (await sourcesOf(bytes, name));
  if (mayBeEmpty && sources.every(({ head }) => head.length === 0)) return null;
  const settled: Partial<ReturnType<typeof settleHeader>> = {};
  const grid = await readGrid(bytes, name, {
    ...options,
    sources,
    isKnownColumn: knownColumns(options.columns ?? {}),
    chooseHeader: (found, head) => Object.assign(settled, settleHeader(name, found, head, options)).header,
  });
  return { name, grid, hasHeader: !settled.header?.madeUp, doubt: settled.doubt };
}

/** The column of JSON to unpack, unless the answers stand in a plain column. */
function packedAnswers(grid: Grid, mapping: ColumnMapping): number | undefined {
  if (isOwnExport(grid)) return undefined;
  const packed = jsonColumns(grid);
  const plain = { ...grid, header: grid.header.map((name, column) => (packed.includes(column) ? "" : name)) };
  const isMapped = Object.values(mapping).every((name) => name === undefined || hasColumn(grid, name));
  const names =
    mapping.rating === undefined ? namesOf("rating").filter((name) => name !== "response") : [mapping.rating];
  return isMapped && names.some((name) => hasColumn(plain, name)) ? undefined : packed[0];
}

/** `name` is for messages. */
export async function openTable(input: TableInput, name: string, options: TableOptions): Promise<AnswerTable> {
  if ("grid" in input) return input;
  const contents = [];
  for (const file of "byteLength" in input ? [{ name, bytes: input }] : input) contents.push(await tablesIn(file));
  const files = contents.flatMap(({ tables }) => tables);
  const opened = [];
  for (const file of files) opened.push(await openFile(file, options, files.length > 1));
  const filled = opened.filter((file) => file !== null);
  // A study's bundle holds its ratings beside other tables.
  const exports = filled.filter(({ grid }) => isOwnExport(grid) && hasColumn(grid, "level"));
  const bundled = exports.filter((file) => /(?:^|[\\/])ratings\.csv$/.test(file.name));
  const used = bundled.length > 0 && filled.some(({ grid }) => !isOwnExport(grid)) ? bundled : filled;
  if (used.length === 0) throw new InputError(`${name}: no file holds a table`);

  const remarks = new Remarks();
  const labels = shortNames(used.map((file) => file.name));
  const usedNames = new Set(used.map((file) => file.name));
  const unread = [
    ...files.map((file) => file.name).filter((each) => !usedNames.has(each)),
    ...contents.flatMap(({ others }) => others),
  ];
  remarks.files = used.map((file) => file.name);
  if (used.length > 1)
    remarks.notes.add(`Read ${counted(used.length, "file")} as one table: ${listSome(remarks.files)}.`);
  if (unread.length > 0) remarks.notes.add(`Did not read ${listSome(unread)}.`);
  const tell = (to: Set<string>, textsOf: (file: (typeof used)[number]) => string[]) => {
    const told = used.flatMap((file) => textsOf(file).map((text) => ({ text, name: file.name })));
    for (const [text, own] of groupBy(told, ({ text }) => text))
      to.add(used.length > 1 ? `${listSome(own.map((file) => file.name))}: ${text}` : text);
  };
  tell(remarks.notes, ({ grid }) => grid.warnings);
  tell(remarks.doubts, ({ doubt }) => (doubt ? [doubt] : []));

  const headings = new Map<number, string>();
  const questions = new Map<string, string>();
  const parts = used.map(({ grid, hasHeader }, index) => {
    const passOver = (what: string, line: number) => headings.set(index * LINES_PER_FILE + line, what);
    const { questions: asked = [], ...rows } = hasHeader
      ? withoutHeadings(grid, options.scale, passOver)
      : { ...grid, questions: [] };
    for (const [column, question] of asked.entries()) questions.set(grid.header[column] ?? "", question);
    const number = withThousands(rows, options.decimal !== undefined, (warning) => remarks.notes.add(warning));
    return { grid: { ...rows, number }, label: itemAt(labels, index) };
  });
  const mapping = options.columns ?? {};
  const joined = parts.length > 1 ? joinGrids(parts, name, knownColumns(mapping)) : itemAt(parts, 0).grid;
  const ticked = withTicksJoined(joined);
  const grid: Grid = {
    ...ticked,
    eachRow: (visit) => {
      ticked.eachRow(visit);
      for (const [line, what] of [...headings].sort(([first], [second]) => first - second)) remarks.skip(what, line);
    },
  };
  const table = { grid, remarks, labels, questions, hasHeader: used.some(({ hasHeader }) => hasHeader) };
  const packed = packedAnswers(grid, mapping);
  return packed === undefined ? table : { ...table, ...withJsonUnpacked(grid, packed) };
}
