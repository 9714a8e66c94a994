import { itemAt } from "@/lib/arrays";
import { randomStream, shuffled } from "@/lib/maths/random";
import type { Group, Protocol } from "./schema";

// A session's group follows from its place. Each run of as many places as there are groups holds every group once, in a
// seeded random order. So the groups are always level to within one, and a place that is given up stays with its group.

type Grouped = Pick<Protocol, "groups" | "seed">;

/** How many participants of the same group come before this place. */
export function placeInGroup({ groups }: Pick<Protocol, "groups">, place: number): number {
  return Math.floor(place / (groups?.length ?? 1));
}

export function groupAt(protocol: Grouped, place: number): Group | null {
  const { groups, seed } = protocol;
  if (!groups) return null;
  return itemAt(shuffled(groups, randomStream(seed, `groups ${placeInGroup(protocol, place)}`)), place % groups.length);
}

/** A place for each group, in the protocol's order. Without groups there is one. */
export function firstPlaces(protocol: Grouped): number[] {
  const places = protocol.groups?.map((_, place) => place) ?? [0];
  return protocol.groups?.map((group) => places.findIndex((place) => groupAt(protocol, place) === group)) ?? places;
}

/** The indexes of a group's conditions. */
export function conditionsIn({ conditions }: Pick<Protocol, "conditions">, group: Group | null): number[] {
  const named = group?.conditions && new Set(group.conditions);
  return conditions.flatMap(({ name }, index) => (!named || named.has(name) ? [index] : []));
}

export function conditionsAt(protocol: Protocol, place: number): number[] {
  return conditionsIn(protocol, groupAt(protocol, place));
}

/** With the instructions that the holder of a place reads. */
export function protocolForPlace(protocol: Protocol, place: number): Protocol {
  const instructions = groupAt(protocol, place)?.instructions;
  return instructions === undefined ? protocol : { ...protocol, pages: { ...protocol.pages, instructions } };
}

/** The group's conditions alone. Their indexes are no longer those of the slots. */
export function narrowedTo(protocol: Protocol, indexes: readonly number[]): Protocol {
  if (indexes.length === protocol.conditions.length) return protocol;
  return { ...protocol, conditions: indexes.map((index) => itemAt(protocol.conditions, index)) };
}
