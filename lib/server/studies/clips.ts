import type { Transaction } from "../database/json";
import type { Prisma } from "../generated/client";
import { database } from "../runtime";
import { sha256 } from "../secrets";

// Studies share a clip whose bytes are the same. Without this lock, one that is being deleted could take away a
// clip that another has just found to be stored, and is about to use.
const CLIPS_LOCK = 72707371;

/**
 * Stores a clip together with its place in a version. Doing it twice does no harm. A video has no bytes here, since
 * they are those of the asset with its hash.
 */
export async function storeClip(
  bytes: Uint8Array<ArrayBuffer>,
  use: Omit<Prisma.VersionClipCreateManyInput, "clipHash">,
  hash = sha256(bytes),
): Promise<void> {
  await database().$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock_shared(${CLIPS_LOCK}::bigint)`;
    await transaction.clip.createMany({ data: { hash, bytes }, skipDuplicates: true });
    await transaction.versionClip.createMany({ data: { ...use, clipHash: hash }, skipDuplicates: true });
  });
}

/** Waits for the clips that are being stored, and holds back others until the transaction ends. */
export async function lockClipsToDelete(transaction: Transaction): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${CLIPS_LOCK}::bigint)`;
}

/** The caller has called `lockClipsToDelete`. */
export async function deleteUnusedClips(transaction: Transaction): Promise<void> {
  await transaction.clip.deleteMany({ where: { uses: { none: {} } } });
}
