import { itemAt } from "@/lib/arrays";
import { factorOf } from "@/lib/protocol/blocks";
import { takenColumns } from "@/lib/protocol/consistency";
import type { Condition, FactorValue, Protocol } from "@/lib/protocol/schema";
import { isVideo } from "@/lib/protocol/video-clip";
import { OWN_TO_A_CLIP } from "./bulk-edits";
import { listSettings } from "./settings";

export const CAMERA_PATH = "view.camera.kind";

/** More than this many settings that vary apart are a collection, and no grid. */
const MOST_RECOGNISED = 5;

export interface DesignFactor {
  name: string;
  /** The setting that it stands for, if its values are that setting's. */
  path: string | null;
  /** For each condition. */
  values: (FactorValue | undefined)[];
}

const isValue = (value: unknown): value is FactorValue =>
  typeof value === "number" ||
  typeof value === "boolean" ||
  (typeof value === "string" && /^[^[].{0,119}$/.test(value));

/** The value that all of a condition's clips have at a path, if they agree. */
export function conditionSetting(
  { view }: Pick<Protocol, "view">,
  condition: Condition,
  path: string,
): FactorValue | undefined {
  const holders = path.startsWith("view.") ? [condition.view ?? view] : condition.clips;
  const [first, ...others] = holders.map((holder) => listSettings(holder).get(path.replace(/^view\./, "")));
  return isValue(first) && others.every((other) => other === first) ? first : undefined;
}

function pathsOf({ view }: Protocol, condition: Condition): string[] {
  if (condition.clips.some(isVideo)) return [];
  const ofView = [...listSettings(condition.view ?? view).keys()].map((path) => `view.${path}`);
  return [...listSettings(itemAt(condition.clips, 0)).keys(), ...ofView].filter(
    (path) => !OWN_TO_A_CLIP.includes(path),
  );
}

/** Such as `sender` for `sender.kind`, and `threshold` or else `senderThreshold` for `sender.threshold`. */
export function factorName(path: string, isTaken: (name: string) => boolean): string {
  const keys = path.replace(/\.kind$/, "").split(".");
  const joined = (some: string[]): string =>
    some.join(".").replace(/\.(.)/g, (_, first: string) => first.toUpperCase());
  const wanted = [joined(keys.slice(-1)), joined(keys), joined(["clip", ...keys])];
  return wanted.find((name) => !isTaken(name)) ?? `${joined(keys)}Factor`;
}

function pathBehind(protocol: Protocol, name: string, holders: readonly Condition[]): string | null {
  const alike = pathsOf(protocol, itemAt(holders, 0)).filter((path) =>
    holders.every((condition) => conditionSetting(protocol, condition, path) === factorOf(condition, name)),
  );
  const isNamedFor = (path: string): boolean => factorName(path, (other) => other !== name) === name;
  // With one value, another setting can equal it by chance.
  const varies = new Set(holders.map((condition) => factorOf(condition, name))).size > 1;
  return alike.find(isNamedFor) ?? (varies ? alike[0] : undefined) ?? null;
}

/** Those that the conditions name. A condition under test that lacks one has the setting that it stands for. */
export function statedFactors(protocol: Protocol): DesignFactor[] {
  const { conditions } = protocol;
  return [...new Set(conditions.flatMap(({ factors = {} }) => Object.keys(factors)))].map((name) => {
    const path = pathBehind(
      protocol,
      name,
      conditions.filter((condition) => factorOf(condition, name) !== undefined),
    );
    const implied = (condition: Condition) =>
      path !== null && condition.role === "test" ? conditionSetting(protocol, condition, path) : undefined;
    return { name, path, values: conditions.map((condition) => factorOf(condition, name) ?? implied(condition)) };
  });
}

/** The fewest settings that tell all the conditions under test apart, preferring kinds, and those that all have. */
function recognisedFactors(protocol: Protocol): DesignFactor[] {
  const tested = protocol.conditions.filter(({ role }) => role === "test");
  const candidates = [...new Set(tested.flatMap((condition) => pathsOf(protocol, condition)))]
    .map((path) => ({ path, values: tested.map((condition) => conditionSetting(protocol, condition, path)) }))
    .filter(({ values }) => new Set(values.filter(isValue)).size > 1);
  const rank = ({ path, values }: (typeof candidates)[number]): number =>
    2 * Number(values.includes(undefined)) + Number(!path.endsWith(".kind"));
  const paths: string[] = [];
  let cells = tested.map(() => "");
  for (const { path, values } of candidates.toSorted((first, second) => rank(first) - rank(second))) {
    const finer = cells.map((cell, index) => `${cell}\n${values[index]}`);
    if (new Set(finer).size === new Set(cells).size) continue;
    paths.push(path);
    cells = finer;
  }
  if (new Set(cells).size < tested.length || paths.length > MOST_RECOGNISED) return [];
  const taken = takenColumns(protocol);
  return paths.map((path) => {
    const name = factorName(path, (each) => taken.has(each));
    taken.add(name);
    const values = protocol.conditions.map((condition) =>
      condition.role === "test" ? conditionSetting(protocol, condition, path) : undefined,
    );
    return { name, path, values };
  });
}

const known = new WeakMap<Protocol, DesignFactor[]>();

/** A protocol that states no factors, as none of the first release does, has those of the grid that it forms. */
export function listFactors(protocol: Protocol): DesignFactor[] {
  let factors = known.get(protocol);
  if (!factors) {
    factors = protocol.conditions.some((condition) => condition.factors)
      ? statedFactors(protocol)
      : recognisedFactors(protocol);
    known.set(protocol, factors);
  }
  return factors;
}

/** Writes these into the conditions. An empty list says that there are none, so that none is recognised. */
export function withFactors(protocol: Protocol, factors: readonly Pick<DesignFactor, "name" | "values">[]): Protocol {
  const conditions = protocol.conditions.map((condition, index) => {
    const own = factors.flatMap(({ name, values }) => (values[index] === undefined ? [] : [[name, values[index]]]));
    return { ...condition, factors: Object.fromEntries(own) };
  });
  return { ...protocol, conditions };
}

export function withFactorRenamed(protocol: Protocol, from: string, to: string): Protocol {
  const renamed = withFactors(
    protocol,
    listFactors(protocol).map((each) => (each.name === from ? { ...each, name: to } : each)),
  );
  return protocol.blocks?.by === from ? { ...renamed, blocks: { ...protocol.blocks, by: to } } : renamed;
}

export function withoutFactor(protocol: Protocol, name: string): Protocol {
  const rest = withFactors(
    protocol,
    listFactors(protocol).filter((each) => each.name !== name),
  );
  return protocol.blocks?.by === name ? { ...rest, blocks: undefined } : rest;
}

export function levelsOf({ values }: Pick<DesignFactor, "values">): FactorValue[] {
  return [...new Set(values.filter((value) => value !== undefined))];
}
