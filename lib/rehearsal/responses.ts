import { itemAt } from "@/lib/arrays";
import { methodOf } from "@/lib/methods";
import { trialsInTurn } from "@/lib/methods/adaptive/next-trial";
import { trackFacts } from "@/lib/methods/adaptive/tracks";
import type { Response } from "@/lib/methods/analysis";
import { flagAnswer } from "@/lib/methods/flags";
import type { TrialAnswer } from "@/lib/protocol/answer";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { type PlannedTrial, sideOf, subjectOf } from "@/lib/protocol/trial";
import type { Qualities } from "./model";
import { answerTrial, type Rater } from "./rater";

/** One rater's answers on one scale, as the results would count them. */
export function respond(
  { protocol, scale, qualities }: { protocol: Protocol; scale: Scale; qualities: Qualities },
  plan: readonly PlannedTrial[],
  rater: Rater,
  participant: string,
): Response[] {
  const { analysis } = methodOf(protocol);
  const responses: Response[] = [];
  const given = new Map<number, TrialAnswer["ratings"]>();
  for (const [index, trial] of trialsInTurn(protocol, plan, given)) {
    const subject = subjectOf(trial);
    if (subject.condition === null) continue;
    const answer = answerTrial(protocol, trial, qualities, rater);
    given.set(index, answer.ratings);
    if (protocol.exclude.includes("attention") && flagAnswer(protocol, trial, answer).includes("attention")) return [];
    const condition = itemAt(protocol.conditions, subject.condition);
    if (isAttentionCheck(condition)) continue;
    const other = trial.shown.find((shown) => shown !== subject)?.condition ?? null;
    responses.push({
      participant,
      stimulus: condition.name,
      family: condition.family,
      level: condition.level,
      clip: subject.slot,
      trial: index,
      rating: analysis.valueFor(answer.ratings[scale.id] ?? 0, sideOf(trial)),
      other: other === null ? undefined : itemAt(protocol.conditions, other).name,
      track: trial.track && trackFacts(protocol, trial.track),
    });
  }
  return responses;
}
