import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pg from "pg";
import { client } from "./client";

export const ADMIN_TOKEN = "a-token-for-tests-0123456789abcdef";
export const GHOSTLAP = resolve("bin/ghostlap.js");

/** With TEST_DATABASE_URL, each store is a new database on that PostgreSQL server; without it, an embedded one. */
export async function newStore(serverUrl = process.env.TEST_DATABASE_URL, template = "template1") {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-test-"));
  const name = `ghostlap_${randomUUID().replaceAll("-", "")}`;
  if (serverUrl) await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return {
    folder,
    databaseUrl: serverUrl ? new URL(`/${name}`, serverUrl).href : "",
    async remove() {
      rmSync(folder, { recursive: true, force: true });
      if (serverUrl) await runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

export async function runSql(url, text, values = []) {
  const connection = new pg.Client(url);
  await connection.connect();
  return (await connection.query(text, values).finally(() => connection.end())).rows;
}

/** The database on TEST_DATABASE_URL that a server has started on once. */
export const STARTED_DATABASE = "ghostlap_started";

/** A first start costs seconds, so tests of other things get a copy of a store that this build has started once. */
export async function startedStore() {
  const store = await newStore(undefined, STARTED_DATABASE);
  if (store.databaseUrl) return store;
  const template = resolve("node_modules/.cache", `started-${readFileSync("dist/ghostlap-built", "utf8")}`);
  if (existsSync(template)) cpSync(template, store.folder, { recursive: true });
  else {
    await (await startServer({ store })).stop();
    const copy = `${template}-${randomUUID()}`;
    cpSync(store.folder, copy, { recursive: true });
    // Another test file may have got there first.
    await rename(copy, template).catch(() => rmSync(copy, { recursive: true }));
  }
  return store;
}

/** Runs the real `ghostlap serve`. A store that is passed in outlives the server. */
export async function startServer({
  store = undefined,
  env = {},
  args = [],
  bin = GHOSTLAP,
  command = [process.execPath, bin, "serve"],
} = {}) {
  const ownStore = store ? undefined : await (bin === GHOSTLAP ? startedStore() : newStore());
  const { folder, databaseUrl } = store ?? ownStore;
  const child = spawn(command[0], [...command.slice(1), "--port", "0", "--data", folder, ...args], {
    env: { ...process.env, PUBLIC_URL: "", DATABASE_URL: databaseUrl, GHOSTLAP_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
  });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const banner = await new Promise<string>((ready, reject) => {
    child.stdout.on("data", (chunk) => String(chunk).includes("is serving on") && ready(String(chunk)));
    child.once("close", (code) => reject(new Error(`serve exited with ${code}: ${log}`)));
  });
  const url = /is serving on (\S+)/.exec(banner)[1];
  return {
    url,
    banner,
    pid: child.pid,
    exited,
    store: store ?? ownStore,
    setupUrl: /\S+\/account\/\S+/.exec(banner)?.[0],
    admin: client(url, ADMIN_TOKEN),
    log: () => log,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      const [code] = await exited;
      await ownStore?.remove();
      return code;
    },
  };
}
