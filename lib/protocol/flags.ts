import { itemAt } from "@/lib/arrays";
import type { Protocol } from "./schema";
import { isAttentionCheck } from "./slots";
import { type PlannedTrial, subjectOf } from "./trial";

export const MOST_DROPPED_SHARE = 0.2;
export const LONGEST_GAP_MS = 250;
/** Of the time that a session's clips take to play. The slack is for clocks and for a resumed join. */
export const LEAST_PLAUSIBLE_SHARE = 0.9;

export const TRIAL_FLAGS = {
  "too-fast": "It arrived sooner than the session's clips could have played.",
  hidden: "The page was hidden while the clip played.",
  replayed: "The clip was interrupted and shown again.",
  stutter: `Over ${MOST_DROPPED_SHARE * 100}% of frames were dropped, or one took over ${LONGEST_GAP_MS} ms.`,
  attention: "An attention check was failed.",
  departed:
    "The replay of the driver's inputs left the path that their browser took, so its driving measures are not used.",
  unreplayed:
    "It was to be driven, but its inputs are missing or could not be replayed, so it has no driving measures.",
};

export type TrialFlag = keyof typeof TRIAL_FLAGS;

export function hasAttentionCheck(protocol: Protocol, trial: PlannedTrial): boolean {
  const { condition } = subjectOf(trial);
  return (
    trial.instructed !== undefined || (condition !== null && isAttentionCheck(itemAt(protocol.conditions, condition)))
  );
}
