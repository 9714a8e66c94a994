import { existsSync, readFileSync, rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { client } from "../support/client";
import {
  faultyModule,
  faultyProgram,
  hashOfFile,
  ONE_STEP,
  programFlag,
  protocolFor,
  SMOOTHER,
  userFolder,
} from "../support/plugins";
import { startedStore, startServer } from "../support/server";
import { finish, join, openStudy } from "../support/studies";

const { path, write } = userFolder();
afterAll(() => rmSync(path, { recursive: true }));

const create = (server, slug, protocol) => server.admin.call("POST", "/studies", { title: "A study", slug, protocol });
const open = (server, { id }) => server.admin.call("POST", `/studies/${id}/open`, { stage: "live", waitSeconds: 50 });

test("a study keeps its plug-in's hash, runs and opens without it, and does not pool with other code", async () => {
  const store = await startedStore();
  const file = write("smoother.js", readFileSync(SMOOTHER, "utf8"));
  const firstHash = hashOfFile(file);
  let server = await startServer({ store, args: ["--plugin", file] });
  onTestFinished(() => server.stop().then(store.remove));
  const restart = async (args) => {
    await server.stop();
    server = await startServer({ store, args });
  };
  expect(server.banner).toContain(`my-smoother (SHA-256 ${firstHash})`);
  expect((await create(server, "bad", protocolFor({ kind: "my-smoother", halfLifeMs: 0 }))).body.error.message).toMatch(
    /^protocol\.conditions\[1\]\.clips\[0\]\.receiver\.halfLifeMs: Too small/,
  );
  // What runs is what was read at start.
  write("smoother.js", readFileSync(SMOOTHER, "utf8").replace("0.5 **", "0.9 **"));
  const study = await openStudy(server, { protocol: protocolFor({ kind: "my-smoother" }) });
  const { protocol } = await server.admin.get(study.path);
  expect(protocol.plugins).toMatchObject([{ kind: "my-smoother", hash: firstHash }]);
  expect(protocol.conditions[1].clips[0].receiver).toEqual({ kind: "my-smoother", halfLifeMs: 100 });
  const exported = (await server.admin.call("GET", `${study.path}/protocol.json`)).bytes;

  await restart([]);
  await server.admin.post(`${study.path}/close`);
  expect((await open(server, study)).body).toEqual({ status: "open" });
  const session = await join(server, study);
  expect(JSON.stringify(session)).not.toMatch(/smoother|plugin|halfLife/);
  for (const { index } of session.trials)
    expect((await session.api.call("GET", `/session/clips/${index}`)).status).toBe(200);
  await finish(session);
  const bundle = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip?figures=false`)).bytes);
  const textOf = (name) => strFromU8(Object.entries(bundle).find(([each]) => each.includes(name))[1]);
  expect(textOf("methods")).toContain("the my-smoother plug-in (half life 100 ms)");
  expect(textOf("methods")).toContain(`had the SHA-256 ${firstHash}`);
  expect(textOf("codebook")).toMatch(/receiver\.halfLifeMs,"Half life \(ms\), of the plug-in my-smoother\. Half of/);
  const imported = await server.admin.post("/protocols/import?name=p.json", exported);
  expect(imported.protocol).toEqual(protocol);
  const copy = (await create(server, "copy", imported.protocol)).body;
  expect((await open(server, copy)).body.error.message).toContain('lacks the plug-in "my-smoother"');
  const unknown = (await create(server, "unknown", protocolFor({ kind: "other" }))).body;
  expect((await open(server, unknown)).body.error.message).toContain('no plug-in declares the receiver "other"');

  await restart(["--plugin", file]);
  expect((await open(server, study)).body.warning).toContain('The plug-in "my-smoother" has changed');
  await finish(await join(server, study));
  const rows = await server.admin.csv(`${study.path}/ratings.csv`);
  const shown = rows.map((row) => [row.version, row.stimulus, row["receiver.hash"], row["receiver.halfLifeMs"]]);
  expect(shown.sort()).toEqual([
    ["1", "mine", firstHash, "100"],
    ["1", "spatial 1", "", ""],
    ["2", "mine (v2)", hashOfFile(file), "100"],
    ["2", "spatial 1", "", ""],
  ]);
  expect(new Set(rows.map(({ clip }) => clip)).size).toBe(3);
  expect((await open(server, study)).body).toEqual({ status: "open" });
});

const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

test("a plug-in that fails takes down only its own study's opening, and leaves no program running", async () => {
  const pidFile = joinPath(path, "pid");
  const stuck = faultyProgram(`writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); for (;;);`);
  const server = await startServer({
    args: [
      ...["--plugin", write("loops.js", faultyModule("loops", "for (;;);"))],
      ...["--plugin", write("exits.js", faultyModule("exits", "process.exit(1);"))],
      ...programFlag("stuck", write("stuck.cjs", stuck)),
      ...programFlag("sound", write("sound.cjs", faultyProgram(""))),
    ],
  });
  onTestFinished(async () => void (await server.stop()));
  const studyOf = async (kind, slug = kind) => (await create(server, slug, protocolFor({ kind }))).body;
  const failureOf = async (study) => (await open(server, study)).body.error?.message;
  const [loops, exits, sound] = await Promise.all(
    ["loops", "exits", "sound"].map(async (kind) => failureOf(await studyOf(kind))),
  );
  expect(loops).toBe(
    'The clip for "mine" cannot be made: the plug-in "loops" gave no answer within 5 s at clip time 0.5 s',
  );
  expect(exits).toContain('the plug-in "exits" exited with code 1 at clip time 0.5 s');
  expect(sound).toBeUndefined();

  const { id } = await studyOf("stuck");
  await server.admin.post(`/studies/${id}/open`, { stage: "live", waitSeconds: 0 });
  await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, "utf8")).toBeTruthy();
  await server.admin.post(`/studies/${id}/cancel-opening`);
  await expect.poll(() => isAlive(readFileSync(pidFile, "utf8")), { timeout: 20_000 }).toBe(false);

  expect(await server.admin.post("/plugins/sound/poses", ONE_STEP)).toEqual({ poses: [{ x: 0, y: 0, heading: 0 }] });
  expect((await server.admin.call("POST", "/plugins/sound/poses?hash=0", ONE_STEP)).status).toBe(409);
  expect((await server.admin.call("POST", "/plugins/sound/poses", { ...ONE_STEP, steps: [] })).status).toBe(400);
  expect((await server.admin.call("POST", "/plugins/other/poses", ONE_STEP)).status).toBe(404);
  expect((await client(server.url).call("GET", "/plugins")).status).toBe(401);
  expect(JSON.stringify(await server.admin.get("/plugins"))).not.toMatch(/create|\.cjs/);

  write("sound.cjs", faultyProgram("time;"));
  expect(await failureOf(await studyOf("sound", "again"))).toContain("has changed since Ghostlap started");
});
