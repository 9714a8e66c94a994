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
  const zip = new Zip((failure, chunk) => {
    if (failure) throw failure;
    parts.push(new Blob([chunk]));
  });
  return {
    async add(path, content) {
      bytes += content.size;
      if (bytes > LIMIT_BYTES) throw new Error("The zip would be over 4 GB. Try a smaller size or a lower frame rate.");
      const file = new ZipPassThrough(path);
      zip.add(file);
      file.push(new Uint8Array(await content.arrayBuffer()), true);
    },
    finish() {
      zip.end();
      return new Blob(parts, { type: "application/zip" });
    },
  };
}
