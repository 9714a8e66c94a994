import { groupBy } from "@/lib/arrays";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { settingAt, withSetting } from "@/lib/setting-paths";
import { allRecipes, setForAllClips } from "./bulk-edits";
import { findProblems } from "./problems";
import { sameSettings } from "./settings";
import { sharedSettings } from "./shared-settings";
import { mergeTranslations, withTranslationsInStep } from "./translations";
import { mapPages } from "./usual-pages";

/** Groups whose members do not depend on each other, and so are merged one by one. */
const LOOSE_GROUPS = ["pages", "words", "questionnaires", "device"];
/** Stands in for a page that follows the design, which is nobody's edit and is written afresh for the result. */
const USUAL_PAGE = "\0usual";
/** These only make sense together, so they all come from one side if the mixture would not. */
const ENTANGLED = [
  ...["conditions", "families", "practice", "benchmark", "repeats", "groups", "blocks"],
  ...["method", "view", "scales", "continuous", "pairsShown", "pages.instructions"],
];

export interface Merged {
  protocol: Protocol;
  /** What they changed, by path. */
  theirChanges: string[];
  /** Those of their changes that cannot stand beside mine. `protocol` has my side of these. */
  clashes: string[];
}

type Sides<Value> = [base: Value, mine: Value, theirs: Value];

const mapSides = <From, To>([base, mine, theirs]: Sides<From>, change: (side: From) => To): Sides<To> => [
  change(base),
  change(mine),
  change(theirs),
];

const CLASH = Symbol("clash");

function mergeValue<Value>([base, mine, theirs]: Sides<Value>): Value | typeof CLASH {
  if (sameSettings(base, theirs) || sameSettings(mine, theirs)) return mine;
  return sameSettings(base, mine) ? theirs : CLASH;
}

/** Makes each side's changes to all clips in the other side's clips too. Where both changed a setting, mine stands. */
function withSharedChanges(sides: Sides<Protocol>): { sides: Sides<Protocol>; clashes: boolean } {
  const settings = mapSides(sides, sharedSettings);
  const isEverywhere = (path: string): boolean => settings.every((side) => side.has(path));
  const valuesAt = (path: string): Sides<unknown> => mapSides(settings, (side) => side.get(path));
  const isKind = (path: string): boolean => /(^scenario|\.kind)$/.test(path);
  // A part of another kind has other parameters, or the same names in other units.
  const keepsKind = (path: string): boolean =>
    new Set(valuesAt(path.replace(/[^.]*$/, "kind"))).size === 1 && new Set(valuesAt("scenario")).size === 1;
  let [changed, clashes] = [sides, false];
  for (const path of settings[0].keys()) {
    if (!isEverywhere(path) || isKind(path) || !keepsKind(path)) continue;
    const values = valuesAt(path);
    const merged = mergeValue(values);
    clashes ||= merged === CLASH;
    if (values.every((value) => sameSettings(value, merged))) continue;
    changed = mapSides(changed, (side) => setForAllClips(side, path, merged === CLASH ? values[1] : merged));
  }
  return { sides: changed, clashes };
}

/** Each family is merged as one thing, and so is each condition that has none. Null if both changed one of them. */
function mergeConditions(sides: Sides<Protocol>): Pick<Protocol, "conditions" | "families"> | null {
  const keyOf = ({ family, name }: Condition): string => JSON.stringify([family, family === null && name]);
  const units = mapSides(sides, ({ conditions, families }) => {
    const entries = [...groupBy(conditions, keyOf)].map(([key, members]) => {
      return [key, { members, settings: families.filter(({ name }) => name === members[0]?.family) }] as const;
    });
    return new Map(entries);
  });
  const merged = [...new Set([...units[1].keys(), ...units[2].keys()])].map((key) =>
    mergeValue(mapSides(units, (side) => side.get(key))),
  );
  if (merged.includes(CLASH)) return null;
  const kept = merged.flatMap((unit) => (unit && unit !== CLASH ? [unit] : []));
  return { conditions: kept.flatMap(({ members }) => members), families: kept.flatMap(({ settings }) => settings) };
}

