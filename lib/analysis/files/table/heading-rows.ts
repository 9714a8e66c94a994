import type { GridRow } from "@/lib/tables/grid-source";
import type { Grid } from "@/lib/tables/read-grid";
import type { RatingScale } from "../../scale";
import { couldBeRating, isNoAnswer, isNumeral } from "../answer-cells";

import { isKeyName } from "../rating-columns";
import { columnsMostly, echoes } from "./header";

const MOST_HEADING_ROWS = 3;
const IMPORT_ID = /^\{["']ImportId["']/;
const UNIT =
  /^(?:[[(].*[\])]|\D{0,20}-?\d{1,3} ?(?:-|–|\.\.+|to) ?\+?\d{1,3}\D{0,20}|[%#]|id|name|text|label|code|string|int|integer|number|numeric|float|units?|points?|pts|score|stars|mos|acr|likert|m?s|sec|seconds|years|c?m|k?hz|[km]?(?:bps|bit\/s)|db|fps|px)$/i;

/** The rows under the header that describe the columns: a survey's questions and ids, or units. */
function headingRows({ head, header }: Grid, scale: RatingScale | undefined): GridRow[] {
  const ids = head.slice(0, MOST_HEADING_ROWS).findIndex(({ cells }) => cells.some((cell) => IMPORT_ID.test(cell)));
  if (ids >= 0) return head.slice(0, ids + 1);
  const isRating = (cell: string) => couldBeRating(cell, scale);
  const isHeading = ({ cells }: GridRow, at: number): boolean => {
    if (cells.some(isRating)) return false;
    if (at === 0 && echoes(cells, header)) return true;
    const below = head.slice(at + 1);
    const texts = columnsMostly(below, header.length, isRating).filter((column) => !isNoAnswer(cells[column] ?? ""));
    if (texts.length === 0) return false;
    if (cells.every((cell) => isNoAnswer(cell) || UNIT.test(cell))) return true;
    const describes = cells[0] === "" || cells.some((cell) => isKeyName(cell) || /\?|\S \S+ \S/.test(cell));
    return describes && (texts.length > 1 || texts.every((column) => UNIT.test(cells[column] ?? "")));
  };
  const first = head.slice(0, MOST_HEADING_ROWS + 1).findIndex((row, at) => !isHeading(row, at));
  return head.slice(0, Math.max(0, first));
}

const textOf = (cells: readonly string[]) => cells.filter(Boolean).join("\n");

/** Where each of the header's names stands in a row, if that row is the header again, in any order. */
function headerFinder(header: readonly string[]): (cells: readonly string[]) => number[] | null {
  const named = header.filter(Boolean);
  const words = new Set(named.filter((name) => !isNumeral(name)));
  const isDistinct = new Set(named).size === named.length;
  const text = textOf(header);
  const probe = header.findIndex((name) => words.has(name));
  return (cells) => {
    if (!words.has(cells[probe] ?? "")) return null;
    if (textOf(cells) === text) return [...header.keys()];
    if (!isDistinct || cells.filter(Boolean).length !== named.length) return null;
    const places = new Map(cells.map((cell, column) => [cell, column]));
    return named.every((name) => places.has(name)) ? header.map((name) => places.get(name) ?? -1) : null;
  };
}

/** Leaves out the rows that describe the columns, of which the first is `questions`, and headers that come again. */
export function withoutHeadings(
  grid: Grid,
  scale: RatingScale | undefined,
  passOver: (what: string, line: number) => void,
): Grid & { questions?: readonly string[] } {
  const headings = headingRows(grid, scale);
  const headingTexts = new Set(headings.map(({ cells }) => textOf(cells)));
  const orderIn = headerFinder(grid.header);
  const filtered = (visit: (cells: readonly string[], line: number) => void) => {
    let order: number[] | null = null;
    let followsHeader = true;
    return (cells: readonly string[], line: number) => {
      const again = orderIn(cells);
      if (again) {
        order = again.some((column, at) => column !== at) ? again : null;
        followsHeader = true;
        return passOver("row with the header again", line);
      }
      if (followsHeader && headingTexts.has(textOf(cells))) return passOver("row of questions or units", line);
      followsHeader = false;
      visit(order ? order.map((column) => cells[column] ?? "") : cells, line);
    };
  };
  const head: GridRow[] = [];
  const gather = filtered((cells, line) => head.push({ cells, line }));
  for (const { cells, line } of grid.head) gather(cells, line);
  return {
    ...grid,
    questions: headings[0]?.cells,
    head,
    firstRow: head[0]?.cells ?? [],
    eachRow: (visit) => grid.eachRow(filtered(visit)),
  };
}
