import type { TrackFacts } from "@/lib/analysis/adaptive/tracks";
import { type RowKind, rowKind, type TrialRecord, trackOf } from "./records";

/** What a trial showed. */
export interface Subject {
  kind: RowKind;
  stimulus: string;
  family: string | null;
  level: number | null;
  otherStimulus: string | null;
  side: number | null;
  version: number;
  slot: string;
  clip: string;
  seconds: number;
  hasFeedback: boolean;
  track?: TrackFacts;
}

export function subjectIn(record: TrialRecord): Subject {
  const { stimulus, family, level, otherStimulus, side, slot, clip, version } = record;
  const shown = { stimulus, family, level, otherStimulus, side, slot, clip: clip.hash, seconds: clip.seconds };
  return {
    ...shown,
    kind: rowKind(record),
    version: version.number,
    hasFeedback: version.protocol.continuous !== "off",
    ...(record.planned.track && { track: trackOf(record) }),
  };
}

export const isTest = ({ kind }: Subject): boolean => kind === "test";
