import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { isAttachment } from "@/lib/manual/addresses";
import { runtime } from "./runtime";

const MEDIA_TYPES: Record<string, string> = {
  ".gif": "image/gif",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
};

const NO_SUCH_FILE = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"];

async function readPackaged(file: string): Promise<Buffer<ArrayBuffer> | null> {
  try {
    return await readFile(join(/* turbopackIgnore: true */ runtime().packageRoot, file));
  } catch (error) {
    if (NO_SUCH_FILE.includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

/** `file` comes from lib/manual/addresses. Null if there is none. */
export async function readManualPage(file: string): Promise<string | null> {
  return (await readPackaged(file))?.toString("utf8") ?? null;
}

/** Anything but a picture is sent as plain text, so that an example's code is read and never run. */
export async function attachmentResponse(file: string): Promise<Response> {
  const bytes = isAttachment(file) ? await readPackaged(file) : null;
  if (!bytes) return new Response("The manual has no such file.", { status: 404 });
  const type = MEDIA_TYPES[extname(file)] ?? "text/plain; charset=utf-8";
  return new Response(bytes, { headers: { "content-type": type, "cache-control": "private, max-age=600" } });
}
