import { inTurn } from "../database/bulk";
import { notFound } from "../http/errors";
import { database, runtime } from "../runtime";
import { type HashedExtent, readExtent } from "./scratch";

// An asset is stored and read a piece at a time, so that one of any size takes little memory, and a participant's
// query waits behind one piece at most. Pieces bypass Prisma, whose copies of them in base64 would fill the heap.

const PIECE_BYTES = 128 * 1024;
const UNFINISHED_KEPT_MS = 24 * 60 * 60_000;

const STORE_PIECE = 'INSERT INTO "AssetPiece" ("assetHash", start, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING';
const READ_PIECE =
  'SELECT start, bytes FROM "AssetPiece" WHERE "assetHash" = $1 AND start <= $2 ORDER BY start DESC LIMIT 1';

/** In bytes, by hash. One that is unknown, or still being stored, is left out. */
export async function assetSizes(hashes: string[]): Promise<Map<string, number>> {
  if (hashes.length === 0) return new Map();
  const stored = await database().asset.findMany({ where: { hash: { in: hashes }, unfinishedSince: null } });
  return new Map(stored.map(({ hash, size }) => [hash, size]));
}

export async function assetSize(hash: string): Promise<number> {
  const size = (await assetSizes([hash])).get(hash);
  if (size === undefined) throw notFound("asset");
  return size;
}

/** Stores a file for good. It counts only once it is whole, and storing it again, or twice at once, does no harm. */
export async function storeAsset({ hash, descriptor, start, length: size }: HashedExtent): Promise<void> {
  await database().$executeRaw`
    INSERT INTO "Asset" (hash, size, "unfinishedSince") VALUES (${hash}, ${size}, now())
    ON CONFLICT (hash) DO UPDATE SET "unfinishedSince" = now() WHERE "Asset"."unfinishedSince" IS NOT NULL`;
  if ((await assetSizes([hash])).has(hash)) return;
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const bytes = readExtent({ descriptor, start: start + at, length: Math.min(PIECE_BYTES, size - at) });
    await inTurn(() => runtime().pool.query(STORE_PIECE, [hash, at, bytes]));
  }
  await database().asset.update({ where: { hash }, data: { unfinishedSince: null } });
}

/** Yields an asset's bytes from `from` up to, but without, `to`. */
export async function* readPieces(hash: string, from: number, to: number): AsyncGenerator<Uint8Array> {
  for (let at = from; at < to; ) {
    const [piece] = (await inTurn(() => runtime().pool.query<{ start: number; bytes: Buffer }>(READ_PIECE, [hash, at])))
      .rows;
    const bytes = piece?.bytes.subarray(at - piece.start, to - piece.start);
    if (!bytes?.length) throw new Error(`The asset ${hash} lacks its piece at byte ${at}.`);
    yield bytes;
    at += bytes.length;
  }
}

/** A crash or a full disk leaves the first pieces of a file, which the next upload of it goes on from. */
export async function forgetUnfinishedAssets(): Promise<void> {
  await database().asset.deleteMany({ where: { unfinishedSince: { lt: new Date(Date.now() - UNFINISHED_KEPT_MS) } } });
}
