import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";

// Copying a large object to a compute thread holds the requests' thread for as long as parsing it would. So an object
// that is kept and never changed carries its JSON in shared memory, and that is sent in its place.

export type SharedBytes = Uint8Array<SharedArrayBuffer>;

export function inSharedMemory(...parts: Uint8Array[]): SharedBytes {
  const shared = new Uint8Array(new SharedArrayBuffer(parts.reduce((sum, { length }) => sum + length, 0)));
  let end = 0;
  for (const part of parts) {
    shared.set(part, end);
    end += part.length;
  }
  return shared;
}

interface StandIn {
  standsInFor: string;
  json: SharedBytes;
}

// The launcher and the app each have a copy of this module.
const STAND_IN = Symbol.for("ghostlap.stand-in");

/** The mark is not enumerable, so a changed copy of the object does not have it. */
export function withSharedJson<Value extends object>(value: Value, json: SharedBytes): Value {
  return Object.defineProperty(value, STAND_IN, { value: { standsInFor: randomUUID(), json } satisfies StandIn });
}

/** Enough for `input.versions[0].protocol`. */
const DEEPEST_STAND_IN = 3;

function replacing(value: unknown, replace: (part: object | string) => unknown, depth = 0): unknown {
  if (value === null || (typeof value !== "object" && typeof value !== "string")) return value;
  const replacement = replace(value);
  if (replacement !== undefined || depth === DEEPEST_STAND_IN) return replacement ?? value;
  if (Array.isArray(value)) return value.map((item) => replacing(item, replace, depth + 1));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replacing(item, replace, depth + 1)]));
}

/** A task's input as it is sent, and the size of its texts and files. */
export function withStandIns(input: unknown): { sent: unknown; bytes: number } {
  let bytes = 0;
  const sent = replacing(input, (part) => {
    const standIn = (part as { [STAND_IN]?: StandIn })[STAND_IN];
    if (standIn) bytes += standIn.json.length;
    else if (typeof part === "string") bytes += part.length;
    else if (ArrayBuffer.isView(part)) bytes += part.byteLength;
    return standIn;
  });
  return { sent, bytes };
}

const KEPT_JSON_BYTES = 32 * 2 ** 20;
const parsed = new LRUCache<string, object, SharedBytes>({
  maxSize: KEPT_JSON_BYTES,
  memoMethod: (_key, _stale, { context, options }) => {
    options.size = context.length;
    return JSON.parse(new TextDecoder().decode(context));
  },
});

/** For a compute thread, which parses each object once for all the tasks that name it. */
export function withoutStandIns(sent: unknown): unknown {
  return replacing(sent, (part) => {
    const { standsInFor, json } = part as Partial<StandIn>;
    return standsInFor && json instanceof Uint8Array ? parsed.memo(standsInFor, { context: json }) : undefined;
  });
}
