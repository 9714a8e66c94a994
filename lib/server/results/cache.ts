import { LRUCache } from "lru-cache";

// A stamp changes with the data, so nothing stale is ever served. The time limit only gives memory back.
const KEEP_MS = 30 * 60_000;
const MOST_ENTRIES = {
  page: 2000,
  names: 100,
  drive: 500,
  results: 12,
  exclusions: 50,
  feedback: 50,
  tests: 12,
  model: 20,
  sizes: 30_000,
};

type Caches = Map<string, LRUCache<string, { stamp: string; value: Promise<unknown> }>>;

// Next bundles this module once for pages and once for routes.
const CACHES = Symbol.for("ghostlap.results");
const holder = globalThis as { [CACHES]?: Caches };

type Kind = keyof typeof MOST_ENTRIES;
type Entry = { key: unknown[]; stamp?: string };

/** What `remembered` would give without any work, if anything. */
export function recalled<Value>(kind: Kind, { key, stamp = "" }: Entry): Promise<Value> | undefined {
  const known = holder[CACHES]?.get(kind)?.get(JSON.stringify(key));
  return known?.stamp === stamp ? (known.value as Promise<Value>) : undefined;
}

/**
 * Does the work once for each key and stamp, however many ask at the same time. A new stamp takes the old one's
 * place, so watching a running study uses no more memory. A failure is not kept.
 */
export function remembered<Value>(kind: Kind, { key, stamp = "" }: Entry, work: () => Promise<Value>): Promise<Value> {
  const known = recalled<Value>(kind, { key, stamp });
  if (known) return known;
  holder[CACHES] ??= new Map();
  const cache = holder[CACHES].get(kind) ?? new LRUCache({ max: MOST_ENTRIES[kind], ttl: KEEP_MS, ttlAutopurge: true });
  holder[CACHES].set(kind, cache);
  const name = JSON.stringify(key);
  const value = work();
  cache.set(name, { stamp, value });
  value.catch(() => cache.delete(name));
  return value;
}
