import type { ReactNode } from "react";

/** How a cell is laid out in a stacked row: after its column's header, without it, or on a line of its own. */
const STACKED_CELLS = {
  labelled:
    "max-md:before:me-1.5 max-md:before:inline-block max-md:before:text-muted max-md:before:text-xs max-md:before:content-[attr(data-header)]",
  bare: "",
  line: "max-md:basis-full",
};

export interface TableColumn<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
  /** For text that users wrote, in which one long word must not squeeze the other columns. */
  wraps?: boolean;
  /** Default: labelled. */
  stacked?: keyof typeof STACKED_CELLS;
}

interface TableProps<Row> {
  /** Read out by screen readers; the surrounding card shows the visible title. */
  caption: string;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
  /** On a narrow screen each row becomes a few lines, and nothing scrolls. For rows that are read one at a time. */
  stacks?: boolean;
}

export function Table<Row>({ caption, columns, rows, rowKey, stacks = false }: TableProps<Row>): ReactNode {
  const ifStacks = (classes: string): string => (stacks ? classes : "");
  const alignment = ({ numeric }: TableColumn<Row>): string => (numeric ? "text-right tabular-nums" : "text-left");
  const cellClass = (column: TableColumn<Row>): string =>
    [
      "px-2 py-2",
      alignment(column),
      column.wraps ? "wrap-anywhere min-w-40" : "",
      ifStacks("max-md:min-w-0 max-md:p-0 max-md:text-left max-md:empty:hidden"),
      ifStacks(STACKED_CELLS[column.stacked ?? "labelled"]),
    ].join(" ");
  const rowClass = ifStacks(
    "max-md:flex max-md:flex-wrap max-md:items-baseline max-md:gap-x-4 max-md:gap-y-1 max-md:py-3",
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="scrolls-sideways relative" tabIndex={0}>
      <table className={`w-full text-sm ${ifStacks("max-md:block")}`}>
        <caption className="sr-only">{caption}</caption>
        <thead className={ifStacks("max-md:hidden")}>
          <tr className="border-line border-b text-muted text-xs">
            {[...columns.entries()].map(([place, column]) => (
              <th key={place} scope="col" className={`px-2 py-2 align-bottom font-medium ${alignment(column)}`}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className={ifStacks("max-md:block")}>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className={`border-line/70 border-b last:border-0 ${rowClass}`}>
              {[...columns.entries()].map(([place, column]) => (
                <td key={place} data-header={stacks ? column.header : undefined} className={cellClass(column)}>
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
