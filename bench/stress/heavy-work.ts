import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newResearcher } from "@/tests/support/accounts";
import { beginOpening, draftStudy, largeProtocol, slowProtocol } from "@/tests/support/heavy";
import { ADMIN_TOKEN, newStore, startServer } from "@/tests/support/server";
import { finish, join, openStudy, shortProtocol } from "@/tests/support/studies";
import { csvOf, TRACE } from "../support/large-files";
import { forgetPeak, peakMegabytes, processorSeconds } from "../support/process-use";
import { percentile, timed, verdict } from "../support/verdict";
import { download, type Installation, onEachDatabase } from "./support/installation";
import { holdsInLargeStudy } from "./support/large-study";
import { judgeSaves, timeSavesDuring } from "./support/saves";
import { WITH_PROBE } from "./support/thread-holds";

const MOST_SLOWDOWN = 3;
const MOST_HOLD_MS = 50;
const MOST_MEGABYTES = 1200;
const ROUNDS = 5;
/** After this, a request beside the heavy work counts as never answered. */
const PATIENCE_MS = 5000;

const { GHOSTLAP_BASELINE: baseline, STRESS_PART: onlyPart } = process.env;
const isWanted = (part: string): boolean => part === (onlyPart ?? part);

/** The last release's figures are only shown. */
const show: typeof verdict = (figure) => console.log(`       ${figure}`);

async function medianOf(round: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < ROUNDS && times.at(-1) !== Infinity; count++) {
    times.push(await Promise.race([round(), sleep(PATIENCE_MS, Infinity, { ref: false })]));
  }
  return percentile(times, 0.5);
}

async function besideBaking(server, live, judge = verdict): Promise<void> {
  const rounds = {
    "a small study opens": () => timed(() => openStudy(server)),
    // A new session each time, or the results would come from the cache.
    "a live study's results and ratings.csv are read": async () => {
      const { api, trials } = await join(server, live);
      await finish({ api, trials });
      return timed(() =>
        server.admin.get(`${live.path}/results`).then(() => server.admin.get(`${live.path}/ratings.csv`)),
      );
    },
  };
  const alone = new Map<string, number>();
  for (const [name, round] of Object.entries(rounds)) {
    await round();
    alone.set(name, await medianOf(round));
  }
  const slow = [];
  for (const seconds of [90, 90.1, 90.2])
    slow.push(await beginOpening(server, slowProtocol(seconds, { family: "slow", level: 1 })));
  await sleep(1000);
  for (const [name, round] of Object.entries(rounds)) {
    const [before, during] = [alone.get(name), await medianOf(round)];
    const took =
      during === Infinity
        ? `not in ${PATIENCE_MS / 1000} s`
        : `${during.toFixed(0)} ms, ${(during / before).toFixed(1)} times`;
    judge(
      `beside three slow bakes, ${name}: ${took} (${before.toFixed(0)} ms alone)`,
      `${MOST_SLOWDOWN} times or less`,
      during <= MOST_SLOWDOWN * before,
    );
  }
  for (const { path } of slow) await server.admin.post(`${path}/cancel-opening`);
  await sleep(1000);
  const used = processorSeconds(server.pid);
  await sleep(1000);
  const share = processorSeconds(server.pid) - used;
  judge(`a second after Cancel, the server uses ${(100 * share).toFixed(0)}% of a core`, "under 20%", share < 0.2);
}

async function besideReading(server, live, alone: number[], judge = verdict): Promise<void> {
  const { path } = await draftStudy(server, largeProtocol());
  const { cookie } = await newResearcher(server, "owner");
  const keepReading = async (): Promise<void> => {
    for (const end = Date.now() + 3000; Date.now() < end; ) await download(`${server.url}/api/v1${path}`, cookie);
  };
  judgeSaves(
    "while a large study is read again and again",
    alone,
    await timeSavesDuring(server, live, keepReading()),
    judge,
  );
}

async function besideUploads(server, live, alone: number[]): Promise<void> {
  const trace = csvOf(100 * 2 ** 20, TRACE);
  // Made beforehand, so that copying them does not hold up this process while it times the saves.
  const bodies = [0, 1, 2].map((cut) => new Blob([trace.subarray(0, trace.lastIndexOf("\n", -100 * (cut + 1)))]));
  const upload = async (body: Blob): Promise<void> => {
    const request = { method: "POST", headers: { authorization: `Bearer ${ADMIN_TOKEN}` }, body };
    const response = await fetch(`${server.url}/api/v1/uploads?kind=trace&name=large`, request);
    if (response.status !== 201) throw new Error(await response.text());
  };
  forgetPeak(server.pid);
  const began = performance.now();
  const times = await timeSavesDuring(server, live, Promise.all(bodies.map(upload)));
  const [seconds, megabytes] = [(performance.now() - began) / 1000, peakMegabytes(server.pid)];
  verdict(
    `three traces of 100 MB at once take ${seconds.toFixed(0)} s and ${megabytes.toFixed(0)} MB`,
    `under ${MOST_MEGABYTES} MB`,
    megabytes < MOST_MEGABYTES,
  );
  judgeSaves("beside them", alone, times);
}

async function withLiveStudy(server) {
  const live = await openStudy(server, {
    protocol: shortProtocol(
      {},
      Array.from({ length: 20 }, (_, index) => index + 1),
    ),
  });
  await timeSavesDuring(server, live, sleep(1000));
  return { live, alone: await timeSavesDuring(server, live, sleep(3000)) };
}

async function measure({ name, start }: Installation): Promise<void> {
  console.log(`\n### ${name}\n`);
  if (onlyPart !== "holds") {
    const server = await start();
    const { live, alone } = await withLiveStudy(server);
    if (isWanted("uploads")) await besideUploads(server, live, alone);
    if (isWanted("reading")) await besideReading(server, live, alone);
    if (isWanted("baking")) await besideBaking(server, live);
    await server.stop();
  }
  if (name !== "postgres" || !isWanted("holds")) return;
  const holds = await holdsInLargeStudy(await start(undefined, WITH_PROBE));
  const over = holds.filter((ms) => ms > MOST_HOLD_MS).length;
  const figure = `${over} of ${holds.length} hold the requests' thread for over ${MOST_HOLD_MS} ms`;
  verdict(`${figure}; the longest ${Math.max(...holds).toFixed(0)} ms`, "none", over === 0);
}

async function measureBaseline(folder: string): Promise<void> {
  console.log("\n### the baseline, embedded\n");
  const store = await newStore("");
  const server = await startServer({ store, bin: resolve(folder, "bin/ghostlap.js") });
  try {
    const { live, alone } = await withLiveStudy(server);
    if (isWanted("reading")) await besideReading(server, live, alone, show);
    if (isWanted("baking")) await besideBaking(server, live, show);
  } finally {
    await server.stop("SIGKILL");
    await store.remove();
  }
}

if (baseline) await measureBaseline(baseline);
await onEachDatabase(10, measure);
