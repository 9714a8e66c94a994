import type pg from "pg";
import { InputError } from "@/lib/input-error";
import { WatchfulClient } from "./server-pool";

export interface ServerFacts {
  database: string;
  /** Where Ghostlap's tables are, or will be made. */
  schema: string;
  isBehindPooler: boolean;
  waitsForDisk: boolean;
}

interface Found {
  database: string;
  role: string;
  encoding: string;
  pid: number;
  waitsForDisk: boolean;
  defaultSchema: string | null;
  mayCreateSchemas: boolean;
  /** Those that this role may use. */
  schemas: { name: string; isOnPath: boolean; mayCreate: boolean; tables: string[] }[];
}

// VersionClip is in every installation, and PlanChange in each that has been run by a release that reads `?schema=`.
const LOOK_AROUND = `
  SELECT current_database()::text AS database, current_user::text AS role, current_setting('server_encoding') AS encoding,
    pg_backend_pid() AS pid, current_setting('synchronous_commit') <> 'off' AS "waitsForDisk",
    current_schema()::text AS "defaultSchema", has_database_privilege(current_database(), 'CREATE') AS "mayCreateSchemas",
    (SELECT json_agg(json_build_object(
        'name', nspname, 'isOnPath', nspname = ANY (current_schemas(false)), 'mayCreate', has_schema_privilege(n.oid, 'CREATE'),
        'tables', ARRAY(SELECT relname FROM pg_class c WHERE relnamespace = n.oid AND relname IN ('VersionClip', 'PlanChange')
          AND has_table_privilege(c.oid, 'INSERT'))
      ) ORDER BY array_position(current_schemas(false), nspname))
     FROM pg_namespace n WHERE has_schema_privilege(n.oid, 'USAGE')) AS schemas`;

const UNTRUSTED_CERTIFICATE = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_ALTNAME/;

function adviceFor({ code = "", message }: NodeJS.ErrnoException): string {
  if (UNTRUSTED_CERTIFICATE.test(code)) {
    return (
      ". Unlike psql, Ghostlap checks the server's certificate. To trust it, put sslmode=verify-full&sslrootcert=FILE " +
      "in DATABASE_URL, with the certificate that the server's administrator gives you. To encrypt without checking " +
      "who answers, as psql does, put sslmode=no-verify."
    );
  }
  if (/does not support SSL/.test(message))
    return ". To connect without encryption, put sslmode=disable in DATABASE_URL.";
  if (/no encryption|SSL off|SSL required/.test(message))
    return ". If the server wants encryption, put sslmode=verify-full in DATABASE_URL.";
  if (/unsupported startup parameter/.test(message))
    return ". A pooler refuses it, so take it out of DATABASE_URL and PGOPTIONS. To choose a schema, use ?schema=NAME.";
  return "";
}

async function lookAround(config: pg.ClientConfig): Promise<Found & { isBehindPooler: boolean }> {
  let client: WatchfulClient | undefined;
  try {
    client = new WatchfulClient(config).on("error", () => {});
    await client.connect();
    const [found] = (await client.query<Found>(LOOK_AROUND)).rows as [Found];
    // A pooler makes up the process number that it greets a client with.
    return { ...found, isBehindPooler: found.pid !== (client as unknown as { processID: number }).processID };
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    const cause = failure.message || failure.code;
    throw new InputError(`cannot connect to the database in DATABASE_URL: ${cause}${adviceFor(failure)}`);
  } finally {
    await client?.end();
  }
}

function chooseSchema(found: Found, asked: string | undefined): string {
  const { database, role, schemas, encoding, defaultSchema, mayCreateSchemas } = found;
  const onPath = schemas.find(({ isOnPath, tables }) => isOnPath && tables.length > 0);
  const name = asked ?? onPath?.name ?? defaultSchema;
  const schema = schemas.find((each) => each.name === name);
  if (schema?.tables.length) return schema.name;
  if (onPath && !onPath.tables.includes("PlanChange")) {
    throw new InputError(
      `DATABASE_URL names the schema "${asked}", but the studies in this database are in "${onPath.name}", where ` +
        `Ghostlap 0.1.0 put them whatever was named. Write ?schema=${onPath.name} to go on with them.`,
    );
  }
  if (name === null || !(schema ? schema.mayCreate : mayCreateSchemas)) {
    throw new InputError(
      `the role "${role}" may not create tables in ${name === null ? "any schema on its search path" : `the schema "${name}"`} ` +
        `of the database "${database}". Ask its administrator for a schema that the role owns, and name it in ` +
        "DATABASE_URL with ?schema=NAME.",
    );
  }
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new InputError(
      `the database "${database}" has the encoding ${encoding}, which cannot hold every participant's text. ` +
        "Create one with ENCODING 'UTF8'.",
    );
  }
  return name;
}

/** Connects once, to find what the pool must know, and refuses a server that cannot be used. It changes nothing. */
export async function inspectServer(config: pg.ClientConfig & { connectionString: string }): Promise<ServerFacts> {
  const found = await lookAround(config);
  const asked = new URLSearchParams(config.connectionString.split("?")[1]).get("schema") || undefined;
  const schema = chooseSchema(found, asked);
  const { database, isBehindPooler, waitsForDisk } = found;
  return { database, schema, isBehindPooler, waitsForDisk };
}
