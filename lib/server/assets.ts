import { LRUCache } from "lru-cache";
import { InputError } from "@/lib/input-error";
import { UPLOAD_LIMIT_BYTES } from "@/lib/limits";
import type { SharedBytes } from "./compute/shared-json";
import { assetSizes, readPieces } from "./files/pieces";
import { processWide } from "./process-wide";

export async function firstNotStored(hashes: string[]): Promise<string | undefined> {
  const stored = await assetSizes(hashes);
  return hashes.find((hash) => !stored.has(hash));
}

export async function checkAssets(hashes: string[]): Promise<void> {
  const missing = await firstNotStored(hashes);
  if (missing) throw new InputError(`No upload has the hash ${missing}.`);
}

async function readWhole(hash: string, size: number): Promise<SharedBytes> {
  const whole = new Uint8Array(new SharedArrayBuffer(size));
  let end = 0;
  for await (const piece of readPieces(hash, 0, size)) {
    whole.set(piece, end);
    end += piece.length;
  }
  return whole;
}

// A study's clips mostly name the same few files.
const loaded = processWide("assets", () => {
  const keeping = { maxSize: UPLOAD_LIMIT_BYTES + 1, ttl: 30_000, ttlAutopurge: true, updateAgeOnGet: true };
  return new LRUCache<string, Promise<SharedBytes>>(keeping);
});

/** In shared memory, so that a compute thread gets them without a copy. */
export async function loadAssets(sizes: ReadonlyMap<string, number>): Promise<Map<string, SharedBytes>> {
  const assets = new Map<string, SharedBytes>();
  for (const [hash, size] of sizes) {
    const loading = loaded.get(hash) ?? readWhole(hash, size);
    loaded.set(hash, loading, { size: size + 1 });
    loading.catch(() => loaded.delete(hash));
    assets.set(hash, await loading);
  }
  return assets;
}
