import { randomUUID } from "node:crypto";
import type { VersionSummary } from "@/lib/api/studies";
import type { Protocol } from "@/lib/protocol/schema";
import { frozenText } from "../compute/protocols";
import type { Transaction } from "../database/json";
import { unlessSentAhead } from "../database/long-text";
import { notFound } from "../http/errors";
import { factsOf, isSmall, readVersionProtocol } from "../protocols/stored";
import { database, runtime } from "../runtime";
import { readAnalysisPlan } from "./analysis-plan";

export interface ToFreeze {
  hash: string;
  text: string;
}

/** Call it before the transaction begins: for a large protocol it takes a while. */
export async function prepareToFreeze(protocol: Protocol): Promise<ToFreeze> {
  const text = isSmall(protocol)
    ? frozenText(protocol)
    : await runtime().compute("frozenText", protocol, { lane: "short" });
  return { hash: factsOf(protocol).hash, text };
}

/** The number of the version that holds this protocol, made now if there is none. The caller has locked the study. */
export async function freeze(transaction: Transaction, studyId: string, { hash, text }: ToFreeze): Promise<number> {
  const versions = await transaction.version.findMany({ where: { studyId }, select: { number: true, hash: true } });
  const same = versions.find((version) => version.hash === hash);
  if (same) return same.number;
  const number = versions.length + 1;
  const short = await unlessSentAhead(transaction, text);
  await transaction.$executeRaw`
    INSERT INTO "Version" (id, "studyId", number, hash, protocol)
    VALUES (${randomUUID()}, ${studyId}, ${number}, ${hash}, coalesce(${short}::text, current_setting('ghostlap.long_text', true))::json)`;
  return number;
}

export interface FrozenVersion {
  id: string;
  number: number;
  protocol: Protocol;
  secondsOf: (slot: string) => number;
}

async function readVersion(id: string, reader: Transaction): Promise<FrozenVersion> {
  const protocol = await readVersionProtocol(id, reader);
  // As one value, since reading thousands of rows would hold up other requests.
  const [version] = await reader.$queryRaw<{ number: number; seconds: string | null }[]>`
    SELECT number, (SELECT json_object_agg(slot, seconds)::text FROM "VersionClip" WHERE "versionId" = id) AS seconds
    FROM "Version" WHERE id = ${id}`;
  if (!version) throw notFound("version");
  const seconds: Record<string, number> = JSON.parse(version.seconds ?? "{}");
  return { id, number: version.number, protocol, secondsOf: (slot) => seconds[slot] ?? 0 };
}

const MOST_CACHED_VERSIONS = 50;
const cached = new Map<string, FrozenVersion>();

/** For a version that has been opened. It never changes after that, so no participant's request need read it again. */
export async function frozenVersion(id: string, reader: Transaction = database()): Promise<FrozenVersion> {
  const version = cached.get(id) ?? (await readVersion(id, reader));
  if (cached.size >= MOST_CACHED_VERSIONS && !cached.has(id)) cached.clear();
  cached.set(id, version);
  return version;
}

export async function frozenVersionNumbered(
  studyId: string,
  number: number,
  reader: Transaction = database(),
): Promise<FrozenVersion> {
  const { id } = await reader.version.findUniqueOrThrow({
    where: { studyId_number: { studyId, number } },
    select: { id: true },
  });
  return frozenVersion(id, reader);
}

export async function hasExclusionRules(studyId: string): Promise<boolean> {
  const { exclude } = (await readAnalysisPlan(studyId)).analysis;
  if (exclude) return exclude.length > 0;
  for (const { id } of await database().version.findMany({ where: { studyId }, select: { id: true } })) {
    if ((await readVersionProtocol(id)).exclude.length > 0) return true;
  }
  return false;
}

export function listVersions(studyId: string): Promise<VersionSummary[]> {
  return database().version.findMany({
    where: { studyId },
    select: { number: true, hash: true, createdAt: true },
    orderBy: { number: "asc" },
  });
}
