import { InputError } from "@/lib/input-error";
import { HttpError } from "./errors";

const DEEPEST_NESTING = 32;

export function tooLarge(limitBytes: number, what = "The request"): HttpError {
  const limit = limitBytes < 2 ** 20 ? `${limitBytes / 2 ** 10} KB` : `${limitBytes / 2 ** 20} MB`;
  return new HttpError(413, "too-large", `${what} is over the limit of ${limit}.`);
}

/** The body as it arrives. The client is held back while a chunk is being dealt with. */
export async function* readChunks(request: Request, limitBytes: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get("content-length")) > limitBytes) throw tooLarge(limitBytes);
  let length = 0;
  const reader = request.body?.getReader();
  while (reader) {
    const { value } = await reader.read().catch(() => Promise.reject(new InputError("The request was cut short.")));
    if (!value) break;
    length += value.length;
    if (length > limitBytes) throw tooLarge(limitBytes);
    yield value;
  }
}

export async function readBytes(request: Request, limitBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of readChunks(request, limitBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Postgres holds neither NUL nor half of a surrogate pair. Refusing them would jam a participant's outbox. */
export function mendText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

function mend(value: unknown, depth: number): unknown {
  if (typeof value === "string") return mendText(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > DEEPEST_NESTING) throw new InputError(`The body is nested more than ${DEEPEST_NESTING} deep.`);
  if (Array.isArray(value)) return value.map((item) => mend(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [mendText(key), mend(item, depth + 1)]));
}

export function parseJson(text: string, what: string): unknown {
  try {
    return mend(JSON.parse(text), 0);
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(`${what} is not JSON: ${error.message}`) : error;
  }
}

/** An empty body reads as `{}`. */
export function parseJsonBody(bytes: Uint8Array): unknown {
  return parseJson(new TextDecoder().decode(bytes) || "{}", "The body");
}
