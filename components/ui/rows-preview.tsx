import type { ReactNode } from "react";

interface RowsPreviewProps {
  header: readonly string[];
  rows: readonly (readonly string[])[];
  /** What each column was read as. One without a meaning is greyed. */
  meanings: readonly (string | undefined)[];
  /** For a file of many columns, so that those in use need no scrolling. */
  usedFirst?: boolean;
}

/** The first rows of a file, with the meaning that was given to each column. */
export function RowsPreview({ header, rows, meanings, usedFirst = false }: RowsPreviewProps): ReactNode {
  const columns = [...header.keys()];
  if (usedFirst) columns.sort((first, second) => Number(!meanings[first]) - Number(!meanings[second]));
  const cellClass = (column: number): string =>
    `max-w-56 truncate px-2 py-1 text-left ${meanings[column] ? "" : "text-muted"}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className="scrolls-sideways relative rounded-md border border-line" tabIndex={0}>
      <table className="w-full text-xs">
        <caption className="sr-only">The first rows, and what each column was read as</caption>
        <thead>
          <tr className="border-line border-b bg-paper">
            {columns.map((column) => (
              <th
                key={column}
                scope="col"
                title={header[column]}
                className={`align-top font-medium ${cellClass(column)}`}
              >
                <span className={`block ${meanings[column] ? "text-accent-dark" : "font-normal"}`}>
                  {meanings[column] ?? "not used"}
                </span>{" "}
                {header[column] || `Column ${column + 1}`}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="tabular-nums">
          {[...rows.entries()].map(([place, cells]) => (
            <tr key={place} className="border-line/70 border-b last:border-0">
              {columns.map((column) => (
                <td key={column} title={cells[column]} className={cellClass(column)}>
                  {cells[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
