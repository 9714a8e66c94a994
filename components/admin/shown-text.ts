import type { TrialDetail } from "@/lib/api/sessions";

/** A pair's conditions, in the order in which they were shown. */
export function shownText({ stimulus, otherStimulus, side }: TrialDetail): string {
  if (otherStimulus === null) return stimulus;
  return side === 2 ? `${otherStimulus}, then ${stimulus}` : `${stimulus}, then ${otherStimulus}`;
}
