import { isHolder, settingAt } from "@/lib/setting-paths";

/** What a declaration calls one of a recipe's settings. */
export type LabelOf = (recipe: object, path: string) => { title: string; unit: string };

/** Whether two values hold the same settings. It is quick on what they share. */
export function sameSettings(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (!isHolder(first) || !isHolder(second) || Array.isArray(first) !== Array.isArray(second)) return false;
  return Object.keys({ ...first, ...second }).every((key) => sameSettings(first[key], second[key]));
}

const listed = new WeakMap<object, Map<string, unknown>>();

/** Every setting by its path. A list counts as one setting, and is given as text so that it can be compared. */
export function listSettings(root: object): ReadonlyMap<string, unknown> {
  const known = listed.get(root);
  if (known) return known;
  const settings = new Map<string, unknown>();
  const visit = (value: unknown, path: string): void => {
    if (Array.isArray(value)) settings.set(path, JSON.stringify(value));
    else if (!isHolder(value)) settings.set(path, value);
    else for (const [key, inner] of Object.entries(value)) visit(inner, path ? `${path}.${key}` : key);
  };
  visit(root, "");
  listed.set(root, settings);
  return settings;
}

/** The paths that do not have one value in all. Where parts differ in kind, their parameters are not listed too. */
export function differingPaths(roots: readonly object[]): string[] {
  const all = roots.map(listSettings);
  const paths = new Set<string>();
  for (const settings of all) for (const path of settings.keys()) paths.add(path);
  const differing = [...paths].filter((path) => all.some((each) => !Object.is(each.get(path), all[0]?.get(path))));
  const parts = differing.filter((path) => path.endsWith(".kind")).map((path) => path.slice(0, -"kind".length));
  return differing.filter((path) => parts.every((part) => !path.startsWith(part) || path === `${part}kind`));
}

export function distinctValues(roots: readonly object[], path: string): unknown[] {
  return [...new Set(roots.map((root) => settingAt(root, path)))].filter((value) => value !== undefined);
}
