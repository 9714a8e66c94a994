import { constants, crc32, deflateRawSync } from "node:zlib";

/** A piece of a file in a zip archive. Pieces are compressed apart, and can be joined as they are. */
export interface Deflated {
  bytes: Uint8Array;
  /** Both are of the piece before it was compressed. */
  size: number;
  checksum: number;
}

/** Data files repeat themselves so much that higher levels take far longer, for little gain. */
const LEVEL = 3;

export function deflated(content: string | Uint8Array): Deflated {
  const plain = typeof content === "string" ? Buffer.from(content) : content;
  const bytes = new Uint8Array(deflateRawSync(plain, { level: LEVEL, finishFlush: constants.Z_SYNC_FLUSH }));
  return { bytes, size: plain.length, checksum: crc32(plain) };
}
