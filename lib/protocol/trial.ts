import { itemAt } from "@/lib/arrays";

export type TrialKind = "practice" | "reference" | "test";

/** An instructed answer is a number from 1 to this. */
export const INSTRUCTED_OPTIONS = 5;

export interface ShownClip {
  slot: string;
  /** An index into the protocol's conditions; null for a benchmark or a practice clip. */
  condition: number | null;
}

export interface PlannedTrial {
  kind: TrialKind;
  shown: ShownClip[];
  repeat?: true;
  /** The number, from 1 to INSTRUCTED_OPTIONS, that the participant is told to choose. */
  instructed?: number;
  breakBefore?: true;
  /** A block begins here, with a page of its own. `value` is its factor's. */
  block?: { number: number; total: number; value: string };
}

/** The clip that a trial's answers are about: its condition's, or for a pair the first one's. */
export function subjectOf({ shown }: PlannedTrial): ShownClip {
  return shown.find(({ condition }) => condition !== null) ?? itemAt(shown, shown.length - 1);
}

/** In a trial of two clips, where the subject came: 1 or 2. */
export function sideOf(trial: PlannedTrial): number | null {
  return trial.shown.length > 1 ? trial.shown.indexOf(subjectOf(trial)) + 1 : null;
}

/** The length of its clips together. */
export function trialSeconds({ shown }: PlannedTrial, secondsOf: (slot: string) => number): number {
  return shown.reduce((sum, { slot }) => sum + secondsOf(slot), 0);
}
