import type { Cell } from "@/lib/tables/write-csv";
import { equivalenceTable, type ResultTable } from "../result-tables";
import { counted, NO_ANSWER_WORDS } from "../wording";
import { trimmedFrom } from "./panel";
import { type AdaptiveResults, type LevelEstimate, matchedLevels, type PanelResult, type TrackResult } from "./tracks";

type Columns<Row> = Record<string, (row: Row) => Cell>;
type Subject = Pick<PanelResult, "family" | "standard">;

function tableWith<Row extends Subject>(name: string, title: string, rows: readonly Row[], own: Columns<Row>) {
  const matched: Columns<Row> = {
    standardFamily: ({ standard }) => standard?.family ?? null,
    standardLevel: ({ standard }) => standard?.level ?? null,
  };
  const columns = { ...own, ...(rows.some(({ standard }) => standard) && matched) };
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  return { name, title, columns: Object.keys(columns), rows: cells };
}

const ESTIMATE: Columns<Subject & LevelEstimate> = {
  family: ({ family }) => family,
  threshold: ({ level }) => level,
  low: ({ low }) => low,
  high: ({ high }) => high,
};

const noteOn = ({ reason }: LevelEstimate): Cell => reason && NO_ANSWER_WORDS[reason];

export function trackTable(tracks: readonly TrackResult[]): ResultTable {
  return tableWith("tracks", "Each person's track", tracks, {
    participant: ({ participant }) => participant,
    ...ESTIMATE,
    trials: ({ steps }) => steps.length,
    finished: ({ finished }) => finished,
    atEnd: ({ atEnd }) => atEnd,
    note: noteOn,
  });
}

export function panelTable(panels: readonly PanelResult[]): ResultTable {
  return tableWith("panel", "The panel's levels and their spread", panels, {
    ...ESTIMATE,
    lowerQuartile: ({ quartiles }) => quartiles.low,
    upperQuartile: ({ quartiles }) => quartiles.high,
    participants: ({ participants }) => participants,
    unfinished: ({ unfinished }) => unfinished,
    tracksAtEnd: ({ atEnd }) => atEnd,
    note: noteOn,
  });
}

export function adaptiveTables(results: AdaptiveResults | undefined): ResultTable[] {
  if (!results) return [];
  return [equivalenceTable(matchedLevels(results.panels)), panelTable(results.panels), trackTable(results.tracks)];
}

/** Such as "spatial", or "time-space against spatial 6". */
export function trackName({ family, standard }: Subject): string {
  return standard ? `${family} against ${standard.family} ${standard.level}` : family;
}

export function panelNotes({ panels }: Pick<AdaptiveResults, "panels">): string[] {
  const unfinished = panels.reduce((total, panel) => total + panel.unfinished, 0);
  const cramped = panels.filter(({ atEnd, participants }) => atEnd > trimmedFrom(participants));
  return [
    ...cramped.map(
      (panel) =>
        `${trackName(panel)}: ${panel.atEnd} of ${counted(panel.participants, "finished track")} sat at an end of the ladder, which can bias the panel's level. Check the family's direction, or extend its ladder.`,
    ),
    ...(unfinished > 0 ? [`The panel's figures leave out ${counted(unfinished, "unfinished track")}.`] : []),
  ];
}
