// A setting is named by its path, such as `sender.threshold` or `conditions.3.name`.

type Holder = Record<string, unknown>;

export function isHolder(value: unknown): value is Holder {
  return typeof value === "object" && value !== null;
}

export function settingAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => (isHolder(value) ? value[key] : undefined), root);
}

/** A copy that shares all that did not change. `undefined` removes the setting. */
export function withSetting<Root>(root: Root, path: string, value: unknown): Root {
  const [key = "", ...rest] = path.split(".");
  const { [key]: old, ...others } = root as Holder;
  const inner = rest.length > 0 ? withSetting(old, rest.join("."), value) : value;
  if (Object.is(inner, old)) return root;
  if (Array.isArray(root)) return root.with(Number(key), inner) as Root;
  return (inner === undefined ? others : { ...root, [key]: inner }) as Root;
}
