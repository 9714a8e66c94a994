import { itemAt } from "@/lib/arrays";
import { randomStream, shuffled } from "@/lib/maths/random";
import { narrowedTo } from "./groups";
import type { Protocol } from "./schema";
import { benchmarkSlot, conditionSlot } from "./slots";
import type { ShownClip } from "./trial";
import type { TestTrial, TrialDesign, TrialItem } from "./trial-design";
import { williamsOrder, williamsOrderCount } from "./williams";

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
  design: TrialDesign,
  item: TrialItem,
  swapped: boolean,
  clipOf: (condition: number) => number,
): ShownClip[] {
  const shown: ShownClip[] = item.map((condition) => ({
    slot: conditionSlot(condition, clipOf(condition)),
    condition,
  }));
  if (design.addsBenchmark && shown.length === 1)
    shown.unshift({ slot: benchmarkSlot(itemAt(shown, 0).slot), condition: null });
  return swapped && design.swapsSides ? shown.reverse() : shown;
}

export function roundsAmong(
  design: TrialDesign,
  protocol: Protocol,
  conditions: readonly number[],
  place: number,
): TrialItem[][] {
  const rounds = design.rounds(narrowedTo(protocol, conditions), place);
  return rounds.map((items) => items.map((item) => item.map((index) => itemAt(conditions, index))));
}

/** The test trials of one place in the balanced design of some conditions, without repeats. */
export function orderTestTrials(
  design: TrialDesign,
  protocol: Protocol,
  conditions: readonly number[],
  place: number,
): TestTrial[] {
  if (design.order) return design.order(protocol, conditions, place);
  const trials: TestTrial[] = [];
  // Two places in a row share their clips where they swap sides.
  const turn = design.swapsSides ? Math.floor(place / 2) : place;
  for (const [round, items] of roundsAmong(design, protocol, conditions, place).entries()) {
    // Each full set of Williams orders is a cycle, and deals the items afresh, so that few people share an order.
    const orderCount = williamsOrderCount(items.length);
    const cycle = Math.floor(place / orderCount);
    const dealt = shuffled([...items.entries()], randomStream(protocol.seed, `cycle ${cycle}`));
    const clipOf = (index: number): number => {
      const condition = itemAt(protocol.conditions, index);
      return (turn * design.poolStride(condition) + round) % condition.clips.length;
    };
    const orderAt = (shift: number): TestTrial[] =>
      williamsOrder(items.length, place, shift).map((dealtIndex) => {
        const [index, item] = itemAt(dealt, dealtIndex);
        return { item, shown: clipsOf(design, item, (index + round + place) % 2 === 1, clipOf) };
      });
    const shift = Math.floor(randomStream(protocol.seed, `cycle ${cycle} round ${round}`)() * items.length);
    const order = isSameItem(trials.at(-1), orderAt(shift)[0]) ? orderAt(shift + 1) : orderAt(shift);
    for (const trial of order) insertApart(trials, trial);
  }
  return trials;
}
