import { LRUCache } from "lru-cache";

// A stamp changes with the data, so nothing stale is ever served. The time limit only gives memory back.
const KEEP_MS = 30 * 60_000;
const MOST_ENTRIES = { page: 1000, names: 100, drive: 500, results: 12, exclusions: 50, feedback: 50 };

type Caches = Map<string, LRUCache<string, { stamp: string; value: Promise<unknown> }>>;

// Next bundles this module once for pages and once for routes.
const CACHES = Symbol.for("ghostlap.results");
const holder = globalThis as { [CACHES]?: Caches };

/**
 * Does the work once for each key and stamp, however many ask at the same time. A new stamp takes the old one's
 * place, so watching a running study uses no more memory. A failure is not kept.
 */
export function remembered<Value>(
  kind: keyof typeof MOST_ENTRIES,
  { key, stamp = "" }: { key: unknown[]; stamp?: string },
  work: () => Promise<Value>,
): Promise<Value> {
  holder[CACHES] ??= new Map();
  const cache = holder[CACHES].get(kind) ?? new LRUCache({ max: MOST_ENTRIES[kind], ttl: KEEP_MS, ttlAutopurge: true });
  holder[CACHES].set(kind, cache);
  const name = JSON.stringify(key);
  const known = cache.get(name);
  if (known?.stamp === stamp) return known.value as Promise<Value>;
  const value = work();
  cache.set(name, { stamp, value });
  value.catch(() => cache.delete(name));
  return value;
}
