import pg from "pg";
import type { Logger } from "pino";
import type { ServerSettings } from "../settings";
import { startEmbedded } from "./embedded";
import type { FolderLock } from "./folder-lock";
import { inspectServer } from "./inspect-server";
import { openServerPool, SILENCE_MS } from "./server-pool";

export interface Connection {
  pool: pg.Pool;
  schema: string;
  /** Tells this database from a restored copy of it. */
  location: string;
  /** Held for the embedded database only. */
  lock?: FolderLock;
  close: () => Promise<void>;
}

function logFailures(pool: pg.Pool, log: Logger): void {
  // Without listeners, a connection that the server drops would end the process.
  pool.on("error", (error) => log.warn({ cause: error.message }, "a database connection was lost"));
  pool.on("connect", (client) => {
    client.on("error", () => {});
    client.connection.on("errorMessage", ({ severity, message }: pg.DatabaseError) => {
      if (severity === "PANIC") log.error({ cause: message }, "the database has crashed");
    });
  });
}

async function connectEmbedded(dataFolder: string, log: Logger): Promise<Connection> {
  const { openSocket, lock, stop } = await startEmbedded(dataFolder, log);
  // The embedded database is one backend: a second connection's queries would cross with the first's.
  const pool = new pg.Pool({ stream: openSocket, user: "postgres", ssl: false, max: 1, idleTimeoutMillis: 0 });
  const close = (): Promise<void> => pool.end().then(stop);
  return { pool, schema: "public", location: dataFolder, lock, close };
}

async function connectServer(connectionString: string, max: number): Promise<Connection> {
  const config = { connectionString, connectionTimeoutMillis: SILENCE_MS, keepAlive: true };
  const facts = await inspectServer(config);
  const pool = openServerPool({ ...config, max }, facts);
  const { database, schema } = facts;
  return { pool, schema, location: `${database}.${schema}`, close: () => pool.end() };
}

export async function connect(settings: ServerSettings, dataFolder: string, log: Logger): Promise<Connection> {
  const connection = await (settings.DATABASE_URL === undefined
    ? connectEmbedded(dataFolder, log)
    : connectServer(settings.DATABASE_URL, settings.GHOSTLAP_DATABASE_CONNECTIONS));
  logFailures(connection.pool, log);
  return connection;
}
