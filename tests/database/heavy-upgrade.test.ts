import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { sha256 } from "@/lib/server/secrets";
import { ghostlapOn } from "../support/command";
import { newStore, startServer } from "../support/server";
import { shortProtocol } from "../support/studies";

const trace = Buffer.from(bendTable({ seconds: 100, hz: 100 }));
const ASSETS = [trace, randomBytes(2 * 128 * 1024), Buffer.from("x"), Buffer.alloc(0)];

/** In Postgres's text form of a row. */
const row = (...cells) =>
  `(${cells.map((cell) => (cell === null ? "" : `"${String(cell).replace(/["\\]/g, "$&$&")}"`))})`;

/** A backup as 0.1.0 wrote it: each asset is one value, one study is opening, and another is being filled. */
function releasedBackup() {
  const migrations = ["0001_initial", "0002_simulated_fill"].map((name) => ({
    name,
    checksum: sha256(readFileSync(`prisma/migrations/${name}/migration.sql`)),
  }));
  const clips = [{ seconds: 1, drive: { kind: "trace", asset: sha256(trace) } }];
  const protocol = JSON.stringify(shortProtocol({ conditions: [{ name: "traced", clips }] }));
  const now = new Date().toISOString();
  const study = (id, ...next) => row(id, id, id, "draft", null, protocol, 0, "{}", null, ...next, null, now, null);
  const tables = {
    Asset: ASSETS.map((bytes) => row(sha256(bytes), `\\x${bytes.toString("hex")}`)),
    Study: [study("opening", 1, "live"), study("filling", null, null)],
    Version: ["opening", "filling"].map((id) => row(`of-${id}`, id, 1, "hash", protocol, now)),
    SimulatedFill: [row("fill", "filling", 1, '{"participants":3}', 0, null)],
  };
  const batches = Object.entries(tables).map(([table, rows]) => ({ table, rows }));
  return gzipSync(
    [{ ghostlapBackup: 1, migrations }, ...batches, "end"].map((line) => JSON.stringify(line)).join("\n"),
  );
}

test("the last release's assets come back whole, and the opening and the fill that it had queued go on", async () => {
  const store = await newStore();
  const file = join(store.folder, "released.backup");
  writeFileSync(file, releasedBackup());
  expect(await ghostlapOn(store, "restore", file)).toMatchObject({ code: 0 });
  const { admin, stop } = await startServer({ store });
  onTestFinished(() => stop().then(store.remove));

  for (const bytes of ASSETS) {
    const answer = await admin.call("GET", `/assets/${sha256(bytes)}`);
    expect([answer.status, sha256(answer.bytes)]).toEqual([200, sha256(bytes)]);
  }
  await expect.poll(() => admin.get("/studies/opening")).toMatchObject({ status: "open", stage: "live" });
  await expect
    .poll(() => admin.get("/studies/filling/simulated-sessions"))
    .toMatchObject({ sessions: 3, progress: null });
});
