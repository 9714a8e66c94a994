import { itemAt } from "@/lib/arrays";
import { randomStream, shuffled } from "@/lib/maths/random";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { conditionsWhere, type TrialDesign, type TrialItem } from "@/lib/protocol/trial-design";

const comparedIn = (protocol: Protocol): number[] =>
  conditionsWhere(protocol, (condition) => !isAttentionCheck(condition));

export function countPairs(protocol: Protocol): number {
  const { length } = comparedIn(protocol);
  return (length * (length - 1)) / 2;
}

/** Where participants see only some of the pairs, consecutive places work through all of them in turn. */
function pairsFor(protocol: Protocol, place: number): TrialItem[] {
  const compared = comparedIn(protocol);
  const all = compared.flatMap((first, index) => compared.slice(index + 1).map((second) => [first, second]));
  const count = protocol.pairsShown ?? all.length;
  if (count >= all.length) return all;
  const dealt = shuffled(all, randomStream(protocol.seed, "pairs"));
  // Two places in a row get the same pairs, so that each is seen both ways round.
  return Array.from({ length: count }, (_, index) =>
    itemAt(dealt, (Math.floor(place / 2) * count + index) % all.length),
  );
}

/** An attention clip is set against its own benchmark, and not against the other conditions. */
export const pairedTrials: TrialDesign = {
  conditionsPerTrial: 2,
  addsBenchmark: true,
  swapsSides: true,
  showsAlone: isAttentionCheck,
  countTrials(protocol) {
    const pairs = countPairs(protocol);
    if (pairs === 0) return 0;
    return Math.min(pairs, protocol.pairsShown ?? pairs) + conditionsWhere(protocol, isAttentionCheck).length;
  },
  rounds: (protocol, place) => [
    [...pairsFor(protocol, place), ...conditionsWhere(protocol, isAttentionCheck).map((index) => [index])],
  ],
  poolStride: () => 1,
};
