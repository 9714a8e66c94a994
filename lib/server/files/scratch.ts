import { createHash, randomUUID } from "node:crypto";
import { readSync } from "node:fs";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A stretch of a scratch file. Threads share descriptors, so this is all that a compute thread needs to be sent. */
export interface Extent {
  descriptor: number;
  start: number;
  length: number;
}

export interface HashedExtent extends Extent {
  hash: string;
}

/** Gives the work an empty file that has no name, so that not even a crash leaves it behind. */
export async function withScratchFile<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const path = join(tmpdir(), `ghostlap-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  try {
    await rm(path);
    return await work(file);
  } finally {
    await file.close();
  }
}

/** Fills a new scratch file, holding one chunk at a time. */
export async function spool(chunks: AsyncIterable<Uint8Array>, file: FileHandle): Promise<HashedExtent> {
  const hash = createHash("sha256");
  let length = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    await file.writeFile(chunk);
    length += chunk.length;
  }
  return { descriptor: file.fd, start: 0, length, hash: hash.digest("hex") };
}

/** For a compute thread, or for a short extent. */
export function readExtent({ descriptor, start, length }: Extent): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; ) {
    const count = readSync(descriptor, bytes, done, length - done, start + done);
    if (count === 0) throw new Error("A scratch file is shorter than was written.");
    done += count;
  }
  return bytes;
}
