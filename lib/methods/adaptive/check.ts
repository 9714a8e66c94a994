import { MOST_LADDER_LEVELS } from "@/lib/analysis/adaptive/ladder";
import { itemAt } from "@/lib/arrays";
import type { Adaptive } from "@/lib/protocol/adaptive";
import type { Refuse } from "@/lib/protocol/check-groups";
import { conditionsIn } from "@/lib/protocol/groups";
import type { Protocol } from "@/lib/protocol/schema";
import { METHODS, methodOf } from "..";
import { levelOf, tracksAmong } from "./tracks";

type Fault = [path: PropertyKey[], message: string];

const ADAPTING = METHODS.flatMap(({ name, adaptive }) => (adaptive ? name : [])).join(" and ");

function standardFaults({ conditions, method }: Protocol, { standards = [] }: Adaptive, isMatching: boolean): Fault[] {
  const at = ["adaptive", "standards"];
  if (!isMatching) return standards.length > 0 ? [[at, `the ${method} method has no standards`]] : [];
  if (standards.length === 0) return [[at, "matching needs a standard: the condition that stays fixed"]];
  const places = new Set<string>();
  return standards.flatMap((name): Fault[] => {
    const condition = conditions.find((each) => each.name === name);
    if (!condition) return [[at, `there is no condition "${name}"`]];
    if (condition.family === null || condition.role !== "test")
      return [[at, `"${name}" must be under test, and have a family and a level for the lookup table`]];
    const place = `${condition.family} ${condition.level}`;
    if (places.has(place)) return [[at, `two standards are ${place}`]];
    places.add(place);
    return [];
  });
}

function ladderFaults(protocol: Protocol, isMatching: boolean): Fault[] {
  const needed = isMatching ? "a standard, and another family of two levels or more" : "a family of two levels or more";
  const faults = (protocol.groups ?? [null]).flatMap((group): Fault[] => {
    const tracks = tracksAmong(protocol, conditionsIn(protocol, group), isMatching);
    if (tracks.length === 0) return [[["adaptive"], `${group ? `the group "${group.name}"` : "this"} needs ${needed}`]];
    return tracks.flatMap(({ rungs }): Fault[] => {
      const { family } = itemAt(protocol.conditions, itemAt(rungs, 0));
      if (rungs.length > MOST_LADDER_LEVELS)
        return [
          [["adaptive"], `"${family}" has ${rungs.length} levels, over a ladder's limit of ${MOST_LADDER_LEVELS}`],
        ];
      const levels = rungs.map((rung) => levelOf(protocol, rung));
      const twice = levels.find((level, at) => level === levels[at - 1]);
      return twice === undefined
        ? []
        : [[["adaptive"], `"${family}" has two conditions at level ${twice}: make them one, with the clips of both`]];
    });
  });
  return [...new Map(faults.map((fault) => [fault[1], fault])).values()];
}

function faultsOf(protocol: Protocol, adaptive: Adaptive): Fault[] {
  const form = methodOf(protocol).adaptive;
  if (!form) return [[["adaptive"], `only the ${ADAPTING} methods can be adaptive`]];
  if (protocol.blocks) return [[["blocks"], "adaptive tracks are interleaved, so they cannot be in blocks"]];
  if (protocol.repeats > 0) return [[["repeats"], "must be 0 in an adaptive study, whose easy trials do that job"]];
  if (protocol.conditions.length === 0) return [];
  const faults = standardFaults(protocol, adaptive, form.hasStandards);
  return faults.length > 0 ? faults : ladderFaults(protocol, form.hasStandards);
}

/** False if it refused anything, in which case the trials cannot be counted. */
export function checkAdaptive(protocol: Protocol, refuse: Refuse): boolean {
  const faults = protocol.adaptive ? faultsOf(protocol, protocol.adaptive) : [];
  for (const [path, message] of faults) refuse(path, message);
  return faults.length === 0;
}
