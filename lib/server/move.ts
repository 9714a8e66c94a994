import { rename } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

const RETRIES = 100;
const RETRY_MS = 100;

/** Renames what has just been written. Windows refuses that for as long as a virus scanner is reading it. */
export async function move(from: string, to: string, retries = RETRIES): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (retries === 0 || !/^(EPERM|EACCES|EBUSY)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    await setTimeout(RETRY_MS);
    await move(from, to, retries - 1);
  }
}