/** Whether the mixture has what neither side has: a problem, or clips that differ in what was made the same in all. */
function isTorn(merged: Protocol, sides: Sides<Protocol>): boolean {
  const [base, mine, theirs] = mapSides(sides, sharedSettings);
  const shared = sharedSettings(merged);
  const startedEmpty = sides[0].conditions.length === 0;
  const wasSet = (side: typeof base, path: string): boolean =>
    side.has(path) && base.has(path) && !sameSettings(side.get(path), base.get(path));
  const isMeantForAll = (path: string): boolean =>
    (mine.has(path) && theirs.has(path)) || wasSet(mine, path) || wasSet(theirs, path);
  const scenariosIn = (side: Protocol): number => new Set(allRecipes(side).map(({ scenario }) => scenario)).size;
  return (
    scenariosIn(merged) > Math.max(...sides.map(scenariosIn)) ||
    findProblems(merged, startedEmpty).length > findProblems(sides[1], startedEmpty).length ||
    [...mine.keys(), ...theirs.keys()].some((path) => isMeantForAll(path) && !shared.has(path))
  );
}

function mergeSettings(base: Protocol, mine: Protocol, theirs: Protocol): Merged {
  const keysOf = (holders: unknown[]): string[] => Object.keys(Object.assign({}, ...holders));
  const settings = keysOf([base, theirs]).filter((key) => key !== "translations");
  const paths = settings.flatMap((key) =>
    LOOSE_GROUPS.includes(key)
      ? keysOf([settingAt(base, key), settingAt(theirs, key)]).map((inner) => `${key}.${inner}`)
      : [key],
  );
  const given = mapSides([base, mine, theirs], (side) =>
    mapPages(side, (text, usual) => (text === usual ? USUAL_PAGE : text)),
  );
  const valuesAt = (sides: Sides<Protocol>, path: string) => mapSides(sides, (side) => settingAt(side, path));
  const theirChanges = paths.filter((path) => !sameSettings(settingAt(given[0], path), settingAt(given[2], path)));

  const combine = (sides: Sides<Protocol>, isMine: (path: string) => boolean): Merged => {
    let protocol = sides[1];
    const clashes: string[] = [];
    for (const path of theirChanges) {
      const values = valuesAt(sides, path);
      const merged = isMine(path) && !sameSettings(values[1], values[2]) ? CLASH : mergeValue(values);
      if (merged === CLASH) clashes.push(path);
      else protocol = withSetting(protocol, path, merged);
    }
    return {
      protocol: mapPages(protocol, (text, usual) => (text === USUAL_PAGE ? usual : text)),
      theirChanges,
      clashes,
    };
  };

  const { sides, clashes } = withSharedChanges(given);
  const lists = mapSides(sides, ({ conditions, families }) => ({ conditions, families }));
  const whole = mergeValue(lists);
  const list = whole === CLASH ? mergeConditions(sides) : whole;
  const merged = list
    ? combine(
        mapSides(sides, (side) => ({ ...side, ...list })),
        () => false,
      )
    : combine(sides, (path) => path === "conditions" || path === "families");
  if (isTorn(merged.protocol, [base, mine, theirs])) return combine(given, (path) => ENTANGLED.includes(path));
  return clashes ? { ...merged, clashes: [...new Set(["conditions", ...merged.clashes])] } : merged;
}

/** Combines two people's edits of the same protocol. */
export function mergeEdits(base: Protocol, mine: Protocol, theirs: Protocol): Merged {
  const settings = mergeSettings(base, mine, theirs);
  const { translations, theirChanges, clashes } = mergeTranslations(base, mine, theirs);
  return {
    protocol: withTranslationsInStep({ ...settings.protocol, translations }),
    theirChanges: [...settings.theirChanges, ...theirChanges],
    clashes: [...settings.clashes, ...clashes],
  };
}
