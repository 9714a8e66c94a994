import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import pg from "pg";
import { InputError, isInputError } from "@/lib/input-error";
import { listTables } from "./backup";
import { batchSchema, END_MARK, headerSchema } from "./backup-format";
import { appliedMigrations, applyMigration, inSchemaTransaction, knownMigrations } from "./migrate";

const READ_BYTES = 64 * 1024;

async function* readValues(path: string): AsyncGenerator<unknown> {
  // A failure anywhere in the pipeline reaches the loop through its last stream.
  const input = pipeline(createReadStream(path), createGunzip({ chunkSize: READ_BYTES }), () => {});
  // Node's readline would read a thousand lines ahead, and each can hold a piece of a video.
  let begun = "";
  for await (const text of input.setEncoding("utf8")) {
    const [first, ...others] = (text as string).split("\n");
    begun += first;
    for (const next of others) {
      yield JSON.parse(begun);
      begun = next;
    }
  }
  if (begun) yield JSON.parse(begun);
}

async function advanceSequences(client: pg.PoolClient): Promise<void> {
  const { rows } = await client.query<{ statement: string }>(
    `SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%I)) FROM %I',
       quote_ident(table_name), column_name, column_name, table_name) AS statement
     FROM information_schema.columns WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'
       AND table_name = ANY ($1)`,
    [(await listTables(client)).map(({ name }) => name)],
  );
  for (const { statement } of rows) await client.query(statement);
}

async function load(client: pg.PoolClient, path: string): Promise<void> {
  const values = readValues(path);
  const header = headerSchema.safeParse((await values.next()).value).data;
  if (!header) throw new InputError(`${path} is not a backup that this Ghostlap can read.`);
  // The schema of the backup's day. The next start migrates it, as it would any older database.
  for (const migration of knownMigrations(header.migrations, "the backup")) await applyMigration(client, migration);
  let ended = false;
  for await (const value of values) {
    ended = value === END_MARK;
    if (ended) continue;
    const { table, rows } = batchSchema.parse(value);
    const name = pg.escapeIdentifier(table);
    await client.query(`INSERT INTO ${name} SELECT * FROM unnest($1::${name}[])`, [rows]);
  }
  if (!ended) throw new Error("it was cut short");
  await advanceSequences(client);
}

/** All or nothing, and only into a database that Ghostlap has never used. */
export function restoreBackup(path: string, pool: pg.Pool, schema = "public"): Promise<void> {
  return inSchemaTransaction({ pool, schema }, async (client) => {
    if ((await appliedMigrations(client)).length > 0) {
      throw new InputError(
        "this database already holds Ghostlap's data, and a restore overwrites nothing. " +
          "Name an empty database in DATABASE_URL, or leave that unset and name a new folder with --data.",
      );
    }
    await load(client, path).catch((error: Error) => {
      throw isInputError(error)
        ? error
        : new InputError(`cannot restore ${path}, and nothing was changed: ${(error as Error).message}`);
    });
    // By name, because the database may also hold other people's tables.
    for (const { name } of await listTables(client)) await client.query(`ANALYZE ${pg.escapeIdentifier(name)}`);
  });
}
