import { ladderOf } from "@/lib/analysis/adaptive/ladder";
import { chooseRung, type TrackStep } from "@/lib/analysis/adaptive/procedures";
import { taskFor } from "@/lib/analysis/adaptive/tasks";
import { itemAt } from "@/lib/arrays";
import type { TrialAnswer } from "@/lib/protocol/answer";
import type { Protocol } from "@/lib/protocol/schema";
import { conditionSlot } from "@/lib/protocol/slots";
import { type PlannedTrial, sideOf, subjectOf } from "@/lib/protocol/trial";
import { wasPicked } from "../choices";
import { levelOf } from "./tracks";
import { trackClips } from "./trials";

/** By the trial's index. */
export type GivenRatings = ReadonlyMap<number, TrialAnswer["ratings"]>;

function leastSeenClip(protocol: Protocol, earlier: readonly PlannedTrial[], condition: number, first: number): number {
  const seen = earlier.flatMap(({ shown }) => shown.filter((clip) => clip.condition === condition));
  const { clips } = itemAt(protocol.conditions, condition);
  const inTurn = clips.map((_, step) => (first + step) % clips.length);
  const showings = inTurn.map((clip) => seen.filter(({ slot }) => slot === conditionSlot(condition, clip)).length);
  return itemAt(inTurn, showings.indexOf(Math.min(...showings)));
}

/** A pending trial as it is to be shown. It follows from the earlier trials and their answers on the first scale alone. */
export function decideTrial(
  protocol: Protocol,
  plan: readonly PlannedTrial[],
  index: number,
  given: GivenRatings,
): PlannedTrial {
  const { pending: _, ...trial } = itemAt(plan, index);
  const { track } = trial;
  if (!track || !protocol.adaptive) return trial;
  const task = taskFor(track.standard !== undefined);
  const scale = itemAt(protocol.scales, 0).id;
  const earlier = plan.slice(0, index);
  const steps: TrackStep[] = [];
  for (const [at, each] of earlier.entries()) {
    const answer = given.get(at)?.[scale];
    if (each.track?.number !== track.number || answer === undefined) continue;
    const stimulus = track.rungs.indexOf(subjectOf(each).condition ?? -1);
    steps.push({ stimulus, yes: task.isNoticed(wasPicked(answer, sideOf(each)) === 1), easy: !!each.track.easy });
  }
  const ladder = ladderOf(
    task,
    track.rungs.map((rung) => levelOf(protocol, rung)),
  );
  const condition = itemAt(track.rungs, chooseRung(protocol.adaptive.procedure, ladder, steps, !!track.easy));
  const clip = leastSeenClip(protocol, earlier, condition, track.firstClip);
  return { ...trial, shown: trackClips(protocol, track, { condition, clip, isFirst: sideOf(trial) === 1 }) };
}

/** The index of the pending trial whose turn has come, or null. */
export function dueTrial(plan: readonly PlannedTrial[], given: GivenRatings): number | null {
  const index = plan.findIndex(({ pending }) => pending);
  return index === 0 || given.has(index - 1) ? index : null;
}

/** Each trial as it would be shown, to a caller who adds its answer to `given` before taking the next. */
export function* trialsInTurn(
  protocol: Protocol,
  plan: readonly PlannedTrial[],
  given: GivenRatings,
): Generator<[index: number, trial: PlannedTrial]> {
  const decided = [...plan];
  for (const [index, { pending }] of plan.entries()) {
    if (pending) decided[index] = decideTrial(protocol, decided, index, given);
    yield [index, itemAt(decided, index)];
  }
}

/** The first `count` trials as they were shown to someone who gave these answers. */
export function planAfter(
  protocol: Protocol,
  plan: readonly PlannedTrial[],
  given: GivenRatings,
  count = plan.length,
): PlannedTrial[] {
  const decided: PlannedTrial[] = [];
  for (const [, trial] of trialsInTurn(protocol, plan.slice(0, count), given)) decided.push(trial);
  return decided;
}
