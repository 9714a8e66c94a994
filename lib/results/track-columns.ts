import type { TrackFacts } from "@/lib/analysis/adaptive/tracks";
import type { Cell } from "@/lib/tables/write-csv";
import { type TrialRecord, trackOf } from "./records";
import type { StoredVersion } from "./stored";

const COLUMNS: [name: string, description: string, cell: (track: TrackFacts) => Cell][] = [
  ["trackLadder", "The levels that the trial's adaptive track could show.", ({ ladder }) => ladder.join(" ")],
  ["trackLength", "How many trials that track was to have.", ({ length }) => length],
  ["trackEasy", "Whether the trial showed an end of the ladder, whatever the answers.", ({ easy }) => easy],
  ["standardFamily", "In matching, the family of the fixed condition.", ({ standard }) => standard?.family ?? null],
  ["standardLevel", "In matching, the level of the fixed condition.", ({ standard }) => standard?.level ?? null],
];

/** The columns of ratings.csv with which its tracks can be fitted again. Only an adaptive study has them. */
export function trackColumns(versions: readonly StoredVersion[]) {
  if (!versions.some(({ protocol }) => protocol.adaptive)) return [];
  return COLUMNS.map(([name, description, cellOf]) => ({
    name,
    description,
    cell: (record: TrialRecord): Cell => {
      const track = trackOf(record);
      return track ? cellOf(track) : null;
    },
  }));
}
