import { trackName } from "@/lib/analysis/adaptive/tables";
import { itemAt } from "@/lib/arrays";
import { METHODS } from "@/lib/methods";
import { trackFacts, tracksAmong } from "@/lib/methods/adaptive/tracks";
import { conditionsIn } from "@/lib/protocol/groups";
import { offeredLanguages } from "@/lib/protocol/languages/tags";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import type { StimulusName } from "@/lib/protocol/stimuli";
import { listFactors } from "../factors";

/** By factor, under the name of its column in the exports. */
export type Levels = Record<string, string>;

/** Without `names`, conditions have the protocol's own. */
export interface NamedProtocol {
  protocol: Protocol;
  names?: readonly StimulusName[];
}

export interface TestFactor {
  name: string;
  /** Whether one participant meets several of its levels. */
  kind: "within" | "between";
  /** In the protocol's order, or ascending if they are numbers. The first is the reference. */
  levels: string[];
  /** Whether an earlier factor is this one under another name, as `sender` can be `family`. */
  isAlias: boolean;
}

/** What a study's tests can name. */
export interface TestDesign {
  /** Those that have two levels or more. */
  factors: TestFactor[];
  /** For each kind of session, the levels of all that it shows. */
  arms: Levels[][];
}

/** The factors that any study has, where they vary. The others are its conditions' own, or an adaptive study's `track`. */
export const COMMON_FACTORS = ["family", "level", "stimulus", "group", "language"];

function asLevels(entries: [string, unknown][]): Levels {
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value === undefined || value === null ? [] : [[name, String(value)]])),
  );
}

const nameAt = ({ protocol, names }: NamedProtocol, index: number): StimulusName => {
  const { name, family } = itemAt(protocol.conditions, index);
  return names?.[index] ?? { stimulus: name, family };
};

export function levelsOfCondition(version: NamedProtocol, index: number): Levels {
  const { stimulus, family } = nameAt(version, index);
  return asLevels([
    ...listFactors(version.protocol).map(({ name, values }): [string, unknown] => [name, values[index]]),
    ["family", family],
    ["level", itemAt(version.protocol.conditions, index).level],
    ["stimulus", stimulus],
  ]);
}

function levelsOfTracks(version: NamedProtocol, shown: number[]): Levels[] {
  const { protocol } = version;
  const familyOf = (index: number) => nameAt(version, index).family;
  const hasStandards = METHODS.find(({ name }) => name === protocol.method)?.adaptive?.hasStandards ?? false;
  return tracksAmong(protocol, shown, hasStandards).map((track) => {
    const { standard } = trackFacts(protocol, track, familyOf);
    return { track: trackName({ family: familyOf(itemAt(track.rungs, 0)) ?? "", standard }) };
  });
}

type ConditionTest = (condition: Condition, protocol: Protocol) => boolean;

function armsOf(version: NamedProtocol, hasValues: ConditionTest): Levels[][] {
  const { protocol } = version;
  return (protocol.groups ?? [null]).flatMap((group) => {
    const shown = conditionsIn(protocol, group).filter((at) => {
      const condition = itemAt(protocol.conditions, at);
      return !isAttentionCheck(condition) && hasValues(condition, protocol);
    });
    const units = protocol.adaptive
      ? levelsOfTracks(version, shown)
      : shown.map((index) => levelsOfCondition(version, index));
    return offeredLanguages(protocol).map((language) =>
      units.map((unit) => ({ ...unit, ...(group && { group: group.name }), language })),
    );
  });
}

function levelsAmong(units: readonly Levels[], factor: string): string[] {
  return [...new Set(units.flatMap((unit) => (Object.hasOwn(unit, factor) ? (unit[factor] ?? []) : [])))];
}

/** Those of these names that have two levels or more. */
export function factorsAmong(arms: TestDesign["arms"], names: readonly string[]): TestFactor[] {
  const units = [...new Set(arms.flat())];
  const columns = new Set<string>();
  return [...new Set(names)].flatMap((name): TestFactor[] => {
    const levels = levelsAmong(units, name);
    if (levels.length < 2) return [];
    if (levels.every((level) => String(Number(level)) === level)) levels.sort((a, b) => Number(a) - Number(b));
    const column = JSON.stringify(units.map((unit) => unit[name]));
    const isAlias = columns.has(column);
    columns.add(column);
    const kind = arms.some((arm) => levelsAmong(arm, name).length > 1) ? "within" : "between";
    return [{ name, kind, levels, isAlias }];
  });
}

/** Of versions that are analysed together, oldest first. `hasValues` narrows it to some conditions. */
export function testDesignOf(versions: readonly NamedProtocol[], hasValues: ConditionTest = () => true): TestDesign {
  const arms = versions.flatMap((version) => armsOf(version, hasValues));
  const own = versions.flatMap(({ protocol }) => listFactors(protocol).map(({ name }) => name));
  // A scale keeps a column's name, and the scripts could not read such a factor.
  const scales = versions.flatMap(({ protocol }) => protocol.scales.map(({ id }) => id));
  const names = [...own, "track", ...COMMON_FACTORS].filter((name) => !scales.includes(name));
  return { factors: factorsAmong(arms, names), arms };
}
