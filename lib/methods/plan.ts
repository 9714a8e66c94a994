import { itemAt } from "@/lib/arrays";
import type { BlindProtocol } from "@/lib/protocol/blind";
import { planTrials } from "@/lib/protocol/plan";
import type { Protocol } from "@/lib/protocol/schema";
import { clipsUnder, type SlotClip } from "@/lib/protocol/slots";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { williamsOrderCount } from "@/lib/protocol/williams";
import { methodOf } from ".";

// What a protocol shows, under its own method.

export function planSession(protocol: Protocol, place: number): PlannedTrial[] {
  return planTrials(methodOf(protocol).trials, protocol, place);
}

export function listClips(protocol: Protocol): SlotClip[] {
  return clipsUnder(methodOf(protocol).trials, protocol);
}

export function countTestTrials(protocol: Protocol): number {
  return methodOf(protocol).trials.countTrials(protocol);
}

/** After this many places, every condition has come equally often in every position of the first round. */
export function countOrdersIn(protocol: Protocol): number {
  return williamsOrderCount(itemAt(methodOf(protocol).trials.rounds(protocol, 0), 0).length);
}

export function blindProtocol(protocol: Protocol): BlindProtocol {
  const { method, scales, continuous, comments, questionnaires, device, language, pages, words } = protocol;
  const { presentation } = methodOf(protocol);
  return { method, presentation, scales, continuous, comments, questionnaires, device, language, pages, words };
}
