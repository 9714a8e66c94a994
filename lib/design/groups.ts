import { conditionsIn } from "@/lib/protocol/groups";
import type { Protocol } from "@/lib/protocol/schema";
import { type DesignFactor, levelsOf } from "./factors";
import { unusedName } from "./special-conditions";

/** The first makes two, since one group is no design. Each starts with every condition. */
export function withNewGroup(protocol: Protocol): Protocol {
  const groups = protocol.groups ?? [{ name: "A" }];
  const name = unusedName(
    String.fromCodePoint(65 + groups.length),
    groups.map((group) => group.name),
  );
  return { ...protocol, groups: [...groups, { name }] };
}

export function withoutGroup(protocol: Protocol, index: number): Protocol {
  const groups = protocol.groups?.toSpliced(index, 1) ?? [];
  return { ...protocol, groups: groups.length > 0 ? groups : undefined };
}

/** A group for each of a factor's values. Conditions that lack the factor, such as attention clips, are in all. */
export function withGroupsBy(protocol: Protocol, factor: DesignFactor): Protocol {
  const groups = levelsOf(factor).map((level) => ({
    name: typeof level === "string" ? level : `${factor.name} ${level}`,
    conditions: protocol.conditions.flatMap(({ name }, index) =>
      (factor.values[index] ?? level) === level ? name : [],
    ),
  }));
  return { ...protocol, groups };
}

export function withMembership(protocol: Protocol, groupIndex: number, condition: number, isIn: boolean): Protocol {
  const groups = protocol.groups?.map((group, index) => {
    if (index !== groupIndex) return group;
    const held = conditionsIn(protocol, group);
    const names = protocol.conditions.flatMap(({ name }, at) =>
      (at === condition ? isIn : held.includes(at)) ? name : [],
    );
    return { ...group, conditions: names.length === protocol.conditions.length ? undefined : names };
  });
  return { ...protocol, groups };
}

/** What makes valid groups or blocks a weak design, each with its place. */
export function groupWarnings(protocol: Protocol): [path: string, message: string | false][] {
  const { groups, conditions } = protocol;
  if (!groups) return [];
  const held = groups.map((group) => conditionsIn(protocol, group));
  const unseen = conditions.filter((_, index) => held.every((own) => !own.includes(index)));
  const designs = groups.map(({ instructions }, index) => JSON.stringify([held[index], instructions]));
  const checked = held.map((own) => own.some((index) => conditions[index]?.role.startsWith("attention")));
  return [
    ["groups", groups.length === 1 && "With one group, everybody is in it and nothing is compared between people."],
    [
      "groups",
      unseen.length > 0 &&
        `No group has “${unseen[0]?.name}”${unseen.length > 1 ? ` or ${unseen.length - 1} more` : ""}, so nobody will see ${unseen.length > 1 ? "them" : "it"}.`,
    ],
    [
      "groups",
      new Set(designs).size < groups.length && "Two groups have the same conditions and the same instructions.",
    ],
    [
      "groups",
      new Set(checked).size > 1 && "Only some groups have an attention clip, so a rule could thin the groups unevenly.",
    ],
  ];
}
