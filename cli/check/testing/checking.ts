import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, vi } from "vitest";
import { checkCommand } from "../command";

/** A folder that lasts as long as the test file which asks for it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-check-"));
  const at = (name: string) => join(folder, name);
  afterEach(() => {
    vi.restoreAllMocks();
    process.exitCode = undefined;
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  function saved(name: string, content: unknown): string {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
    return at(name);
  }
  return { at, saved };
}

/** What the command prints, with its exit code, and its JSON unless that is turned off. */
export async function check(path: string, flags: Parameters<typeof checkCommand>[1] = {}) {
  const log = vi.spyOn(console, "log").mockReturnValue().mockClear();
  vi.spyOn(console, "error").mockReturnValue();
  process.exitCode = undefined;
  await checkCommand(path, { json: true, ...flags });
  const text = log.mock.calls.join("\n");
  return { text, exitCode: process.exitCode ?? 0, ...(flags.json === false ? {} : JSON.parse(text)) };
}
