import { OUTCOMES } from "@/lib/replication/driving/outcomes";
import type { TrialRecord } from "../records";
import { REPLAY_STANDINGS, type ReplayStanding, replayStanding, usedOutcomes } from "./standing";

// A compact page holds a row of numbers for each driven trial: its place among the page's trials, its replay's
// standing, and its outcomes, with NaN for one that it lacks.

const ROW = 2 + OUTCOMES.length;

export function packDrive({ trial }: TrialRecord, place: number): number[] {
  const outcomes = usedOutcomes(trial);
  return [
    place,
    REPLAY_STANDINGS.indexOf(replayStanding(trial)),
    ...OUTCOMES.map(({ key }) => outcomes?.[key] ?? Number.NaN),
  ];
}

export interface PackedDrive {
  place: number;
  standing: ReplayStanding;
  /** In the order of OUTCOMES. */
  outcomes: Float64Array;
}

export function unpackDrives(rows: Float64Array): PackedDrive[] {
  return Array.from({ length: rows.length / ROW }, (_, at) => ({
    place: rows[at * ROW] ?? 0,
    standing: REPLAY_STANDINGS[rows[at * ROW + 1] ?? 0] ?? "waiting",
    outcomes: rows.subarray(at * ROW + 2, (at + 1) * ROW),
  }));
}
