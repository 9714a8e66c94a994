import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import type { SentDraft } from "@/lib/protocol/sent-draft";
import { type ProtocolFacts, type ProtocolText, parseStoredProtocol, workOutFacts } from "../compute/protocols";
import { withSharedJson } from "../compute/shared-json";
import type { Transaction } from "../database/json";
import { unlessSentAhead } from "../database/long-text";
import { notFound } from "../http/errors";
import { processWide } from "../process-wide";
import { database, runtime } from "../runtime";

// The largest protocols are megabytes of JSON, and checking one takes a second. So each is read as text, checked once
// on a compute thread, and kept. Every request then gets the same object, which none may change.

/** Up to this size, parsing a protocol takes less time than handing it to a thread. */
export const SMALL_PROTOCOL_BYTES = 64 * 1024;
const SLICE_MS = 4;

const kept = processWide(
  "protocols",
  () =>
    new LRUCache<string, Promise<Protocol>>({
      maxSize: 64 * 2 ** 20,
      ttl: 30 * 60_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    }),
);

const facts = processWide("protocol-facts", () => new WeakMap<Protocol, ProtocolFacts>());

/** They cost nothing for a protocol that was read here. */
export function factsOf(protocol: Protocol): ProtocolFacts {
  return facts.get(protocol) ?? workOutFacts(protocol);
}

export function isSmall(protocol: Protocol): boolean {
  return factsOf(protocol).json.length <= SMALL_PROTOCOL_BYTES;
}

async function parse(text: string): Promise<Protocol> {
  const {
    withoutConditions,
    conditions: slices,
    ...itsFacts
  } = text.length <= SMALL_PROTOCOL_BYTES
    ? parseStoredProtocol(text)
    : await runtime().compute("parseStoredProtocol", text, { lane: "short" });
  const conditions: Condition[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const slice of slices) {
    conditions.push(JSON.parse(slice));
    if (performance.now() < sliceEnd) continue;
    await setImmediate();
    sliceEnd = performance.now() + SLICE_MS;
  }
  const protocol = withSharedJson({ ...withoutConditions, conditions }, itsFacts.json);
  facts.set(protocol, itsFacts);
  return protocol;
}

/** Only the parsing is shared: a transaction that waited for another request's query could wait for good. */
function parseOnce(key: string, text: string): Promise<Protocol> {
  const parsing = kept.get(key) ?? parse(text);
  kept.set(key, parsing, { size: text.length });
  parsing.catch(() => kept.delete(key));
  return parsing;
}

export async function storedTextOfVersion(id: string, reader: Transaction = database()): Promise<string> {
  const [row] = await reader.$queryRaw<
    { text: string }[]
  >`SELECT protocol::text AS text FROM "Version" WHERE id = ${id}`;
  if (!row) throw notFound("version");
  return row.text;
}

export async function readVersionProtocol(id: string, reader?: Transaction): Promise<Protocol> {
  return kept.get(id) ?? parseOnce(id, await storedTextOfVersion(id, reader));
}

export async function readDraft(studyId: string, transaction?: Transaction): Promise<Protocol> {
  const reader = transaction ?? database();
  const keyOf = (revision: number): string => `${studyId} ${revision}`;
  const study = await reader.study.findUnique({ where: { id: studyId }, select: { revision: true } });
  const known = study && kept.get(keyOf(study.revision));
  if (known) return known;
  const [row] = await reader.$queryRaw<{ revision: number; text: string }[]>`
    SELECT revision, protocol::text AS text FROM "Study" WHERE id = ${studyId}`;
  if (!row) throw notFound("study");
  // A transaction may yet be rolled back, and its revision given to another edit.
  if (transaction) return parse(row.text);
  for (const key of [...kept.keys()]) if (key.startsWith(studyId) && key !== keyOf(row.revision)) kept.delete(key);
  return parseOnce(keyOf(row.revision), row.text);
}

/** `revision` must have been read first: an edit in between then causes a needless conflict, never a silent overwrite. */
export function sentDraft(protocol: Protocol, revision: number): SentDraft {
  return { revision, protocol: isSmall(protocol) ? protocol : null };
}

export function textOf(protocol: Protocol): ProtocolText {
  const { json, assets } = factsOf(protocol);
  return { text: new TextDecoder().decode(json), conditionCount: protocol.conditions.length, assets };
}

/** The same transaction must create the study or count up its revision, by which a kept draft is known to be old. */
export async function writeDraft(transaction: Transaction, studyId: string, { text }: ProtocolText): Promise<void> {
  const short = await unlessSentAhead(transaction, text);
  await transaction.$executeRaw`
    UPDATE "Study" SET protocol = coalesce(${short}::text, current_setting('ghostlap.long_text', true))::json
    WHERE id = ${studyId}`;
}
