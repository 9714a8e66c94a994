import { CHECKERS, type Checker, type UploadKind } from "@/lib/replication/traces/library/uploads";
import { type HashedExtent, readExtent } from "../files/scratch";

export interface UploadedFile {
  kind: UploadKind;
  name: string;
  content: HashedExtent;
  /** How to read it, as the recipe's part would say. */
  settings?: unknown;
}

export async function checkUpload({ kind, name, content, settings: given = {} }: UploadedFile): ReturnType<Checker> {
  const { settings, summary } = await CHECKERS[kind](readExtent(content), name, given);
  return { settings, summary };
}
