"use client";

import { type ReactNode, use, useState } from "react";
import { Button } from "@/components/ui/button";
import { Table, type TableColumn } from "@/components/ui/table";
import { fileStem, marked, stageMark } from "@/lib/results/marked-table";
import { type OutputTable as FileTable, type TableFormat, writeTable } from "@/lib/tables/write-table";
import { Downloads } from "./downloads";
import { FRAME_CLASS, FrameHeading } from "./frame-heading";
import { Filtered, ShownStage } from "./marking";

const FORMAT_LABELS: [TableFormat, string][] = [
  ["csv", "CSV"],
  ["xlsx", "xlsx"],
  ["tex", "LaTeX"],
];
const ROWS_AT_A_TIME = 30;

export interface DataTableProps<Row> {
  /** For the saved file. */
  name: string;
  title: string;
  caption?: ReactNode;
  controls?: ReactNode;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  /** What is saved: plain cells, with numbers unrounded. */
  file: FileTable;
  /** Gives the whole table, where `rows` and `file` are only a page of it. */
  fetchFile?: (format: TableFormat) => Promise<Blob>;
}

export function DataTable<Row>({
  name,
  title,
  caption,
  controls,
  columns,
  rows,
  file,
  fetchFile,
}: DataTableProps<Row>): ReactNode {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const marks = { stage: stageMark(use(ShownStage)), people: use(Filtered) };
  const formats = FORMAT_LABELS.map(([extension, label]) => ({
    label,
    extension,
    make: async () =>
      fetchFile?.(extension) ?? new Blob([new Uint8Array(await writeTable(marked(file, marks), extension))]),
  }));
  return (
    <section className={FRAME_CLASS}>
      <FrameHeading title={title}>
        <Downloads title={title} stem={fileStem(name, marks.stage)} formats={formats} />
      </FrameHeading>
      {controls}
      <Table caption={title} columns={columns} rows={rows.slice(0, shown)} rowKey={(_, index) => index} />
      {rows.length > shown && (
        <Button size="small" onClick={() => setShown(4 * shown)}>
          Show more ({shown} of {rows.length} rows)
        </Button>
      )}
      {caption && <p className="max-w-3xl text-muted text-sm">{caption}</p>}
    </section>
  );
}
