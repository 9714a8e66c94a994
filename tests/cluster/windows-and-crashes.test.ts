import { readFileSync, writeFileSync } from "node:fs";
import { join as joinPath, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { sha256 } from "@/lib/server/secrets";
import { newResearcher } from "../support/accounts";
import { ghostlapOn } from "../support/command";
import { audit, startCrowd } from "../support/crowd";
import { newStore, startServer } from "../support/server";
import { finish, join, openStudy } from "../support/studies";

const preload = (name) => `--require ${JSON.stringify(resolve("tests/support", name))}`;

/** As a checkout with CRLF line endings would have written it. */
function withCrlfChecksums(backup) {
  const [first, ...rest] = String(gunzipSync(backup)).split("\n");
  const header = JSON.parse(first);
  for (const migration of header.migrations) {
    const sql = readFileSync(`prisma/migrations/${migration.name}/migration.sql`, "utf8");
    migration.checksum = sha256(sql.replace(/\r?\n/g, "\r\n"));
  }
  return gzipSync([JSON.stringify(header), ...rest].join("\n"));
}

test("under Windows' rules it starts, recovers, is backed up while it runs, and the backup opens on Linux", async () => {
  const [store, onLinux] = [await newStore(""), await newStore("")];
  onTestFinished(() => Promise.all([store.remove(), onLinux.remove()]).then(() => void vi.unstubAllEnvs()));
  vi.stubEnv("NODE_OPTIONS", preload("as-windows.cjs"));
  const killed = await startServer({ store });
  const { email } = await newResearcher(killed);
  const { participant } = await join(killed, { slug: "demo" });
  await killed.stop("SIGKILL");

  // Recovery ends in a checkpoint, which syncs folders.
  const server = await startServer({ store });
  onTestFinished(async () => void (await server.stop()));
  const file = joinPath(store.folder, "backup");
  expect(await ghostlapOn(store, "backup", file)).toMatchObject({ code: 0 });
  expect((await ghostlapOn(store, "reset-password", email)).stdout).toContain("/account/");
  expect((await ghostlapOn(store, "serve", "--port", "0")).stderr).toContain("is in use");
  expect([await server.stop(), killed.log() + server.log()]).toEqual([0, ""]);

  vi.unstubAllEnvs();
  writeFileSync(file, withCrlfChecksums(readFileSync(file)));
  expect(await ghostlapOn(onLinux, "restore", file)).toMatchObject({ code: 0 });
  const moved = await startServer({ store: onLinux });
  onTestFinished(async () => void (await moved.stop()));
  const [demo] = (await moved.admin.get("/studies")).studies;
  expect(await moved.admin.csv(`/studies/${demo.id}/participants.csv`)).toMatchObject([{ participant }]);
});

test("a crashed embedded database is started again with nothing lost, and if it cannot be, the server says so and exits", async () => {
  const store = await newStore("");
  const env = { NODE_OPTIONS: preload("failing-disk.cjs"), FAILING_DISK: store.folder };
  const server = await startServer({ store, env });
  onTestFinished(() => server.stop().then(store.remove));
  const study = await openStudy(server);
  const crowd = startCrowd({ urlOf: () => server.url, study, size: 3, pauseMs: 20 });
  await crowd.untilMore(6);
  writeFileSync(joinPath(store.folder, "fail-once"), "");
  await expect.poll(server.log).toMatch(/the embedded database has stopped[\s\S]*is running again/);
  await crowd.untilMore(6);
  await crowd.stop();
  expect(await audit(server.admin, study, crowd.acknowledged)).toEqual({ lost: [], doubled: [] });
  expect(crowd.refusals).toEqual([]);
  expect(server.log()).toMatch(/could not fsync.*the database has crashed/);

  writeFileSync(joinPath(store.folder, "fail"), "");
  await expect(join(server, study).then(finish)).rejects.toThrow();
  expect(await server.exited).toEqual([1, null]);
  expect(server.log()).toContain("cannot be started again");
});
