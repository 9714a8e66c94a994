import { readFileSync, statSync } from "node:fs";
import { InputError } from "@/lib/input-error";
import { sha256 } from "../secrets";
import type { ProgramCommand } from "./installed";

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Splits at spaces, but not between quotes. No shell is involved, and a backslash is itself, as in a Windows path. */
export function splitCommand(text: string): string[] {
  const word = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (text.replace(word, "").trim()) throw new InputError(`a quote is not closed in the command ${text}`);
  return (text.match(word) ?? []).map((each) => each.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function readCommand(text: string): ProgramCommand {
  // The path of a program needs no quotes of its own.
  const words = isFile(text) ? [text] : splitCommand(text);
  const [program = ""] = words;
  // Windows adds the ending by itself, and the file must be found to be hashed.
  if (process.platform === "win32" && !isFile(program) && isFile(`${program}.exe`)) words[0] = `${program}.exe`;
  return { words, files: words.flatMap((word, index) => (isFile(word) ? [index] : [])) };
}

/** Of the command's words, a line each, with a file's own SHA-256 in place of its name. Moving it changes nothing. */
export function hashOfCommand({ words, files }: ProgramCommand): string {
  const lines = words.map((word, index) => (files.includes(index) && isFile(word) ? sha256(readFileSync(word)) : word));
  return sha256(lines.join("\n"));
}

/** Cheap, and different once any of the command's files has been written. */
export function stampOfCommand({ words, files }: ProgramCommand): string {
  const stats = files.map((index) => statSync(words[index] ?? "", { throwIfNoEntry: false }));
  return stats.map((each) => `${each?.size} ${each?.ctimeMs}`).join();
}
