import { groupBy, itemAt } from "@/lib/arrays";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { isVideo } from "@/lib/protocol/video-clip";
import { settingAt, withSetting } from "@/lib/setting-paths";
import { followEdit } from "./follow-edits";
import { distinctValues, listSettings, sameSettings } from "./settings";

export type FamilySettings = Protocol["families"][number];

export interface Family extends FamilySettings {
  members: Condition[];
}

export function listFamilies({ conditions, families }: Protocol): Family[] {
  const declared = new Map(families.map((family) => [family.name, family]));
  return [...groupBy(conditions, ({ family }) => family)].flatMap(([name, members]) =>
    name === null ? [] : [{ name, direction: "falling" as const, unit: "", ...declared.get(name), members }],
  );
}

export function conditionName(family: string, level: number): string {
  return /\d/.test(family) ? `${family}: ${level}` : `${family} ${level}`;
}

const USUAL_LEVELS = /^(sender|blender|receiver)\.|^network\.latencyMs$/;

/** The settings that equal the level in every clip of a family. */
export function levelPaths(members: readonly Condition[]): string[] {
  const [first] = members;
  if (!first || members.some(({ clips }) => clips.some(isVideo))) return [];
  const paths = [...listSettings(itemAt(first.clips, 0)).keys()].filter((path) =>
    members.every(({ level, clips }) => clips.every((clip) => listSettings(clip).get(path) === level)),
  );
  if (members.some(({ level }) => level !== first.level)) return paths;
  // With one level, other settings can equal it by chance, such as a seed of 1.
  const usual = paths.filter((path) => USUAL_LEVELS.test(path));
  return usual.length === 1 ? usual : [];
}

/** Replaces the conditions, and forgets the families that have none left. */
export function withConditions(protocol: Protocol, conditions: Condition[]): Protocol {
  const used = new Set(conditions.map(({ family }) => family));
  return { ...protocol, conditions, families: protocol.families.filter(({ name }) => used.has(name)) };
}

/** A level that stays keeps its conditions untouched, so that its ratings still pool. A new one copies the nearest. */
export function withLevels(protocol: Protocol, family: string, levels: readonly number[]): Protocol {
  const members = protocol.conditions.filter((condition) => condition.family === family);
  if (sameSettings(levels, [...new Set(members.map(({ level }) => level))])) return protocol;
  const paths = levelPaths(members);
  const renewed = levels.flatMap((level) => {
    const kept = members.filter((member) => member.level === level);
    if (kept.length > 0) return kept;
    const distance = (member: Condition): number => Math.abs((member.level ?? 0) - level);
    const nearest = members.reduce((best, member) => (distance(member) < distance(best) ? member : best));
    const clips = nearest.clips.map((clip) => paths.reduce((each, path) => withSetting(each, path, level), clip));
    return [{ ...nearest, name: conditionName(family, level), level, clips }];
  });
  const conditions = protocol.conditions.flatMap((condition) => {
    if (condition.family !== family) return [condition];
    return condition === members[0] ? renewed : [];
  });
  return followEdit(protocol, withConditions(protocol, conditions));
}

/** A name that was made from the family and the level follows them. */
function renamed(before: Condition, after: Condition): Condition {
  const nameOf = ({ family, level }: Condition): string | null =>
    family === null || level === null ? null : conditionName(family, level);
  return before.name === nameOf(before) && after.name === before.name
    ? { ...after, name: nameOf(after) ?? after.name }
    : after;
}

export function withFamilySettings(protocol: Protocol, name: string, change: Partial<FamilySettings>): Protocol {
  const old = protocol.families.find((family) => family.name === name);
  const settings: FamilySettings = { name, direction: "falling", unit: "", ...old, ...change };
  // A family whose conditions have all left it may still hold the new name.
  const others = protocol.families.filter((each) => each === old || each.name !== settings.name);
  return {
    ...protocol,
    families: old ? others.map((each) => (each === old ? settings : each)) : [...others, settings],
    conditions: protocol.conditions.map((each) =>
      each.family === name && settings.name !== name ? renamed(each, { ...each, family: settings.name }) : each,
    ),
  };
}

/**
 * Replaces one condition. Its level and the setting that its family's levels stand for stay equal, whichever was
 * edited: otherwise results would be drawn against a level that the clips do not have.
 */
export function withCondition(protocol: Protocol, index: number, edited: Condition): Protocol {
  const before = itemAt(protocol.conditions, index);
  const relatives = protocol.conditions.filter((other) => other !== before && other.family === edited.family);
  const paths = (edited.family === null ? [] : levelPaths(relatives)).filter((path) =>
    edited.clips.every((clip) => settingAt(clip, path) !== undefined),
  );
  let { level, clips } = edited;
  if (level !== null && level !== before.level) {
    clips = clips.map((clip) => paths.reduce((each, path) => withSetting(each, path, level), clip));
  } else if (paths[0] !== undefined && (clips !== before.clips || edited.family !== before.family)) {
    const values = distinctValues(clips, paths[0]);
    if (values.length === 1) level = Number(values[0]);
  }
  return { ...protocol, conditions: protocol.conditions.with(index, renamed(before, { ...edited, level, clips })) };
}
