import { linesWriter, type WrittenColumn } from "./export-lines";
import type { StoredSession } from "./stored";

export interface ExportColumn {
  name: string;
  /** For the codebook. */
  description: string;
  /** Typed by a participant or a researcher, and so left out of a data set for publication. */
  freeText?: boolean;
  /** A time, or an answer to a questionnaire, of which a data set for publication holds less. */
  personal?: "time" | "answer";
}

export interface ExportTable {
  columns: ExportColumn[];
  /** Gives a session's rows as CSV, in the named columns or else in all. */
  writer: (names?: readonly string[]) => (session: StoredSession) => string;
}

export type CellColumn<Row> = ExportColumn & WrittenColumn<Row>;

export function column<Row>(name: string, description: string, cell: CellColumn<Row>["cell"]): CellColumn<Row> {
  return { name, description, cell };
}

export function table<Row>(columns: CellColumn<Row>[], rowsOf: (session: StoredSession) => Row[]): ExportTable {
  return {
    columns,
    writer: (names) => {
      const write = linesWriter(columns.filter(({ name }) => names?.includes(name) ?? true));
      return (session) => write(rowsOf(session));
    },
  };
}

export function shared<Row>(sharedBy: (row: Row) => unknown, columns: CellColumn<Row>[]): CellColumn<Row>[] {
  return columns.map((own) => ({ ...own, sharedBy }));
}
