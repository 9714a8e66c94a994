import { itemAt } from "@/lib/arrays";
import { randomStream, shuffled } from "@/lib/maths/random";
import type { Condition, Protocol } from "./schema";
import { benchmarkSlot, conditionSlot, isAttentionCheck } from "./slots";
import { williamsOrder, williamsOrderCount } from "./williams";

export interface ShownClip {
  slot: string;
  /** An index into the protocol's conditions; null for a benchmark or a practice clip. */
  condition: number | null;
}

/** What the design orders: one condition, or two for a pair. */
type Item = number[];

export interface TestTrial {
  item: Item;
  shown: ShownClip[];
}

const showingsOf = (condition: Condition): number => condition.clipsShown ?? condition.clips.length;

function conditionsWhere(protocol: Protocol, wanted: (condition: Condition) => boolean): number[] {
  return protocol.conditions.flatMap((condition, index) => (wanted(condition) ? [index] : []));
}

export function countTestTrials(protocol: Protocol): number {
  if (protocol.method !== "pair") return protocol.conditions.reduce((sum, condition) => sum + showingsOf(condition), 0);
  const checks = conditionsWhere(protocol, isAttentionCheck).length;
  const compared = protocol.conditions.length - checks;
  const pairs = (compared * (compared - 1)) / 2;
  return pairs === 0 ? 0 : Math.min(pairs, protocol.pairsShown ?? pairs) + checks;
}

/** Where participants see only some of the pairs, consecutive places work through all of them in turn. */
function pairsFor(protocol: Protocol, place: number): Item[] {
  const compared = conditionsWhere(protocol, (condition) => !isAttentionCheck(condition));
  const all = compared.flatMap((first, index) => compared.slice(index + 1).map((second) => [first, second]));
  const count = protocol.pairsShown ?? all.length;
  if (count >= all.length) return all;
  const dealt = shuffled(all, randomStream(protocol.seed, "pairs"));
  // Two places in a row get the same pairs, so that each is seen both ways round.
  return Array.from({ length: count }, (_, index) =>
    itemAt(dealt, (Math.floor(place / 2) * count + index) % all.length),
  );
}

/** A round shows each of its items once. A condition with several clips is in as many rounds. */
function roundsFor(protocol: Protocol, place: number): Item[][] {
  if (protocol.method === "pair") {
    return [[...pairsFor(protocol, place), ...conditionsWhere(protocol, isAttentionCheck).map((index) => [index])]];
  }
  const rounds = Math.max(...protocol.conditions.map(showingsOf));
  return Array.from({ length: rounds }, (_, round) =>
    conditionsWhere(protocol, (condition) => showingsOf(condition) > round).map((index) => [index]),
  );
}

export const isSameItem = (first: TestTrial | undefined, second: TestTrial | undefined): boolean =>
  first !== undefined && first.item.join() === second?.item.join();

/** Adds the trial at the latest position, from `earliest` on, where it has no neighbour of its own condition. */
export function insertApart<Trial extends TestTrial>(trials: Trial[], trial: Trial, earliest = 0): void {
  let position = trials.length;
  while (position >= earliest && (isSameItem(trial, trials[position - 1]) || isSameItem(trial, trials[position])))
    position--;
  trials.splice(position < earliest ? trials.length : position, 0, trial);
}

function clipsOf(
  protocol: Protocol,
  item: Item,
  swapped: boolean,
  clipOf: (condition: Condition) => number,
): ShownClip[] {
  const shown: ShownClip[] = item.map((condition) => ({
    slot: conditionSlot(condition, clipOf(itemAt(protocol.conditions, condition))),
    condition,
  }));
  if (protocol.method === "single") return shown;
  if (shown.length === 1) shown.unshift({ slot: benchmarkSlot(itemAt(shown, 0).slot), condition: null });
  return swapped && protocol.method !== "degradation" ? shown.reverse() : shown;
}

/** The test trials of one place in the balanced design, without repeats. */
export function orderTestTrials(protocol: Protocol, place: number): TestTrial[] {
  const trials: TestTrial[] = [];
  for (const [round, items] of roundsFor(protocol, place).entries()) {
    // Each full set of Williams orders is a cycle, and deals the items afresh, so that few people share an order.
    const orderCount = williamsOrderCount(items.length);
    const cycle = Math.floor(place / orderCount);
    const dealt = shuffled([...items.entries()], randomStream(protocol.seed, `cycle ${cycle}`));
    const orderAt = (shift: number): TestTrial[] =>
      williamsOrder(items.length, place, shift).map((dealtIndex) => {
        const [index, item] = itemAt(dealt, dealtIndex);
        const clipOf = (condition: Condition): number => {
          const pool = condition.clips.length;
          // Pairs of places share clips where they swap sides, and pools advance by all that one person sees.
          const turn = protocol.method === "pair" || protocol.method === "detection" ? Math.floor(place / 2) : place;
          const stride = protocol.method === "pair" || showingsOf(condition) === pool ? 1 : showingsOf(condition);
          return (turn * stride + round) % pool;
        };
        return { item, shown: clipsOf(protocol, item, (index + round + place) % 2 === 1, clipOf) };
      });
    const shift = Math.floor(randomStream(protocol.seed, `cycle ${cycle} round ${round}`)() * items.length);
    const order = isSameItem(trials.at(-1), orderAt(shift)[0]) ? orderAt(shift + 1) : orderAt(shift);
    for (const trial of order) insertApart(trials, trial);
  }
  return trials;
}

/** After this many places, every condition has come equally often in every position of the first round. */
export function countOrdersIn(protocol: Protocol): number {
  return williamsOrderCount(itemAt(roundsFor(protocol, 0), 0).length);
}
