import type { Transaction } from "./json";

/** Prisma copies a parameter several times, and the requests' thread can do nothing else meanwhile. */
const PIECE_CHARACTERS = 256 * 1024;

const isHighSurrogate = (code: number): boolean => code >= 0xd800 && code < 0xdc00;

/**
 * Gives a short text back. A long one is sent in pieces, and null is given: for the rest of the transaction it is then
 * `current_setting('ghostlap.long_text', true)`.
 */
export async function unlessSentAhead(transaction: Transaction, text: string): Promise<string | null> {
  if (text.length <= PIECE_CHARACTERS) return text;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PIECE_CHARACTERS;
    if (isHighSurrogate(text.charCodeAt(end - 1))) end++;
    await transaction.$queryRaw`
      SELECT set_config('ghostlap.long_text', CASE WHEN ${start === 0} THEN ''
        ELSE current_setting('ghostlap.long_text', true) END || ${text.slice(start, end)}::text, true) IS NULL`;
  }
  return null;
}
