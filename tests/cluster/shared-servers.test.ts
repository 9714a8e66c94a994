import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newResearcher } from "../support/accounts";
import { client } from "../support/client";
import { ghostlapOn } from "../support/command";
import { startPgBouncer } from "../support/pgbouncer";
import { HOSTILE_SETTINGS, startPostgres, unprivileged } from "../support/postgres";
import { newStore, runSql, startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let pooler: Awaited<ReturnType<typeof startPgBouncer>>;
beforeAll(async () => {
  postgres = await startPostgres(HOSTILE_SETTINGS);
  pooler = await startPgBouncer(postgres.url, ["postgres", "Ana.Smith"]);
  await runSql(postgres.url, 'CREATE ROLE "Ana.Smith" LOGIN');
});
afterAll(() => pooler.stop().then(postgres.remove));

async function newDatabase() {
  const store = await newStore(postgres.url);
  onTestFinished(store.remove);
  const reached = ({ role = "postgres", query = "", through = postgres.url }) => {
    const url = Object.assign(new URL(store.databaseUrl), {
      username: role,
      port: new URL(through).port,
      search: query,
    });
    return { ...store, databaseUrl: url.href };
  };
  return { ...store, reached, sql: (text) => runSql(store.databaseUrl, text) };
}

async function serve(store) {
  const server = await startServer({ store });
  onTestFinished(async () => void (await server.stop()));
  return server;
}

const refusalOf = async (store) => {
  const { code, stderr } = await ghostlapOn(store, "serve", "--port", "0");
  expect(code).toBe(2);
  return stderr;
};

test("with options of its own in the address, on a server in New York, places, times and flags are right", async () => {
  const database = await newDatabase();
  const server = await serve(database.reached({ query: "options=-c%20work_mem%3D8MB%20-c%20TimeZone%3DAsia/Tokyo" }));
  const protocol = shortProtocol({}, [1]);
  const study = await openStudy(server, { protocol, recruitment: { targetSessions: 2 } });
  const joins = await Promise.allSettled([1, 2, 3, 4].map(() => join(server, study)));
  const admitted = joins.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  await database.sql(`UPDATE "Session" SET "createdAt" = "createdAt" - interval '1 minute'`);
  for (const session of admitted) await finish(session);

  expect((await server.admin.csv(`${study.path}/participants.csv`)).map(({ place }) => place)).toEqual(["0", "1"]);
  for (const { flags, storedAt } of await server.admin.csv(`${study.path}/ratings.csv`)) {
    expect(flags).toBe("");
    expect(Math.abs(Date.parse(storedAt) - Date.now())).toBeLessThan(600_000);
  }
});

test("a role that owns only a schema, and another installation that names one, share a database through the pooler", async () => {
  const database = await newDatabase();
  await database.sql('CREATE SCHEMA AUTHORIZATION "Ana.Smith"; CREATE TABLE "Ana.Smith".notes (id serial)');
  const own = database.reached({ role: "Ana.Smith", through: pooler.url });
  const named = database.reached({ query: "schema=The%20Lab", through: pooler.url });
  const [first, second] = await Promise.all([serve(own), serve(named)]);
  const study = await openStudy(first);
  await finish(await join(first, study));
  await finish(await join(second, await openStudy(second)));
  expect((await second.admin.call("GET", study.path)).status).toBe(404);
  expect(await database.sql("SELECT schemaname::text FROM pg_tables WHERE tablename = 'Study' ORDER BY 1")).toEqual([
    { schemaname: "Ana.Smith" },
    { schemaname: "The Lab" },
  ]);

  // Nothing stays behind in the connections that the pooler hands to others.
  expect(await database.sql("SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 72707369")).toEqual([]);
  for (let count = 0; count < 6; count++) {
    const [settings] = await runSql(
      named.databaseUrl,
      "SELECT current_schema()::text, current_setting('bytea_output')",
    );
    expect(settings).toEqual({ current_schema: "public", current_setting: "escape" });
  }

  const file = joinPath(database.folder, "backup");
  const copy = database.reached({ query: "schema=copy", through: pooler.url });
  expect(await ghostlapOn(own, "backup", file)).toMatchObject({ code: 0 });
  expect(await ghostlapOn(copy, "restore", file)).toMatchObject({ code: 0 });
  const ratingsOn = (server) => server.admin.get(`${study.path}/ratings.csv`);
  expect(await ratingsOn(await serve(copy))).toBe(await ratingsOn(first));
});

test("a server that cannot be used is refused with what to do about it", async () => {
  const database = await newDatabase();
  expect(await refusalOf(database.reached({ role: "Ana.Smith" }))).toMatch(/may not create tables.*\?schema=NAME/);
  expect(await refusalOf(database.reached({ query: "options=-c%20work_mem%3D8MB", through: pooler.url }))).toMatch(
    /A pooler refuses it/,
  );
  expect(await refusalOf(database.reached({ query: "sslmode=verify-full" }))).toMatch(/sslmode=disable/);

  await database.sql(readFileSync("prisma/migrations/0001_initial/migration.sql", "utf8"));
  expect(await refusalOf(database.reached({ query: "schema=lab" }))).toMatch(
    /studies .* are in "public".*\?schema=public/,
  );

  await runSql(postgres.url, "CREATE DATABASE western TEMPLATE template0 ENCODING 'LATIN1'");
  expect(await refusalOf({ ...database, databaseUrl: new URL("/western", postgres.url).href })).toMatch(/LATIN1.*UTF8/);
});

test("a self-signed certificate is refused with two remedies, and both work", async () => {
  const database = await newDatabase();
  const [key, certificate] = ["server.key", "server.crt"].map((name) => joinPath(postgres.dataFolder, name));
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject],
    {
      stdio: "ignore",
      ...unprivileged(),
    },
  );
  await database.sql("ALTER SYSTEM SET ssl = on");
  await database.sql("SELECT pg_reload_conf()");
  await expect.poll(() => database.sql("SHOW ssl")).toEqual([{ ssl: "on" }]);

  expect(await refusalOf(database.reached({ query: "sslmode=require" }))).toMatch(
    /sslrootcert=FILE.*sslmode=no-verify/,
  );
  for (const query of ["sslmode=no-verify", `sslmode=verify-full&sslrootcert=${certificate}`]) {
    const { stderr } = await ghostlapOn(database.reached({ query }), "reset-password", "nobody@example.org");
    expect(stderr).toContain("no account has");
  }
});

