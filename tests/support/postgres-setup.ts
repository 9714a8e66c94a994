import { startPgBouncer } from "./pgbouncer";
import { HOSTILE_SETTINGS, startPostgres } from "./postgres";
import { newStore, runSql, STARTED_DATABASE, startServer } from "./server";

/** The server tests meet the worst that a shared server does: odd settings, and a pooler in between. */
export default async function setUp() {
  const postgres = await startPostgres(HOSTILE_SETTINGS);
  // Not through the pooler, whose idle connections would keep the database from being copied.
  const store = await newStore(postgres.url);
  await (await startServer({ store })).stop();
  const name = new URL(store.databaseUrl).pathname.slice(1);
  await runSql(postgres.url, `CREATE DATABASE ${STARTED_DATABASE} TEMPLATE ${name}`);
  await store.remove();
  const pooler = await startPgBouncer(postgres.url);
  process.env.TEST_DATABASE_URL = pooler.url;
  return () => pooler.stop().then(postgres.remove);
}
