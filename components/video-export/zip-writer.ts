import { Zip, ZipPassThrough } from "fflate";

/** A zip's offsets have 32 bits. This leaves room for the headers. */
const LIMIT_BYTES = 4e9;

export interface ZipWriter {
  add(path: string, content: Blob): Promise<void>;
  finish(): Blob;
}

/** It holds the files as blobs, which a browser may keep on its disk. Video would not shrink, so nothing is compressed. */
export function createZipWriter(): ZipWriter {
  const parts: BlobPart[] = [];
  let bytes = 0;
  // A file's bytes are read only for their checksum. A copy of them would double what the browser holds.
  const sources = new WeakMap<Uint8Array, Blob>();
  const zip = new Zip((failure, chunk) => {
    if (failure) throw failure;
    parts.push(sources.get(chunk) ?? chunk);
  });
  return {
    async add(path, content) {
      bytes += content.size;
      if (bytes > LIMIT_BYTES)
        throw new Error(
          "The zip would be over 4 GB. Choose a smaller size or a lower frame rate, or download uploaded videos from the library.",
        );
      const file = new ZipPassThrough(path);
      zip.add(file);
      const whole = new Uint8Array(await content.arrayBuffer());
      sources.set(whole, content);
      file.push(whole, true);
    },
    finish() {
      zip.end();
      return new Blob(parts, { type: "application/zip" });
    },
  };
}
