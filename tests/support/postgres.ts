import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports";

const DEBIAN_FOLDER = "/usr/lib/postgresql";

function program(name) {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  return versions.map((version) => join(DEBIAN_FOLDER, version, "bin", name)).findLast(existsSync) ?? name;
}

function parentOf(pid) {
  try {
    return Number(/PPid:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  } catch {
    return undefined;
  }
}

/** PostgreSQL and PgBouncer will not run as root, so root runs them as `postgres`. */
export function unprivileged() {
  const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
}

/** Settings that an administrator may choose, and on none of which Ghostlap may depend. */
export const HOSTILE_SETTINGS = {
  timezone: "America/New_York",
  datestyle: "SQL,DMY",
  intervalstyle: "sql_standard",
  extra_float_digits: "-10",
  bytea_output: "escape",
  standard_conforming_strings: "off",
  array_nulls: "off",
  default_transaction_isolation: "serializable",
  synchronous_commit: "off",
};

/** A throwaway PostgreSQL server on loopback. Its zone is not UTC, so that a time read in the wrong one shows. */
export async function startPostgres(settings: Record<string, string> = { timezone: "Asia/Tokyo" }) {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-postgres-"));
  const dataFolder = join(folder, "data");
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (name, ...args) =>
    promisify(execFile)(program(name), ["-D", dataFolder, ...args], { cwd: folder, ...user });
  const port = await freePort();
  const flags = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
  const options = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 ${flags.join(" ")}`;
  const start = () => run("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", options);
  const halt = (mode = "fast") => run("pg_ctl", "stop", "-w", "-m", mode);
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start,
    halt,
    dataFolder,
    /** Freezes the server's processes, as pausing its machine would, and gives the function that lets them go on. */
    async pause() {
      const parent = Number.parseInt(readFileSync(join(dataFolder, "postmaster.pid"), "utf8"), 10);
      process.kill(parent, "SIGSTOP");
      const children = readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && parentOf(pid) === parent);
      const frozen = [parent, ...children.map(Number)];
      for (const pid of frozen) process.kill(pid, "SIGSTOP");
      return () => {
        for (const pid of frozen.splice(0).reverse()) process.kill(pid, "SIGCONT");
      };
    },
    async remove() {
      await halt("immediate");
      rmSync(folder, { recursive: true });
    },
  };
}
