import { groupBy } from "@/lib/arrays";
import type { Grid } from "@/lib/tables/read-grid";

const OPTION = /^(Answer\..+)\.([^.]+)$/;
const TICK = /^(?:true|false|)$/i;

/** A crowd form writes radio buttons as columns such as "Answer.quality.4", of which one is true. This makes them one. */
export function withTicksJoined(grid: Grid): Grid {
  const { header, head } = grid;
  const groups = groupBy(header.keys(), (column) => {
    const question = OPTION.exec(header[column] ?? "")?.[1];
    return question !== undefined && head.every(({ cells }) => TICK.test(cells[column] ?? "")) ? question : column;
  });
  if (groups.size === header.length) return grid;
  const columns = [...groups.values()];
  const joined = (cells: readonly string[]) =>
    columns.map((own) => {
      if (own.length === 1) return cells[own[0] ?? 0] ?? "";
      const ticked = own.filter((column) => cells[column]?.toLowerCase() === "true");
      return ticked.map((column) => OPTION.exec(header[column] ?? "")?.[2]).join("+");
    });
  const first = (column: number) => columns[column]?.[0] ?? column;
  const rows = head.map(({ cells, line }) => ({ cells: joined(cells), line }));
  return {
    ...grid,
    header: [...groups].map(([question, own]) => (own.length > 1 ? String(question) : (header[own[0] ?? 0] ?? ""))),
    head: rows,
    firstRow: rows[0]?.cells ?? [],
    eachRow: (visit) => grid.eachRow((cells, line) => visit(joined(cells), line)),
    number: (cell, line, column) => grid.number(cell, line, first(column)),
    error: (message, line, column) => grid.error(message, line, column === undefined ? column : first(column)),
  };
}
