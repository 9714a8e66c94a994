import type { ReactNode } from "react";

export interface TableColumn<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

interface TableProps<Row> {
  /** Read out by screen readers; the surrounding card shows the visible title. */
  caption: string;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
}

export function Table<Row>({ caption, columns, rows, rowKey }: TableProps<Row>): ReactNode {
  const alignment = (column: TableColumn<Row>): string => (column.numeric ? "text-right tabular-nums" : "text-left");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="relative overflow-x-auto" tabIndex={0}>
      <table className="w-full text-sm">
        <caption className="sr-only">{caption}</caption>
        <thead>
          <tr className="border-line border-b text-muted text-xs">
            {[...columns.entries()].map(([place, column]) => (
              <th key={place} scope="col" className={`px-2 py-2 align-bottom font-medium ${alignment(column)}`}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className="border-line/70 border-b last:border-0">
              {[...columns.entries()].map(([place, column]) => (
                <td key={place} className={`px-2 py-2 ${alignment(column)}`}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
