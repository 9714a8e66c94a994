import { itemAt } from "@/lib/arrays";
import type { CodedRatings } from "../ratings/coded-ratings";
import type { FactorLevels, Observation } from "./types";

const UNTESTED_KINDS = ["practice", "reference", "attention"];

/** The ratings that count, with their factors. */
export function observationsOf(
  { participants, items, groups, participant, item, rating, excluded }: CodedRatings,
  isLeftOut: (participant: string) => boolean = () => false,
): Observation[] {
  const leftOut = participants.map(isLeftOut);
  // Rows share these, as a large study has too many to give each its own.
  const shared = items.map(() => new Map<string | undefined, FactorLevels>());
  const observations: Observation[] = [];
  for (const [row, value] of rating.entries()) {
    const [person, number] = [itemAt(participant, row), itemAt(item, row)];
    const { stimulus, family, level, kind, factors: stated } = itemAt(items, number);
    if (excluded[row] || leftOut[person] || UNTESTED_KINDS.includes(kind)) continue;
    const group = groups?.get(person);
    const factors = shared[number]?.get(group) ?? { stimulus, family, level, group, ...stated };
    shared[number]?.set(group, factors);
    observations.push({ participant: itemAt(participants, person), value, factors });
  }
  return observations;
}

/** A choice between two conditions, from what it says of one of them. */
export function winAndLoss(own: Observation, otherLevels: FactorLevels, cameFirst: boolean): Observation[] {
  const other = { participant: own.participant, value: 1 - own.value, factors: otherLevels };
  const [first, second] = cameFirst ? [own, other] : [other, own];
  return [{ ...first, shownBefore: second.factors }, second];
}
