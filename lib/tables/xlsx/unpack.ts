import { Unzip, UnzipInflate, type Unzipped, unzipSync } from "fflate";
import { InputError } from "@/lib/input-error";
import { megabytes, UPLOAD_LIMIT_BYTES } from "@/lib/limits";

/** A step unpacks to at most a thousand times this. */
const STEP_BYTES = 8 * 1024;

function statedLength(bytes: Uint8Array): number {
  let total = 0;
  unzipSync(bytes, {
    filter: ({ size, originalSize }) => {
      total += Math.max(size, originalSize);
      return false;
    },
  });
  return total;
}

/** An archive can understate its length, so it is unpacked as far as the limit, and nothing is kept. */
function countedLength(bytes: Uint8Array): number {
  let total = 0;
  const archive = new Unzip((part) => {
    part.ondata = (_, piece) => {
      total += piece?.length ?? 0;
    };
    part.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length && total <= UPLOAD_LIMIT_BYTES; at += STEP_BYTES) {
    archive.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  }
  return total;
}

export function unpack(bytes: Uint8Array, name: string, wanted = /\.(?:xml|rels)$/): Unzipped {
  if (statedLength(bytes) > UPLOAD_LIMIT_BYTES || countedLength(bytes) > UPLOAD_LIMIT_BYTES) {
    throw new InputError(`${name} is over the limit of ${megabytes(UPLOAD_LIMIT_BYTES)} once unpacked`);
  }
  return unzipSync(bytes, { filter: (part) => wanted.test(part.name) });
}
