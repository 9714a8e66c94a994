const holder = globalThis as Record<symbol, unknown>;

/** One value for the whole process, though the launcher, the pages and the routes each have a copy of its module. */
export function processWide<Value>(name: string, create: () => Value): Value {
  const key = Symbol.for(`ghostlap.${name}`);
  holder[key] ??= create();
  return holder[key] as Value;
}
