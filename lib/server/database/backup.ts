import { createWriteStream, existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import pg from "pg";
import { InputError } from "@/lib/input-error";
import { move } from "../move";
import { END_MARK } from "./backup-format";
import { LONG_WORK } from "./long-work";
import { appliedMigrations } from "./migrate";
import { withClient } from "./with-client";

const ROWS_PER_BATCH = 500;
/** A row with a binary column can be megabytes long. */
const BINARY_ROWS_PER_BATCH = 1;
const OUTPUT_BYTES = 128 * 1024;
/** Nothing refers to its rows, and those of a whole asset never change. */
const PIECES = "AssetPiece";

interface TableInfo {
  name: string;
  binary: boolean;
  parents: string[];
}

/**
 * Each table comes after those that it refers to. Ghostlap's own begin with a capital letter, unlike the migrations'
 * history and, as a rule, any other tables that share their schema.
 */
export async function listTables(client: pg.PoolClient): Promise<TableInfo[]> {
  const { rows } = await client.query<TableInfo>(
    `SELECT c.relname::text AS name,
       EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND atttypid = 'bytea'::regtype) AS binary,
       ARRAY(SELECT p.relname::text FROM pg_constraint k JOIN pg_class p ON p.oid = k.confrelid WHERE k.conrelid = c.oid) AS parents
     FROM pg_class c WHERE relkind = 'r' AND relnamespace = quote_ident(current_schema())::regnamespace AND relname ~ '^[A-Z]'
     ORDER BY 1`,
  );
  const ordered = new Set<TableInfo>();
  const add = (table: TableInfo): void => {
    for (const parent of rows) if (parent !== table && table.parents.includes(parent.name)) add(parent);
    ordered.add(table);
  };
  for (const table of rows) add(table);
  return [...ordered];
}

const line = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** All but the pieces of the assets, whose hashes it adds to `assets`. */
async function* snapshotLines(client: pg.PoolClient, assets: string[]): AsyncGenerator<string> {
  yield line({ ghostlapBackup: 1, migrations: await appliedMigrations(client) });
  for (const { name, binary } of await listTables(client)) {
    if (name === PIECES) {
      for (const { hash } of (await client.query<{ hash: string }>('SELECT hash FROM "Asset"')).rows) assets.push(hash);
      continue;
    }
    await client.query(
      `DECLARE batches NO SCROLL CURSOR FOR SELECT whole::text AS text FROM ${pg.escapeIdentifier(name)} whole`,
    );
    while (true) {
      const { rows } = await client.query<{ text: string }>(
        `FETCH ${binary ? BINARY_ROWS_PER_BATCH : ROWS_PER_BATCH} FROM batches`,
      );
      if (rows.length === 0) break;
      yield line({ table: name, rows: rows.map(({ text }) => text) });
    }
    await client.query("CLOSE batches");
  }
}

/** Gigabytes of video take minutes, so each piece is a query of its own, and other requests are answered in between. */
async function* pieceLines(pool: pg.Pool, assets: readonly string[]): AsyncGenerator<string> {
  const ofAsset = `FROM "${PIECES}" whole WHERE "assetHash" = $1`;
  for (const hash of assets) {
    for (const { start } of (await pool.query<{ start: number }>(`SELECT start ${ofAsset} ORDER BY 1`, [hash])).rows) {
      const { rows } = await pool.query<{ text: string }>(`SELECT whole::text AS text ${ofAsset} AND start = $2`, [
        hash,
        start,
      ]);
      yield line({ table: PIECES, rows: rows.map(({ text }) => text) });
    }
  }
  yield line(END_MARK);
}

/** Writes one moment's state. The file gets its name only once it is whole. */
export async function writeBackup(path: string, pool: pg.Pool): Promise<string> {
  if (existsSync(path)) throw new InputError(`${path} exists already, and a backup never replaces a file.`);
  const unfinished = `${path}.unfinished`;
  try {
    const assets: string[] = [];
    await withClient(pool, async (client) => {
      await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
      await client.query(LONG_WORK);
      await pipeline(snapshotLines(client, assets), createGzip(), createWriteStream(unfinished, { mode: 0o600 }));
      await client.query("COMMIT");
    });
    // Two gzip streams in a row read as one. Video has no repeats to find, and looking for them would take most of the time.
    const quickly = createGzip({ strategy: constants.Z_HUFFMAN_ONLY, chunkSize: OUTPUT_BYTES });
    await pipeline(pieceLines(pool, assets), quickly, createWriteStream(unfinished, { flags: "a", flush: true }));
    await move(unfinished, path);
  } catch (error) {
    await rm(unfinished, { force: true });
    throw new InputError(`cannot back up to ${path}: ${(error as Error).message}`);
  }
  return path;
}
