import { createHash, randomBytes, randomInt } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

// Consonants alone: easy to read out, never a word, and never taken for a number by a spreadsheet.
export const CODE_LETTERS = "bcdfghjkmnpqrstvwxz";

export function newCode(length: number): string {
  return Array.from({ length }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join("");
}
