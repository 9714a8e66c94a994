import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { printTable } from "@/cli/print";
import { understated } from "@/lib/tables/testing/files";
import { client } from "@/tests/support/client";
import { GHOSTLAP, startServer } from "@/tests/support/server";
import { answer, join, openStudy, shortProtocol, shortRecipe } from "@/tests/support/studies";
import { csvOf, LOG, RATINGS, SHEET, TRACE, workbookOf } from "../support/large-files";
import { forgetPeak } from "../support/process-use";
import { type Attempt, underCaps } from "../support/under-caps";
import { verdict } from "../support/verdict";

// The limits are written out here, not imported, so that changing one by accident fails this run.
const [KB, MB] = [2 ** 10, 2 ** 20];
/** Of processor time, so that other work on the machine does not count. */
const MOST_SECONDS = { within: 45, past: 5 };
/** The server's includes its embedded database. */
const MOST_MEGABYTES = { command: 1024, server: 2560 };

const folder = mkdtempSync(joinPath(tmpdir(), "ghostlap-limits-"));
const rows = [["Limit", "Where", "At it", "CPU s", "MB", "Past it", "CPU s", "MB"]];
const misses: string[] = [];
let server = await startServer();

type Start = () => Attempt;

/** `past` must be refused with `status`, in words that match `naming`. Either side may be left out. */
async function tryLimit(
  limit: string,
  where: string,
  within: Start | null,
  past: Start | null,
  status = 0,
  naming = /^/,
) {
  const megabytes = where === "HTTP" ? MOST_MEGABYTES.server : MOST_MEGABYTES.command;
  const row = [limit, where];
  for (const [side, start] of [
    ["within", within],
    ["past", past],
  ] as const) {
    const result = start && (await underCaps(start(), { seconds: MOST_SECONDS[side], megabytes }));
    row.push(
      ...(result ? [String(result.status), result.seconds.toFixed(1), result.megabytes.toFixed(0)] : ["", "", ""]),
    );
    if (!result) continue;
    const met =
      side === "within"
        ? [0, 200, 201].includes(result.status)
        : result.status === status && naming.test(result.message);
    if (!met) misses.push(`${limit}, ${where}, ${side}: ${result.status} ${result.message.slice(0, 300)}`);
    if (where === "HTTP" && typeof result.status === "string") await restart();
  }
  rows.push(row);
}

function command(name: string, content: Buffer | object, length = undefined): Start {
  return () => {
    const path = joinPath(folder, "input");
    writeFileSync(path, Buffer.isBuffer(content) ? content : JSON.stringify(content));
    if (length) truncateSync(path, length);
    let pid: number;
    const outcome = new Promise((resolve) => {
      ({ pid } = execFile(
        process.execPath,
        [GHOSTLAP, ...name.split(" "), path],
        { maxBuffer: 64 * MB },
        (error, _, message) => resolve({ status: error?.code ?? error?.signal ?? 0, message }),
      ));
    });
    return { pid, outcome };
  };
}

function request(send: () => Promise<{ status: number; body }>): Start {
  return () => {
    forgetPeak(server.pid);
    return {
      pid: server.pid,
      outcome: send().then(({ status, body }) => ({ status, message: body.error?.message ?? "" })),
    };
  };
}

const post = (path: string, body) => request(() => server.admin.call("POST", path, body));
const padded = (value: object, length: number) => Buffer.from(JSON.stringify(value).padEnd(length));
const conditions = (count: number) =>
  shortProtocol(
    {},
    Array.from({ length: count }, (_, index) => index + 1),
  );
const chase = (cars: number) => ({ scenario: "pursuit", chasers: cars - 1, seconds: 5 });

/** Within a limit, a study must also bake and open. */
const study = (protocol: object) =>
  request(async () => {
    const made = await server.admin.call("POST", "/studies", {
      title: "A limit",
      slug: `limit-${rows.length}-${JSON.stringify(protocol).length}`,
      protocol,
    });
    if (made.status !== 201) return made;
    const open = () => server.admin.call("POST", `/studies/${made.body.id}/open`, { stage: "live" });
    let reply = await open();
    while (reply.status === 202) reply = await open();
    return reply;
  });
const studyOf = (clip: object) => study({ conditions: [{ name: "only", clips: [clip] }] });

