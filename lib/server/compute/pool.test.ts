import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { startCompute } from "./pool";

// An uncaught exception, which would end a server, fails the whole test run.
test("a task that is cancelled while its result is on the way takes nothing else down", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-pool-"));
  const script = join(folder, "worker.mjs");
  writeFileSync(script, "export default ({ input }) => ({ value: input });");
  const { compute, stop } = startCompute(pathToFileURL(script));
  onTestFinished(() => stop().then(() => rmSync(folder, { recursive: true })));
  for (let round = 0; round < 5; round++) {
    expect(await compute("echo", round)).toBe(round);
    const cancel = new AbortController();
    const outcome = compute("echo", round, { signal: cancel.signal }).catch(({ name }) => name);
    // Long enough for the task to be handed to its thread, and too short for any message to be read.
    for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    cancel.abort();
    expect(await outcome).toBe("AbortError");
    await setImmediate();
  }
});
