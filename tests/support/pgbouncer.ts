import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "./ports";
import { unprivileged } from "./postgres";
import { runSql } from "./server";

/** PgBouncer in transaction mode before every database of a server, giving each transaction another connection. */
export async function startPgBouncer(serverUrl, roles = ["postgres"]) {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-pgbouncer-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  writeFileSync(join(folder, "roles"), roles.map((role) => `"${role}" ""\n`).join(""));
  const settings = [
    "[databases]",
    `* = host=127.0.0.1 port=${new URL(serverUrl).port}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir ="],
    ...["auth_type = trust", "auth_file = roles"],
    ...["pool_mode = transaction", "server_round_robin = 1", "default_pool_size = 5", "max_client_conn = 500"],
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), settings.join("\n"));
  const child = spawn("pgbouncer", ["pgbouncer.ini"], {
    cwd: folder,
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: "ignore",
    ...unprivileged(),
  });
  await once(child, "spawn");
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  while (!(await runSql(url, "SELECT").catch(() => null))) {
    if (child.exitCode !== null) throw new Error("PgBouncer did not start");
    await setTimeout(50);
  }
  return {
    url,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