async function tryParticipants() {
  const open = await openStudy(server, { protocol: conditions(3) });
  const joinOnce = () => client(server.url).call("POST", `/join/${open.slug}`, { consent: true });
  const session = await join(server, open);
  // With the one above, 600. A machine too busy to serve them within the minute lets one more in, and misses.
  const joinMany = async () => {
    const replies = await Promise.all(Array.from({ length: 599 }, joinOnce));
    return replies.find(({ status }) => status !== 200) ?? replies[0];
  };
  await tryLimit("600 joins a minute", "HTTP", request(joinMany), request(joinOnce), 429, /600 joins/);

  const save = (index: number, body) => request(() => session.api.call("PUT", `/session/trials/${index}`, body));
  const changes = (count: number) =>
    answer(4, 4, {
      continuous: Array.from({ length: count }, (_, index) => ({ t: index / count, level: index % 2 ? "ok" : "poor" })),
    });
  const comment = (length: number) => answer(4, 4, { comment: "😀".repeat(length) });
  const sized = (length: number) => save(0, padded(answer(), length));
  await tryLimit("request of 256 KB", "HTTP", sized(256 * KB), sized(256 * KB + 1), 413, /256 KB/);
  await tryLimit("2,000 changes", "HTTP", save(1, changes(2000)), save(1, changes(2001)), 400, /2000 continuous/);
  await tryLimit("2,000 characters", "HTTP", save(2, comment(2000)), save(2, comment(2001)), 400, /2000 characters/);
}

async function tryDesigns() {
  const [longest, tooLong] = [shortRecipe(1, 300), shortRecipe(1, 300.1)];
  await tryLimit(
    "clip of 300 s",
    "simulate",
    command("simulate", longest),
    command("simulate", tooLong),
    2,
    /seconds.*300/,
  );
  await tryLimit("clip of 300 s", "HTTP", studyOf(longest), studyOf(tooLong), 400, /seconds.*300/);
  await tryLimit(
    "16 cars",
    "simulate",
    command("simulate", chase(16)),
    command("simulate", chase(17)),
    2,
    /chasers.*15/,
  );
  await tryLimit("16 cars", "HTTP", studyOf(chase(16)), studyOf(chase(17)), 400, /chasers.*15/);
  const rehearse = (count: number) => command("rehearse --largest 10 --studies 10", conditions(count));
  await tryLimit("500 conditions", "rehearse", rehearse(500), rehearse(501), 2, /500 conditions/);
  await tryLimit("500 conditions", "HTTP", study(conditions(500)), study(conditions(501)), 400, /500 conditions/);
}

/** Each large upload meets a new server, since the embedded database never gives memory back. */
async function restart() {
  await server.stop();
  server = await startServer();
}

async function tryFiles() {
  const upload = (bytes: Buffer, kind = "trace") => post(`/uploads?kind=${kind}&name=large`, bytes);
  const trace = csvOf(100 * MB + 1, TRACE);
  await restart();
  await tryLimit("trace of 100 MB", "HTTP", upload(trace.subarray(0, -1)), upload(trace), 413, /100 MB/);
  await tryLimit("trace over 100 MB", "trace", command("trace", trace), null);
  await tryLimit("log over 100 MB", "trace", command("trace", csvOf(100 * MB + 1, LOG)), null);

  const [book, larger] = [await workbookOf(100 * MB, TRACE), await workbookOf(100 * MB + 1, TRACE)];
  const unpacked = /100 MB once unpacked/;
  await restart();
  await tryLimit("workbook of 100 MB", "HTTP", upload(book), upload(larger), 400, unpacked);
  await tryLimit("workbook of 100 MB", "trace", command("trace", book), command("trace", larger), 2, unpacked);
  await tryLimit("its size understated", "HTTP", null, upload(understated(larger, SHEET)), 400, unpacked);
  await tryLimit("its size understated", "analyse", null, command("analyse", understated(larger, SHEET)), 2, unpacked);

  const imported = (length: number) => post("/protocols/import", padded({ protocol: conditions(2) }, length));
  await restart();
  await tryLimit("protocol file of 150 MB", "HTTP", imported(150 * MB), imported(150 * MB + 1), 413, /150 MB/);

  const ratings = csvOf(230 * MB, RATINGS);
  await tryLimit("20,000 participants", "analyse", command("analyse", ratings), null);
  await tryLimit(
    "local file of 1,024 MB",
    "analyse",
    null,
    command("analyse", Buffer.alloc(0), 1024 * MB + 1),
    2,
    /1,024 MB/,
  );
  const unclosed = Buffer.concat([Buffer.from('t,x,y\n"'), trace.subarray(100)]);
  await tryLimit("row of 1 MB", "HTTP", null, upload(unclosed), 400, /line 2.*1 MB/);
}

try {
  await tryParticipants();
  await tryDesigns();
  await tryFiles();
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
  printTable(rows);
  console.log(misses.join("\n"));
}
const caps = `${MOST_SECONDS.within} s of CPU, or refused by name in ${MOST_SECONDS.past} s; ${MOST_MEGABYTES.command} MB for a command, ${MOST_MEGABYTES.server} MB for the server`;
verdict(`${misses.length} faults in ${rows.length - 1} limits`, `each done in ${caps}`, misses.length === 0);
