import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeBackup } from "@/lib/server/database/backup";
import { migrate } from "@/lib/server/database/migrate";
import { restoreBackup } from "@/lib/server/database/restore";
import { damagedBytes, damagedWords, expectReadOrRefused } from "@/lib/testing/damage";
import { newStore } from "../support/server";

// Unbundled, the module would look for the migrations in lib/.
vi.mock("@/lib/server/package-root", () => ({ PACKAGE_ROOT: process.cwd() }));

test("a damaged backup is restored, or refused with the database left empty", async () => {
  const store = await newStore();
  const pool = new pg.Pool({ connectionString: store.databaseUrl, max: 1 });
  onTestFinished(() => pool.end().then(store.remove));
  const empty = () => pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  const tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'";
  await migrate(pool);
  await pool.query(`INSERT INTO "RateLimit" SELECT 'key' || n, n, '2030-01-01' FROM generate_series(1, 5) n`);
  await pool.query(
    `INSERT INTO "Asset" VALUES ('hash', 10); INSERT INTO "AssetPiece" VALUES ('hash', 0, 'some bytes')`,
  );
  const path = await writeBackup(`${store.folder}/backup`, pool);
  const whole = readFileSync(path);
  await empty();

  const restore = async (bytes) => {
    writeFileSync(path, bytes);
    await restoreBackup(path, pool).catch(async (error) => {
      expect((await pool.query(tables)).rows).toEqual([]);
      throw error;
    });
    await empty();
  };
  const repacked = damagedWords(String(gunzipSync(whole))).map((text) => gzipSync(text));
  await expectReadOrRefused(fc.oneof(damagedBytes(whole), repacked), restore, 30);
});
