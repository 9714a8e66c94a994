import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { processorSeconds } from "@/bench/support/process-use";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { typicalMeasures } from "@/lib/replication/typical";
import { beginOpening, endlessProtocol, slowProtocol } from "../support/heavy";
import { protocolFor, SMOOTHER, userFolder } from "../support/plugins";
import { GHOSTLAP, runSql, startServer } from "../support/server";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ args: ["--no-jobs"] });
});
afterAll(() => server.stop());

function startWorker(args = []) {
  const env = { ...process.env, DATABASE_URL: server.store.databaseUrl };
  const worker = spawn(process.execPath, [GHOSTLAP, "worker", ...args], { env, stdio: "ignore" });
  const exited = once(worker, "exit");
  const stop = (signal) => worker.kill(signal) && exited;
  onTestFinished(async () => void (await stop("SIGKILL")));
  return { pid: worker.pid, stop };
}

const bakingOf = async ({ path }) => (await server.admin.get(path)).baking;
const rowsOf = (text, study) => runSql(server.store.databaseUrl, text, [study.id]);

test("a server shows how a worker's job is going, and its Cancel ends the worker's computation", async () => {
  const study = await beginOpening(server, endlessProtocol());
  expect(await bakingOf(study)).toEqual({ done: 0, total: 1, position: 1, secondsLeft: null });
  const { pid } = startWorker();
  const shareOfCore = async () => {
    const before = processorSeconds(pid);
    await sleep(500);
    return (processorSeconds(pid) - before) / 0.5;
  };
  await expect.poll(() => bakingOf(study)).toMatchObject({ position: 0, secondsLeft: expect.any(Number) });
  await expect.poll(shareOfCore).toBeGreaterThan(0.1);
  await server.admin.post(`${study.path}/cancel-opening`);
  await expect.poll(shareOfCore, { timeout: 30_000 }).toBeLessThan(0.03);
  expect(await rowsOf(`SELECT task FROM "Job" WHERE "studyId" = $1`, study)).toEqual([]);
});

test("when a worker is killed, another goes on from its typical runs, and they give the same measures", async () => {
  const protocol = slowProtocol(2, { family: "slow", level: 1 });
  protocol.conditions[0].clips[0].leadInSeconds = 0;
  const first = startWorker();
  const study = await beginOpening(server, protocol);
  const runsSaved = `SELECT json_array_length(notes->'typical'->'runs') AS runs FROM "Job" WHERE "studyId" = $1`;
  await expect.poll(async () => (await rowsOf(runsSaved, study))[0]?.runs ?? 0).toBeGreaterThan(0);
  await first.stop("SIGKILL");
  expect(await bakingOf(study)).toMatchObject({ done: 0 });
  startWorker();
  const expected = await typicalMeasures(protocolSchema.parse(protocol).conditions[0].clips[0]);
  await expect.poll(() => bakingOf(study)).toBeNull();
  const stored = `SELECT typical FROM "VersionClip" JOIN "Version" v ON v.id = "versionId" WHERE v."studyId" = $1`;
  const [{ typical }] = await rowsOf(stored, study);
  for (const [key, value] of Object.entries(expected)) expect(typical[key], key).toBeCloseTo(value, 9);
});

test("a worker bakes a plug-in's clips only with the code that the study records", async () => {
  const { path, write } = userFolder();
  onTestFinished(() => rmSync(path, { recursive: true }));
  const own = await startServer({ store: server.store, args: ["--no-jobs", "--plugin", SMOOTHER] });
  onTestFinished(async () => void (await own.stop()));
  const protocol = protocolFor({ kind: "my-smoother" });
  const { id } = await own.admin.post("/studies", { title: "Mine", slug: "mine", protocol });
  const openWith = async (plugin) => {
    const worker = startWorker(["--plugin", plugin]);
    const { body } = await own.admin.call("POST", `/studies/${id}/open`, { stage: "live", waitSeconds: 50 });
    await worker.stop("SIGTERM");
    return body;
  };
  const other = write("other.js", `${readFileSync(SMOOTHER)}// changed`);
  expect((await openWith(other)).error.message).toContain('has other code for the plug-in "my-smoother"');
  expect(await openWith(SMOOTHER)).toEqual({ status: "open" });
});
