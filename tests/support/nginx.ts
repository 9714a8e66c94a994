import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

/** nginx in front of some app processes, with the very recipe in docs/deploying.md, with no sticky sessions. */
export async function startNginx(port, appPorts, path = "/") {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-nginx-"));
  chmodSync(folder, 0o755);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const recipe = /```nginx\n(.*?)```/s
    .exec(readFileSync("docs/deploying.md", "utf8"))[1]
    .replace("server 127.0.0.1:3000;", appPorts.map((each) => `server 127.0.0.1:${each} fail_timeout=1s;`).join(" "))
    .replace(/# listen.*/, `listen 127.0.0.1:${port};`)
    .replace("location / ", `location ${path} `);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; error_log error.log info; events {}
    http { access_log access.log; ${temporary.join(" ")} ${recipe} }`,
  );
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  await once(child, "spawn");
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(url, { redirect: "manual" }).catch(() => null))) {
    if (child.exitCode !== null) throw new Error("nginx did not start");
    await setTimeout(50);
  }
  return {
    url,
    logs: () => ["access.log", "error.log"].map((name) => readFileSync(join(folder, name), "utf8")).join(""),
    async stop() {
      child.kill();
      await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
