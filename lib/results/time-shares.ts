import { type ParticipantShares, participantShares } from "@/lib/analysis/feedback/continuous";
import { groupBy } from "@/lib/arrays";
import { rowKind, type TrialRecord } from "./records";

/** Each participant's shares of time for each condition, which stand with their first test trial of it. */
export interface PackedShares {
  /** For each trial, where its shares start in `values`, or -1. */
  starts: Int32Array;
  values: Float64Array;
}

function hasShares(record: TrialRecord): boolean {
  const { version, clip, trial } = record;
  // Screening does not read the feedback.
  return (
    "continuous" in trial && rowKind(record) === "test" && version.protocol.continuous !== "off" && clip.seconds > 0
  );
}

/** From each session's trials. */
export function packShares(sessions: readonly (readonly TrialRecord[])[]): PackedShares {
  const starts: number[] = [];
  const values: number[] = [];
  for (const records of sessions) {
    const conditions = groupBy(records.filter(hasShares), ({ stimulus }) => stimulus);
    for (const record of records) {
      const showings = conditions.get(record.stimulus);
      starts.push(showings?.[0] === record ? values.length : -1);
      if (showings?.[0] !== record) continue;
      const { shares, slider } = participantShares(
        showings.map(({ session, stimulus, clip, trial }) => ({
          participant: session.participant,
          stimulus,
          seconds: clip.seconds,
          changes: trial.continuous,
        })),
      );
      values.push(shares.good, shares.ok, shares.poor, shares.unanswered, slider ?? Number.NaN);
    }
  }
  return { starts: new Int32Array(starts), values: new Float64Array(values) };
}

export function unpackShares({ starts, values }: PackedShares, trial: number): ParticipantShares | null {
  const start = starts[trial] ?? -1;
  if (start < 0) return null;
  const at = (offset: number): number => values[start + offset] ?? Number.NaN;
  const shares = { good: at(0), ok: at(1), poor: at(2), unanswered: at(3) };
  return { shares, answered: shares.good + shares.ok + shares.poor, slider: Number.isNaN(at(4)) ? null : at(4) };
}
