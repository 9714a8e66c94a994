import { itemAt } from "@/lib/arrays";
import type { DrivingTask } from "@/lib/replication/driving/task";

export type TrialKind = "practice" | "reference" | "test";

/** An instructed answer is a number from 1 to this. */
export const INSTRUCTED_OPTIONS = 5;

export interface ShownClip {
  slot: string;
  /** An index into the protocol's conditions; null for a benchmark or a practice clip. */
  condition: number | null;
}

/** A trial's part in an adaptive track. Conditions are indexes into the protocol's. */
export interface TrackTurn {
  /** Of the track, within its session. */
  number: number;
  /** The conditions that it may show, from the faintest flaw to the strongest. */
  rungs: number[];
  /** For matching, the condition that stays fixed. */
  standard?: number;
  easy?: true;
  /** Where the search for a condition's least seen clip begins. */
  firstClip: number;
}

export interface PlannedTrial {
  kind: TrialKind;
  shown: ShownClip[];
  repeat?: true;
  /** The number, from 1 to INSTRUCTED_OPTIONS, that the participant is told to choose. */
  instructed?: number;
  breakBefore?: true;
  /** Only where the participant drives. */
  driving?: DrivingTask;
  track?: TrackTurn;
  /** It can be neither fetched nor answered until the trial before it is stored. A track's `shown` is a stand-in till then. */
  pending?: true;
  /** A block begins here, with a page of its own. `value` is its factor's. */
  block?: { number: number; total: number; value: string };
}

/** The clip that a trial's answers are about: its condition's, or for a pair the first one that is no standard. */
export function subjectOf({ shown, track }: PlannedTrial): ShownClip {
  return (
    shown.find(({ condition }) => condition !== null && condition !== track?.standard) ??
    itemAt(shown, shown.length - 1)
  );
}

/** In a trial of two clips, where the subject came: 1 or 2. */
export function sideOf(trial: PlannedTrial): number | null {
  return trial.shown.length > 1 ? trial.shown.indexOf(subjectOf(trial)) + 1 : null;
}

/** The length of its clips together. */
export function trialSeconds({ shown }: PlannedTrial, secondsOf: (slot: string) => number): number {
  return shown.reduce((sum, { slot }) => sum + secondsOf(slot), 0);
}
