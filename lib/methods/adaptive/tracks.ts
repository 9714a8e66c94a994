import type { TrackFacts } from "@/lib/analysis/adaptive/tracks";
import { groupBy, itemAt } from "@/lib/arrays";
import type { Protocol } from "@/lib/protocol/schema";
import type { TrackTurn } from "@/lib/protocol/trial";

export type Track = Pick<TrackTurn, "rungs" | "standard">;

export const levelOf = ({ conditions }: Protocol, index: number): number => itemAt(conditions, index).level ?? 0;

/** By family, its conditions from the faintest flaw to the strongest. One level is no ladder. */
function laddersAmong(protocol: Protocol, conditions: readonly number[]): [family: string, rungs: number[]][] {
  const tested = conditions.filter((index) => itemAt(protocol.conditions, index).role === "test");
  return [...groupBy(tested, (index) => itemAt(protocol.conditions, index).family)].flatMap(([family, members]) => {
    if (family === null || members.length < 2) return [];
    const sign = protocol.families.find(({ name }) => name === family)?.direction === "rising" ? -1 : 1;
    return [[family, members.toSorted((a, b) => sign * (levelOf(protocol, a) - levelOf(protocol, b)))]];
  });
}

/** One for each ladder among these conditions or, in matching, for each standard and each ladder but its own. */
export function tracksAmong(protocol: Protocol, conditions: readonly number[], hasStandards: boolean): Track[] {
  const ladders = laddersAmong(protocol, conditions);
  if (!hasStandards) return ladders.map(([, rungs]) => ({ rungs }));
  return conditions.flatMap((standard) => {
    const { name, family: own } = itemAt(protocol.conditions, standard);
    if (!protocol.adaptive?.standards?.includes(name)) return [];
    return ladders.flatMap(([family, rungs]) => (family === own ? [] : { rungs, standard }));
  });
}

/** `familyOf` names a condition's family as the results do. */
export function trackFacts(
  protocol: Protocol,
  { rungs, standard, easy }: Track & Pick<TrackTurn, "easy">,
  familyOf = (index: number) => itemAt(protocol.conditions, index).family,
): TrackFacts {
  return {
    ladder: rungs.map((index) => levelOf(protocol, index)).sort((first, second) => first - second),
    length: protocol.adaptive?.trials ?? 0,
    standard: standard === undefined ? null : { family: familyOf(standard) ?? "", level: levelOf(protocol, standard) },
    easy: easy ?? false,
  };
}
