import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { sha256 } from "@/lib/server/secrets";
import { ghostlapOn } from "../support/command";
import { newStore, startServer } from "../support/server";

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** A backup as 0.1.0 wrote it, whose links do not say who made them. Each was made an hour after the one before. */
function backupWithLinksBy(makers) {
  const migrations = ["0001_initial", "0002_simulated_fill"].map((name) => ({
    name,
    checksum: sha256(readFileSync(`prisma/migrations/${name}/migration.sql`)),
  }));
  const time = (index, laterMs = 0) => new Date(Date.now() + (index - 10) * 3600_000 + laterMs).toISOString();
  const people = { staying: "owner", leaving: "owner", demoted: "researcher" };
  const tables = {
    User: Object.entries(people).map(
      ([id, role]) => `(${id},${id},${id}@example.org,f,,${role},${time(0)},${time(0)})`,
    ),
    AccountLink: makers.map((_, index) => `(link-${index},invite,owner,,${time(index, WEEK_MS)})`),
    AuditEvent: makers.map((actor, index) => `(${index + 1},${time(index, 20)},${actor},Invite a researcher,owner,)`),
  };
  const batches = Object.entries(tables).map(([table, rows]) => ({ table, rows }));
  return gzipSync(
    [{ ghostlapBackup: 1, migrations }, ...batches, "end"].map((line) => JSON.stringify(line)).join("\n"),
  );
}

test("links with no recorded maker end if a former owner may have made them, and when any owner goes", async () => {
  const store = await newStore();
  const file = join(store.folder, "released.backup");
  const byToken = '"staying@example.org (token script)"';
  const makers = ["removed@example.org", "demoted@example.org", "leaving@example.org", byToken, "GHOSTLAP_ADMIN_TOKEN"];
  writeFileSync(file, backupWithLinksBy(makers));
  expect(await ghostlapOn(store, "restore", file)).toMatchObject({ code: 0 });
  const server = await startServer({ store, args: ["--no-jobs"] });
  onTestFinished(() => server.stop().then(store.remove));
  const listed = async () => (await server.admin.get("/people/links")).links.map(({ id }) => id).sort();

  expect(await listed()).toEqual(["link-2", "link-3", "link-4"]);
  await server.admin.delete("/people/demoted");
  expect(await listed()).toHaveLength(3);
  await server.admin.patch("/people/leaving", { role: "researcher" });
  expect(await listed()).toEqual([]);
});
