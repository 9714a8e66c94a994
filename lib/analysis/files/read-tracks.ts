import { quoted } from "@/lib/tables/read-grid";
import { MOST_LADDER_LEVELS } from "../adaptive/ladder";
import type { TrackFacts } from "../adaptive/tracks";
import { hasColumn, namedColumn } from "./rating-columns";
import type { Rows } from "./row-reader";

type TrackReader = (cells: readonly string[], line: number, level: number | null) => TrackFacts | null;

/** For our own export. It gives null for a row that is in no adaptive track. */
export function trackReader({ grid, nameIn }: Rows): TrackReader {
  if (!hasColumn(grid, "trackLadder")) return () => null;
  return (cells, line, level) => {
    const textIn = (name: string): string => nameIn(cells[namedColumn(grid, name)] ?? "");
    const refusal = (name: string, fault: string) =>
      grid.error(`${quoted(textIn(name))} ${fault}`, line, namedColumn(grid, name));
    const numberIn = (name: string): number => {
      const column = namedColumn(grid, name);
      const value = grid.number(cells[column] ?? "", line, column);
      if (value === null) throw refusal(name, "is not a number");
      return value;
    };
    if (textIn("trackLadder") === "") return null;
    const ladder = textIn("trackLadder").split(" ").map(Number);
    const rises = ladder.every((rung, at) => Number.isFinite(rung) && rung > (ladder[at - 1] ?? -Infinity));
    if (ladder.length < 2 || ladder.length > MOST_LADDER_LEVELS || !rises || level === null || !ladder.includes(level))
      throw refusal("trackLadder", "is not a rising list of levels that holds this row's");
    const family = textIn("standardFamily");
    return {
      ladder,
      length: numberIn("trackLength"),
      standard: family === "" ? null : { family, level: numberIn("standardLevel") },
      easy: textIn("trackEasy").toLowerCase() === "true",
    };
  };
}
