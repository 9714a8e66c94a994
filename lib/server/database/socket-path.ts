import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "../secrets";

// The kernel allows a socket's path about 104 bytes.
const LONGEST_FOLDER_BYTES = 85;

const aliases = new Map<string, string>();

function shortAlias(folder: string): string {
  const known = aliases.get(folder);
  if (known && existsSync(known)) return known;
  const holder = mkdtempSync(join(tmpdir(), "ghostlap-"));
  const alias = join(holder, "run");
  symlinkSync(folder, alias);
  process.once("exit", () => rmSync(holder, { recursive: true, force: true }));
  aliases.set(folder, alias);
  return alias;
}

/** Where to listen or connect. These sockets have no authentication, so only the folder's owner may reach them. */
export function socketPath(dataFolder: string, name: string): string {
  const folder = join(dataFolder, "run");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Only the native one gives "C:\\Data" and "c:\\data" one spelling, and so one lock.
  const real = realpathSync.native(folder);
  if (process.platform === "win32") return `\\\\.\\pipe\\ghostlap-${sha256(real)}-${name}`;
  return join(Buffer.byteLength(real) > LONGEST_FOLDER_BYTES ? shortAlias(real) : real, name);
}

/** Removes what a dead process left behind. A named pipe leaves nothing. */
export function removeSocket(path: string): void {
  if (process.platform !== "win32") rmSync(path, { force: true });
}