test("while the database is paused, the health check and other requests are refused, and nothing is acknowledged", async () => {
  const database = await newDatabase();
  const server = await serve(database);
  const study = await openStudy(server);
  const [session, { api: researcher }] = [await join(server, study), await newResearcher(server)];
  const resume = await postgres.pause();
  onTestFinished(resume);

  const order = [];
  const statusOf = async (name, request) => {
    const { status } = await request;
    order.push(name);
    return status;
  };
  const health = (name) => statusOf(name, client(server.url).call("GET", "/health"));
  const statuses = await Promise.all([
    statusOf("save", session.api.call("PUT", "/session/trials/0", answer(2))),
    statusOf("join", client(server.url).call("POST", `/join/${study.slug}`, { consent: true })),
    statusOf("results", researcher.call("GET", "/studies")),
    statusOf("export", server.admin.call("GET", `${study.path}/ratings.csv`)),
    // Three in a row end before the first of the others does, at 15 s, only if each takes under 5 s.
    health("health")
      .then(() => health("health"))
      .then(() => health("health")),
  ]);
  expect([statuses, order.slice(0, 3)]).toEqual([Array(5).fill(503), Array(3).fill("health")]);

  resume();
  await expect.poll(async () => (await client(server.url).call("GET", "/health")).status).toBe(200);
  await finish(session, () => answer(2));
  expect(await server.admin.csv(`${study.path}/ratings.csv`)).toHaveLength(session.trials.length);
});

test("a study that is deleted waits for another's clip to be stored, and leaves it", async () => {
  const database = await newDatabase();
  const server = await serve(database);
  const protocol = shortProtocol({}, [1]);
  const doomed = await openStudy(server, { protocol });
  await server.admin.post(`${doomed.path}/close`);
  const other = await server.admin.post("/studies", { title: "Other", slug: "other", protocol });

  // Holds the other study between finding its clip stored and recording that it uses it.
  const holder = new pg.Client(database.databaseUrl);
  await holder.connect();
  await holder.query(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
    CREATE TRIGGER hold BEFORE INSERT ON "VersionClip" FOR EACH ROW EXECUTE FUNCTION hold(); SELECT pg_advisory_lock(1)`);
  const waiting = async () => (await database.sql("SELECT FROM pg_locks WHERE NOT granted")).length;
  const opening = server.admin.post(`/studies/${other.id}/open`, { stage: "live" });
  await expect.poll(waiting).toBe(1);
  const deleting = server.admin.delete(doomed.path, { confirm: doomed.slug });
  await expect.poll(waiting).toBe(2);
  await holder.end();

  expect(await Promise.all([opening, deleting])).toEqual([{ status: "open" }, {}]);
  expect((await (await join(server, other)).api.call("GET", "/session/clips/0")).status).toBe(200);
  expect(server.log()).toBe("");
});
