import { itemAt } from "@/lib/arrays";
import type { TrialAnswer } from "@/lib/protocol/answer";
import { LONGEST_GAP_MS, MOST_DROPPED_SHARE, type TrialFlag } from "@/lib/protocol/flags";
import type { Protocol } from "@/lib/protocol/schema";
import { type PlannedTrial, sideOf, subjectOf } from "@/lib/protocol/trial";
import { methodOf } from ".";

/** An obvious clip is judged on the first scale. */
function missesObviousClip(protocol: Protocol, trial: PlannedTrial, answer: TrialAnswer): boolean {
  const { condition } = subjectOf(trial);
  const role = condition === null ? null : itemAt(protocol.conditions, condition).role;
  if (role !== "attention-low" && role !== "attention-high") return false;
  const scale = itemAt(protocol.scales, 0);
  const { analysis } = methodOf(protocol);
  const value = analysis.valueFor(answer.ratings[scale.id] ?? 0, sideOf(trial));
  return analysis.missesObviousClip(role === "attention-low" ? "low" : "high", value, scale);
}

/** The flags that follow from the answer alone; "too-fast" needs the server's clock. */
export function flagAnswer(protocol: Protocol, trial: PlannedTrial, answer: TrialAnswer): TrialFlag[] {
  const { frames, droppedFrames, longestGapMs, hiddenMs, viewings = 1 } = answer.playback;
  const raised: Partial<Record<TrialFlag, boolean>> = {
    hidden: hiddenMs > 0 || answer.earlierViewings.some(({ reason }) => reason === "hidden"),
    replayed: trial.kind !== "practice" && (viewings > 1 || answer.earlierViewings.length > 0),
    stutter: droppedFrames > MOST_DROPPED_SHARE * (frames + droppedFrames) || longestGapMs > LONGEST_GAP_MS,
    unreplayed: trial.driving && !answer.inputs,
    attention: answer.instructedAnswer !== trial.instructed || missesObviousClip(protocol, trial, answer),
  };
  return (Object.keys(raised) as TrialFlag[]).filter((flag) => raised[flag]);
}
