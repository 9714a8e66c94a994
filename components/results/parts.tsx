import type { ReactNode } from "react";
import { DataTable, type DataTableProps } from "@/components/charts/data-table";
import { Notice } from "@/components/ui/notice";
import type { TableColumn } from "@/components/ui/table";
import type { ResultTable } from "@/lib/analysis/result-tables";
import type { FamilyResult } from "@/lib/analysis/types";
import { listSome } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import type { TableFormat } from "@/lib/tables/write-table";

/** In letters. A shorter cell, such as "4.49 ± 0.24", is never broken, and a longer one is not squeezed. */
const SHORT_CELL = 22;

function unsqueezed(content: ReactNode): ReactNode {
  if (typeof content !== "string") return content;
  return <span className={content.length <= SHORT_CELL ? "whitespace-nowrap" : "block min-w-36"}>{content}</span>;
}

export const text = <Row,>(header: string, cell: TableColumn<Row>["cell"]): TableColumn<Row> => ({
  header,
  cell: (row) => unsqueezed(cell(row)),
});
export const numeric = <Row,>(header: string, cell: TableColumn<Row>["cell"]): TableColumn<Row> => ({
  ...text(header, cell),
  numeric: true,
});

export function named(tables: readonly ResultTable[], name: string): ResultTable | undefined {
  return tables.find((table) => table.name === name);
}

/** Fetches a table by its name in the API. */
export type FetchTable = (name: string, format: TableFormat) => Promise<Blob>;

type SavedTableProps<Row> = Omit<DataTableProps<Row>, "name" | "title" | "file" | "fetchFile"> & {
  /** What the API and the command line give for it. */
  file: ResultTable | undefined;
  /** The scale's id, for the file's name. */
  of?: string;
  title?: string;
  /** Given where the rows are only a page of the table. */
  fetchWhole?: FetchTable;
};

/** Nothing, without rows. */
export function SavedTable<Row>({ file, of, title, fetchWhole, ...table }: SavedTableProps<Row>): ReactNode {
  if (!file || table.rows.length === 0) return null;
  const name = of ? `${of}-${file.name}` : file.name;
  const fetchFile = fetchWhole && ((format: TableFormat) => fetchWhole(name, format));
  return <DataTable {...table} file={file} fetchFile={fetchFile} name={name} title={title ?? file.title} />;
}

export function NoteList({ notes }: { notes: readonly (string | null)[] }): ReactNode {
  const distinct = [...new Set(notes)].filter(Boolean);
  if (distinct.length === 0) return null;
  return (
    <Notice>
      {distinct.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </Notice>
  );
}

export function familyWarnings(families: readonly FamilyResult[]): string[] {
  const all = families.flatMap(({ family, warnings }) => warnings.map((warning) => ({ family, warning })));
  return [...groupBy(all, ({ warning }) => warning)].map(
    ([warning, own]) => `${listSome(own.map(({ family }) => family))}: ${warning}`,
  );
}

export interface Finding {
  label: string;
  value: string;
  detail: string;
}

export function FindingList({ findings }: { findings: readonly Finding[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(15rem,1fr))] gap-4">
      {findings.map(({ label, value, detail }) => (
        <div key={label} className="wrap-anywhere rounded-lg border border-line bg-white px-5 py-4">
          <dt className="text-muted text-sm">{label}</dt>
          <dd className="mt-1 font-semibold text-xl tracking-tight">{value}</dd>
          <dd className="mt-1 text-muted text-sm">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

export function SideBySide({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-5 empty:hidden lg:auto-cols-fr lg:grid-flow-col">{children}</div>;
}

export function ControlRow({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap items-end gap-3 *:max-w-72">{children}</div>;
}

export const VIEW_LINK_CLASS =
  "whitespace-nowrap rounded-md px-3 py-1.5 font-medium text-muted text-sm hover:bg-white hover:text-ink aria-[current]:bg-ink aria-[current]:text-white";
