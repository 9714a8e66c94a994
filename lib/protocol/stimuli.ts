import stringify from "safe-stable-stringify";
import { groupBy } from "@/lib/arrays";
import { receiverInUse } from "@/lib/replication/benchmark";
import type { Condition, Protocol } from "./schema";
import { type ClipSource, isRecipe, isVideo } from "./video-clip";

export interface StimulusName {
  stimulus: string;
  family: string | null;
}

interface Version {
  number: number;
  protocol: Protocol;
}

/** A video's measures and its log are no part of what was shown. */
const asShown = (clip: ClipSource): object =>
  isVideo(clip) ? { video: clip.video.asset, benchmark: clip.benchmark?.asset } : clip;

/** Every setting that decides what a condition's participants saw and were asked, by its path. */
function settingsOf(protocol: Protocol, condition: Condition, questions: unknown): Map<string, unknown> {
  const settings = new Map<string, unknown>();
  const visit = (value: unknown, path: string): void => {
    if (typeof value !== "object" || value === null) settings.set(path, value);
    else for (const [key, inner] of Object.entries(value)) visit(inner, `${path}/${key}`);
  };
  const recipes = condition.clips.filter(isRecipe);
  // The same recipe gives another clip once a plug-in's code has changed.
  const code = protocol.plugins
    ?.filter(({ kind }) => recipes.some((clip) => receiverInUse(clip)?.kind === kind))
    .map(({ hash }) => hash);
  const view = recipes.length > 0 ? (condition.view ?? protocol.view) : null;
  visit({ clips: condition.clips.map(asShown), view, questions, code: code ?? [] }, "");
  return settings;
}

/** What a family's conditions have in common: all but the settings that vary with the level. */
function sharedSettings(members: readonly Map<string, unknown>[]): Record<string, unknown> {
  const [first = new Map<string, unknown>(), ...others] = members;
  return Object.fromEntries([...first].filter(([path, value]) => others.every((other) => other.get(path) === value)));
}

/**
 * A family's videos have no settings in common to know it by. So it counts as the same set of videos, and gets the same
 * number, for as long as each level that it has had keeps its own.
 */
function videoSetCounter(): (family: string, members: readonly Condition[]) => number {
  const known = new Map<string, Map<number | null, string>[]>();
  return (family, members) => {
    const filmed = members.filter(({ clips }) => clips.some(isVideo));
    const own = [...groupBy(filmed, ({ level }) => level)].map(
      ([level, alike]) => [level, stringify(alike.map(({ clips }) => clips.map(asShown)))] as const,
    );
    const sets = known.get(family) ?? [];
    const same = sets.findIndex((set) => own.every(([level, videos]) => (set.get(level) ?? videos) === videos));
    const number = same < 0 ? sets.length : same;
    sets[number] = new Map([...(sets[number] ?? []), ...own]);
    known.set(family, sets);
    return number;
  };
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
  const videoSetOf = videoSetCounter();
  const names = new Map<number, StimulusName[]>();
  for (const { number, protocol } of versions) {
    const described = protocol.conditions.map((condition) => ({
      ...condition,
      settings: settingsOf(protocol, condition, questionsOf({ number, protocol })),
    }));
    const families = new Map<string | null, string>();
    for (const [family, members] of groupBy(described, (condition) => condition.family)) {
      if (family === null) continue;
      const meaning = [sharedSettings(members.map(({ settings }) => settings)), videoSetOf(family, members)];
      families.set(family, nameFamily(family, meaning, number));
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
