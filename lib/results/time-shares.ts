import type { ChangeColumns } from "@/lib/analysis/feedback/change-columns";
import { type ParticipantShares, participantShares } from "@/lib/analysis/feedback/shares";
import { itemAt } from "@/lib/arrays";
import type { Subject } from "./subject";

/** Each participant's shares of time for each condition, which stand with their first test trial of it. */
export interface PackedShares {
  /** For each trial, where its shares start in `shareValues`, or -1. */
  shareStarts: Int32Array;
  shareValues: Float64Array;
}

export function hasTimeShares({ kind, hasFeedback, seconds }: Subject): boolean {
  return kind === "test" && hasFeedback && seconds > 0;
}

/** From the subjects of each session's trials. */
export function packShares(sessions: readonly (readonly Subject[])[], changes: ChangeColumns): PackedShares {
  const shareStarts = new Int32Array(changes.starts.length - 1).fill(-1);
  const values: number[] = [];
  let number = 0;
  // Feedback that was not read has no trials.
  for (const subjects of shareStarts.length > 0 ? sessions : []) {
    const conditions = new Map<string, { number: number; seconds: number }[]>();
    for (const subject of subjects) {
      const showing = { number: number++, seconds: subject.seconds };
      if (hasTimeShares(subject) && !conditions.get(subject.stimulus)?.push(showing))
        conditions.set(subject.stimulus, [showing]);
    }
    for (const showings of conditions.values()) {
      shareStarts[showings[0]?.number ?? -1] = values.length;
      const { good, ok, poor, unanswered, slider } = participantShares(changes, showings);
      values.push(good, ok, poor, unanswered, slider);
    }
  }
  return { shareStarts, shareValues: new Float64Array(values) };
}

export function unpackShares({ shareStarts, shareValues }: PackedShares, trial: number): ParticipantShares {
  const start = itemAt(shareStarts, trial);
  const at = (offset: number): number => shareValues[start + offset] ?? Number.NaN;
  return { good: at(0), ok: at(1), poor: at(2), unanswered: at(3), slider: at(4) };
}
