import { InputError } from "@/lib/input-error";
import { megabytes, UPLOAD_LIMIT_BYTES } from "@/lib/limits";
import { CHECKERS, type Checker, type UploadKind } from "@/lib/replication/traces/library/uploads";
import { type HashedExtent, readExtent } from "../files/scratch";
import type { Destination, PreparedVideo } from "../video/prepare";

export interface UploadedFile {
  kind: UploadKind;
  name: string;
  content: HashedExtent;
  /** How to read it, as the recipe's part would say. */
  settings?: unknown;
}

export async function checkUpload(file: UploadedFile & { kind: keyof typeof CHECKERS }): ReturnType<Checker> {
  const { kind, name, content, settings: given = {} } = file;
  if (content.length > UPLOAD_LIMIT_BYTES)
    throw new InputError(`${name} is over the limit of ${megabytes(UPLOAD_LIMIT_BYTES)}.`);
  const { settings, summary } = await CHECKERS[kind](readExtent(content), name, given);
  return { settings, summary };
}

export async function checkVideo({ name, content, to }: UploadedFile & { to: Destination }): Promise<PreparedVideo> {
  return (await import("../video/prepare")).prepareVideo(content, name, to);
}
