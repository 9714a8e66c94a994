import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { PROTOCOL_FILE_LIMIT_BYTES } from "@/lib/limits";
import type { HashedExtent } from "../files/scratch";
import { tooLarge } from "../http/body";

// A protocol file's videos are too large to be parsed with it, so they are taken out as it arrives.

/** Inside a string, a quotation mark would have a backslash before it. */
const OPENING = /"[0-9a-f]{64}"\s{0,30}:\s{0,30}"/;
const LONGEST_OPENING = 128;

/**
 * Passes a protocol file on with each upload's base64 replaced by `#` and its place in `lifted`. The uploads are decoded
 * into `uploads`, which is a new scratch file.
 */
export async function* liftUploads(
  chunks: AsyncIterable<Uint8Array>,
  uploads: FileHandle,
  lifted: HashedExtent[],
): AsyncGenerator<Uint8Array> {
  // As Latin-1, each byte is one character, whatever it means.
  let pending = "";
  let upload: { start: number; hash: ReturnType<typeof createHash>; digits: string } | null = null;
  let [end, passed] = [0, 0];
  const take = (count: number): string => {
    const taken = pending.slice(0, Math.max(0, count));
    pending = pending.slice(taken.length);
    return taken;
  };
  const pass = (text: string): Uint8Array => {
    passed += text.length;
    if (passed > PROTOCOL_FILE_LIMIT_BYTES) throw tooLarge(PROTOCOL_FILE_LIMIT_BYTES, "Without its uploads, the file");
    return Buffer.from(text, "latin1");
  };

  for await (const chunk of chunks) {
    pending += Buffer.from(chunk).toString("latin1");
    while (true) {
      if (!upload) {
        const opening = OPENING.exec(pending);
        yield pass(take(opening ? opening.index + opening[0].length : pending.length - LONGEST_OPENING));
        if (!opening) break;
        upload = { start: end, hash: createHash("sha256"), digits: "" };
      }
      const closing = pending.indexOf('"');
      const isLast = closing >= 0;
      // Some writers of JSON escape a slash, and some writers of base64 break its lines.
      const text = take(isLast ? closing : pending.length - Number(pending.endsWith("\\")));
      const digits: string = upload.digits + text.replace(/\\[nr]?/g, "");
      const whole = isLast ? digits.length : digits.length - (digits.length % 4);
      const bytes = Buffer.from(digits.slice(0, whole), "base64");
      upload.digits = digits.slice(whole);
      upload.hash.update(bytes);
      await uploads.writeFile(bytes);
      end += bytes.length;
      if (!isLast) break;
      yield pass(`#${lifted.length}${take(1)}`);
      const { start, hash } = upload;
      lifted.push({ descriptor: uploads.fd, start, length: end - start, hash: hash.digest("hex") });
      upload = null;
    }
  }
  yield pass(pending);
}
