import type { Socket } from "node:net";
import pg from "pg";
import { LONG_WORK } from "./long-work";
import { withClient } from "./with-client";

// A database that is paused, or cut off, neither answers nor closes the connection.
export const SILENCE_MS = 15_000;
const LONG_WORK_SILENCE_MS = 30 * 60_000;

/** What Ghostlap's queries expect, whatever the server, the role or DATABASE_URL has set. */
const SETTINGS = [
  // Prisma's adapter sends times with no zone, and reads them as ISO text in UTC.
  "TimeZone = UTC",
  "DateStyle = 'ISO, MDY'",
  "IntervalStyle = postgres",
  // Numbers come back with every digit.
  "extra_float_digits = 1",
  "bytea_output = hex",
  "standard_conforming_strings = on",
  "array_nulls = on",
  // Whoever has waited for a lock must then see what its holder committed.
  "default_transaction_isolation = 'read committed'",
];

const BEGIN = /^\s*BEGIN\b([^;]*)/;

type Query = string | pg.QueryConfig;

const configOf = (query: Query): pg.QueryConfig => (typeof query === "string" ? { text: query } : query);

/** A connection that gives up on a silent server. */
export class WatchfulClient extends pg.Client {
  #isLongWork = false;

  // The whole connection goes: reused, it could be inside a transaction that nobody will ever commit.
  readonly #giveUp = (): void => void this.connection.stream.destroy(new Error("Connection terminated: no answer"));

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on("drain", () => {
      this.#giveUpAfter(0);
      this.#isLongWork &&= this.getTransactionStatus() !== "I";
    });
  }

  #giveUpAfter(ms: number): void {
    (this.connection.stream as Socket).setTimeout(ms).off("timeout", this.#giveUp).on("timeout", this.#giveUp);
  }

  protected send(query: pg.QueryConfig, rest: unknown[]): unknown {
    this.#isLongWork ||= query.text === LONG_WORK;
    this.#giveUpAfter(this.#isLongWork ? LONG_WORK_SILENCE_MS : SILENCE_MS);
    return Reflect.apply(pg.Client.prototype.query, this, [query, ...rest]);
  }

  // pg declares many overloads, which differ only in how the answer comes back.
  override query = ((query: Query, ...rest: unknown[]) => this.send(configOf(query), rest)) as pg.Client["query"];
}

/** Each connection has a session to itself, so the settings are made once. */
function directPool(config: pg.PoolConfig, settings: string[]): pg.Pool {
  const statements = settings.map((setting) => `SET ${setting}`).join("; ");
  return new pg.Pool({ ...config, Client: WatchfulClient, onConnect: (client) => client.query(statements) });
}

/**
 * A pooler may give each transaction another session, and hand the last one to another program. So the settings are
 * made in every transaction and end with it, and a lone query gets a transaction of its own.
 */
function poolBehindPooler(config: pg.PoolConfig, settings: string[]): pg.Pool {
  const statements = settings.map((setting) => `SET LOCAL ${setting}`).join("; ");
  const begin = (_: string, mode: string): string => `BEGIN${mode || " ISOLATION LEVEL READ COMMITTED"}; ${statements}`;
  class Client extends WatchfulClient {
    protected override send(query: pg.QueryConfig, rest: unknown[]): unknown {
      return super.send({ ...query, text: query.text.replace(BEGIN, begin) }, rest);
    }
  }
  const pool = new pg.Pool({ ...config, Client });
  const query = (lone: Query, values?: unknown[]): Promise<pg.QueryResult> =>
    withClient(pool, async (client) => {
      if (BEGIN.test(configOf(lone).text)) return client.query(lone, values);
      await client.query("BEGIN");
      const result = await client.query(lone, values);
      await client.query("COMMIT");
      return result;
    });
  return Object.assign(pool, { query });
}

export function openServerPool(
  config: pg.PoolConfig,
  { schema, isBehindPooler, waitsForDisk }: { schema: string; isBehindPooler: boolean; waitsForDisk: boolean },
): pg.Pool {
  const settings = [
    ...SETTINGS,
    `search_path = ${pg.escapeIdentifier(schema)}`,
    // An acknowledged rating must be on the disk. A stricter value, which waits for a standby too, is left alone.
    ...(waitsForDisk ? [] : ["synchronous_commit = local"]),
  ];
  return (isBehindPooler ? poolBehindPooler : directPool)(config, settings);
}
