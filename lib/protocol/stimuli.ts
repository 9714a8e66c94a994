import stringify from "safe-stable-stringify";
import { groupBy } from "@/lib/arrays";
import { receiverInUse } from "@/lib/replication/benchmark";
import type { Condition, Protocol } from "./schema";

export interface StimulusName {
  stimulus: string;
  family: string | null;
}

interface Version {
  number: number;
  protocol: Protocol;
}

/** Every setting that decides what a condition's participants saw and were asked, by its path. */
function settingsOf(protocol: Protocol, condition: Condition, questions: unknown): Map<string, unknown> {
  const settings = new Map<string, unknown>();
  const visit = (value: unknown, path: string): void => {
    if (typeof value !== "object" || value === null) settings.set(path, value);
    else for (const [key, inner] of Object.entries(value)) visit(inner, `${path}/${key}`);
  };
  // The same recipe gives another clip once a plug-in's code has changed.
  const code = protocol.plugins
    ?.filter(({ kind }) => condition.clips.some((clip) => receiverInUse(clip)?.kind === kind))
    .map(({ hash }) => hash);
  visit({ clips: condition.clips, view: condition.view ?? protocol.view, questions, code: code ?? [] }, "");
  return settings;
}

/** What a family's conditions have in common: all but the settings that vary with the level. */
function sharedSettings(members: readonly Map<string, unknown>[]): Record<string, unknown> {
  const [first = new Map<string, unknown>(), ...others] = members;
  return Object.fromEntries([...first].filter(([path, value]) => others.every((other) => other.get(path) === value)));
}

/** The first meaning of a name keeps it. Each later, different meaning gets the version in which it appeared. */
function nameGiver(): (name: string, meaning: unknown, version: number) => string {
  const given = new Map<string, string>();
  const taken = new Set<string>();
  return (name, meaning, version) => {
    const key = stringify([name, meaning]);
    let unique = given.get(key);
    if (unique === undefined) {
      unique = name;
      while (taken.has(unique)) unique = `${unique} (v${version})`;
      given.set(key, unique);
      taken.add(unique);
    }
    return unique;
  };
}

/**
 * Names each condition of each version, in the order given, so that two share a name only if recipe, scene and scales are
 * identical, and a family only if nothing but the level differs. Results then pool by name alone. `questionsOf` can
 * make the scales of two versions count as identical.
 */
export function nameStimuli(
  versions: readonly Version[],
  questionsOf: (version: Version) => unknown = ({ protocol }) => [protocol.method, protocol.scales],
): Map<number, StimulusName[]> {
  const nameStimulus = nameGiver();
  const nameFamily = nameGiver();
  const names = new Map<number, StimulusName[]>();
  for (const { number, protocol } of versions) {
    const described = protocol.conditions.map((condition) => ({
      ...condition,
      settings: settingsOf(protocol, condition, questionsOf({ number, protocol })),
    }));
    const families = new Map<string | null, string>();
    for (const [family, members] of groupBy(described, (condition) => condition.family)) {
      if (family !== null)
        families.set(family, nameFamily(family, sharedSettings(members.map(({ settings }) => settings)), number));
    }
    names.set(
      number,
      described.map(({ name, family: plainFamily, level, role, settings }) => {
        const family = families.get(plainFamily) ?? null;
        return { stimulus: nameStimulus(name, [family, level, role, Object.fromEntries(settings)], number), family };
      }),
    );
  }
  return names;
}
