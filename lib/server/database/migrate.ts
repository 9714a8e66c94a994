import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { InputError } from "@/lib/input-error";
import { PACKAGE_ROOT } from "../package-root";
import { sha256 } from "../secrets";
import type { Connection } from "./connect";
import { LONG_WORK } from "./long-work";
import { withClient } from "./with-client";

// The lock, the table and the checksums are Prisma's own, so its `migrate status` and `deploy` accept the result.
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

export interface Migration {
  name: string;
  sql: string;
}

function readMigrations(): Migration[] {
  const folder = join(PACKAGE_ROOT, "prisma", "migrations");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, sql: readFileSync(join(folder, name, "migration.sql"), "utf8").replaceAll("\r\n", "\n") }));
}

/** Git on Windows may check a file out with either line ending, and the checksum was taken of whichever it had. */
function hasChecksum({ sql }: Migration, checksum: string): boolean {
  return [sql, sql.replaceAll("\n", "\r\n")].some((text) => sha256(text) === checksum);
}

/** The migrations that a database has run, by name. It throws unless this program has those very ones. */
export function knownMigrations(applied: readonly { name: string; checksum: string }[], what: string): Migration[] {
  const migrations = readMigrations();
  return applied.map(({ name, checksum }) => {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new InputError(`${what} is newer than this Ghostlap (it has migration ${name}). Upgrade Ghostlap.`);
    if (!hasChecksum(known, checksum)) throw new InputError(`migration ${name} differs from the one that ${what} ran.`);
    return known;
  });
}

export async function appliedMigrations(client: pg.PoolClient): Promise<{ name: string; checksum: string }[]> {
  const { rows } = await client.query(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  return rows;
}

/** The caller has begun a transaction. */
export async function applyMigration(client: pg.PoolClient, { name, sql }: Migration): Promise<void> {
  await client.query(sql);
  await client.query(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)",
    [randomUUID(), sha256(sql), name],
  );
}

/**
 * Processes take turns at changing the schema. The lock is the transaction's, because behind a pooler one that is the
 * session's would stay with a connection that has been handed on.
 */
export function inSchemaTransaction<Result>(
  { pool, schema }: Pick<Connection, "pool" | "schema">,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  return withClient(pool, async (client) => {
    await client.query("BEGIN");
    await client.query(LONG_WORK);
    await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
    // IF NOT EXISTS would need the right to create a schema even where there is one.
    const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
    if (rowCount === 0) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
    await client.query(CREATE_HISTORY);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  });
}

async function applyNext(client: pg.PoolClient): Promise<boolean> {
  const applied = knownMigrations(await appliedMigrations(client), "the database").map(({ name }) => name);
  const [next, ...later] = readMigrations().filter(({ name }) => !applied.includes(name));
  if (next) await applyMigration(client, next);
  return later.length > 0;
}

/** Applies what is missing, each in a transaction and once, however many processes start together. */
export async function migrate(pool: pg.Pool, schema = "public"): Promise<void> {
  if (await inSchemaTransaction({ pool, schema }, applyNext)) await migrate(pool, schema);
}
