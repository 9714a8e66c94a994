import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { randomStream } from "@/lib/maths/random";
import { runSql } from "@/tests/support/server";
import { join } from "@/tests/support/studies";
import { timed, verdict } from "../support/verdict";
import { fullAnswer, type Installation, inParallel, onEachDatabase, openPaidStudy } from "./support/installation";

const CLIENTS = 16;
const TURNS = 8;
const WARM_UP_TURNS = 2;
const SESSIONS_A_TURN = 48;
const BARE_ROUTE = `import { database } from "@/lib/server/runtime";
export async function PUT(request: Request) {
  await database().$executeRaw\`INSERT INTO bare (body) VALUES (\${await request.text()}::jsonb)\`;
  return Response.json({});
}`;

/** The product has no route for benchmarks, so a copy of it is built with one. */
function buildWithBareRoute(): string {
  const copy = mkdtempSync(joinPath(tmpdir(), "ghostlap-bare-"));
  process.once("exit", () => rmSync(copy, { recursive: true }));
  for (const file of execFileSync("git", ["ls-files", "-z"], { encoding: "utf8" }).split("\0").filter(Boolean))
    cpSync(file, joinPath(copy, file));
  execFileSync("cp", ["-a", "node_modules", copy]);
  mkdirSync(joinPath(copy, "app/api/v1/bare"));
  writeFileSync(joinPath(copy, "app/api/v1/bare/route.ts"), BARE_ROUTE);
  execFileSync(process.execPath, ["scripts/build.js"], { cwd: copy, stdio: "pipe" });
  return joinPath(copy, "bin/ghostlap.js");
}

const agent = new Agent({ keepAlive: true });

/** Lighter than `fetch`. The sender's own work falls on both routes alike, and so brings their rates together. */
function put(url: string, token: string, body: string): Promise<void> {
  return new Promise((resolve, reject) => {
    request(url, { method: "PUT", agent, headers: { authorization: `Bearer ${token}` } }, (response) => {
      if (response.resume().statusCode === 200) response.once("end", resolve);
      else reject(new Error(`${url}: ${response.statusCode}`));
    })
      .once("error", reject)
      .end(body);
  });
}

async function compare({ store, start }: Installation): Promise<void> {
  const random = randomStream(1, "trial rate");
  const server = await start(buildWithBareRoute());
  await runSql(store.databaseUrl, "CREATE TABLE bare (id serial PRIMARY KEY, body jsonb)");
  const study = await openPaidStudy(server);
  const totals = { count: 0, trialMs: 0, bareMs: 0 };
  // The two take turns, so that a change in the machine's load falls on both.
  for (let turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
    const sessions = await Promise.all(Array.from({ length: SESSIONS_A_TURN }, () => join(server, study)));
    const saves = sessions[0].trials.flatMap(({ index, seconds }) =>
      sessions.map(({ token }) => ({ index, token, body: JSON.stringify(fullAnswer(random, seconds)) })),
    );
    const sendAll = (pathOf) =>
      timed(() =>
        inParallel(saves, CLIENTS, ({ index, token, body }) =>
          put(`${server.url}/api/v1${pathOf(index)}`, token, body),
        ),
      );
    const trialMs = await sendAll((index) => `/session/trials/${index}`);
    const bareMs = await sendAll(() => "/bare");
    if (turn < 0) continue;
    totals.count += saves.length;
    totals.trialMs += trialMs;
    totals.bareMs += bareMs;
  }
  const [stored] = await runSql(
    store.databaseUrl,
    `SELECT (SELECT count(*) FROM "Trial") trials, count(*) bare FROM bare`,
  );
  verdict(`${stored.trials} trials and ${stored.bare} bare rows stored`, "as many", stored.trials === stored.bare);
  const rate = (ms: number): string => ((1000 * totals.count) / ms).toFixed(0);
  const ratio = totals.bareMs / totals.trialMs;
  verdict(
    `${rate(totals.trialMs)} trials a second against ${rate(totals.bareMs)} bare inserts: ${ratio.toFixed(2)}`,
    "0.5 or more",
    ratio >= 0.5,
  );
}

await onEachDatabase(10, compare, ["postgres"]);
