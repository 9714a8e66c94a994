import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { LANES, SHORT_WORK_BYTES } from "@/lib/server/compute/lanes";
import { newResearcher } from "../support/accounts";
import { beginOpening, draftStudy, endlessProtocol, slowProtocol } from "../support/heavy";
import { ADMIN_TOKEN, startServer } from "../support/server";
import { finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const THREADS = LANES.baking.atOnce;
const begun = [];
const begin = async (protocol) => begun[begun.push(await beginOpening(server, protocol)) - 1];
afterEach(() => Promise.all(begun.splice(0).map(({ path }) => server.admin.call("POST", `${path}/close`))));

const bakingOf = async ({ path }) => (await server.admin.get(path)).baking;
const fillOf = async ({ path }) => (await server.admin.get(`${path}/simulated-sessions`)).progress;

/** A job gets its estimate as it is found to be long. Then it either has a thread for long work, or waits for one. */
const untilPlaced = (read, position) => expect.poll(read).toMatchObject({ position, secondsLeft: expect.any(Number) });

async function takeThreads(count) {
  const studies = [];
  for (let taken = 0; taken < count; taken++) {
    studies.push(await begin(endlessProtocol()));
    await untilPlaced(() => bakingOf(studies.at(-1)), 0);
  }
  return studies;
}

test("beside slow studies a small one opens, is previewed and is read, and the slow ones queue with estimates", async () => {
  const [running] = await takeThreads(THREADS);
  const waiting = [];
  for (const position of [1, 2]) {
    waiting.push(await begin(endlessProtocol()));
    await untilPlaced(() => bakingOf(waiting.at(-1)), position);
  }
  const slowPreview = new AbortController();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  for (const { path } of [running, ...waiting]) {
    fetch(`${server.url}/api/v1${path}/preview/clips/0`, { headers, signal: slowPreview.signal }).catch(() => {});
  }

  const small = await openStudy(server);
  await finish(await join(server, small));
  expect((await server.admin.get(`${small.path}/results`)).sessions.analysed).toBe(1);
  expect(await server.admin.csv(`${small.path}/ratings.csv`)).toHaveLength(2);
  expect((await server.admin.call("GET", `${small.path}/preview/clips/0`)).status).toBe(200);
  slowPreview.abort();

  const [first, second, third] = await Promise.all([running, ...waiting].map(bakingOf));
  expect([first, second, third]).toMatchObject([0, 1, 2].map((position) => ({ done: 0, total: 1, position })));
  // They take turns, so which ends first depends on how each was timed. forecast.test.ts holds the exact figures.
  expect(Math.min(second.secondsLeft, third.secondsLeft)).toBeGreaterThan(0);
  const { cookie } = await newResearcher(server, "owner");
  const overview = await (await fetch(`${server.url}/admin${waiting[1].path}`, { headers: { cookie } })).text();
  expect(overview).toMatch(/0 of 1 clip\. Waiting for its turn, number 2 in the queue\. About \d+ (min|h) left\./);
});

test("each way to cancel ends the computation, so that the next in the queue gets the thread", async () => {
  await takeThreads(THREADS - 1);
  const [cancelled] = await takeThreads(1);
  const filled = await draftStudy(server, endlessProtocol());
  await server.admin.post(`${filled.path}/simulated-sessions`, {});
  await untilPlaced(() => fillOf(filled), 1);
  await server.admin.post(`${cancelled.path}/cancel-opening`);
  await untilPlaced(() => fillOf(filled), 0);

  let cancel = () => server.admin.delete(`${filled.path}/simulated-sessions`);
  for (const cancelNext of [
    ({ path }) => server.admin.post(`${path}/close`),
    ({ path, slug }) => server.admin.delete(path, { confirm: slug }),
  ]) {
    const next = await begin(endlessProtocol());
    await untilPlaced(() => bakingOf(next), 1);
    await cancel();
    await untilPlaced(() => bakingOf(next), 0);
    cancel = () => cancelNext(next);
  }
  await cancel();

  const replaced = await begin(endlessProtocol());
  await untilPlaced(() => bakingOf(replaced), 0);
  await server.admin.patch(replaced.path, { protocol: slowProtocol(1) });
  expect(await server.admin.post(`${replaced.path}/open`, { stage: "live" })).toMatchObject({ status: "open" });
  expect(server.log()).not.toContain('"level":50');
});

test("a long job that comes later gets turns, and does not wait for an earlier one's end", async () => {
  // A clip of a large file is long work from the start.
  const { asset } = await server.admin.post(
    "/uploads?kind=trace&name=padded",
    bendTable().padEnd(SHORT_WORK_BYTES + 1, "\n".padEnd(10_000)),
  );
  const clipsOfIt = (conditions, clips) =>
    shortProtocol({
      conditions: Array.from({ length: conditions }, (_, index) => ({
        name: `trace ${index}`,
        clipsShown: 1,
        clips: Array(clips).fill({ seconds: 1, drive: { kind: "trace", asset } }),
      })),
    });
  const earlier = [];
  for (let taken = 0; taken < THREADS; taken++) earlier.push(await begin(clipsOfIt(100, 20)));
  for (const study of earlier) await expect.poll(async () => (await bakingOf(study)).done).toBeGreaterThan(0);
  const later = await begin(clipsOfIt(1, 1));
  await expect.poll(() => bakingOf(later)).toBeNull();
  expect((await server.admin.get(later.path)).status).toBe("open");
  for (const study of earlier) {
    const { done } = await bakingOf(study);
    await expect.poll(async () => (await bakingOf(study)).done).toBeGreaterThan(done);
  }
});
