import stringify from "safe-stable-stringify";
import { type Protocol, protocolSchema } from "@/lib/protocol/schema";
import { frozenWords } from "@/lib/protocol/words";
import { asJson, type Transaction } from "../database/json";
import { database } from "../runtime";
import { sha256 } from "../secrets";
import { readAnalysisPlan } from "./analysis-plan";

function asFrozen(protocol: Protocol): object {
  return { ...protocol, words: frozenWords(protocol.words) };
}

export function hashOf(protocol: Protocol): string {
  return sha256(stringify(asFrozen(protocol)));
}

/** The number of the version that holds this protocol, made now if there is none. The caller has locked the study. */
export async function freeze(transaction: Transaction, studyId: string, protocol: Protocol): Promise<number> {
  const hash = hashOf(protocol);
  const versions = await transaction.version.findMany({ where: { studyId }, select: { number: true, hash: true } });
  const same = versions.find((version) => version.hash === hash);
  if (same) return same.number;
  const number = versions.length + 1;
  await transaction.version.create({
    data: { studyId, number, hash, protocol: asJson(asFrozen(protocol)) },
    select: { id: true },
  });
  return number;
}

export interface FrozenVersion {
  id: string;
  number: number;
  protocol: Protocol;
  secondsOf: (slot: string) => number;
}

async function readVersion(id: string, reader: Transaction): Promise<FrozenVersion> {
  const { number, protocol, clips } = await reader.version.findUniqueOrThrow({
    where: { id },
    select: { number: true, protocol: true, clips: { select: { slot: true, seconds: true } } },
  });
  const seconds = new Map(clips.map((clip) => [clip.slot, clip.seconds]));
  return { id, number, protocol: protocolSchema.parse(protocol), secondsOf: (slot) => seconds.get(slot) ?? 0 };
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
  const found = await database().$queryRaw<unknown[]>`
    SELECT number FROM "Version" WHERE "studyId" = ${studyId} AND json_array_length(protocol->'exclude') > 0 LIMIT 1`;
  return found.length > 0;
}

export interface VersionSummary {
  number: number;
  hash: string;
  createdAt: Date;
}

export function listVersions(studyId: string): Promise<VersionSummary[]> {
  return database().version.findMany({
    where: { studyId },
    select: { number: true, hash: true, createdAt: true },
    orderBy: { number: "asc" },
  });
}
