import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join as joinPath } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newResearcher, PASSWORD } from "../support/accounts";
import { client } from "../support/client";
import { ghostlapOn } from "../support/command";
import { audit, startCrowd } from "../support/crowd";
import { newStore, startedStore, startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol, shortRecipe } from "../support/studies";

let store: Awaited<ReturnType<typeof newStore>>;
let server: Awaited<ReturnType<typeof startServer>>;
const start = async () => {
  server = await startServer({ store, env: { GHOSTLAP_JOINS_PER_MINUTE: "100000" } });
};

beforeAll(async () => {
  store = await startedStore();
  await start();
});
afterAll(async () => {
  await server.stop();
  await store.remove();
});

test("kill -9 during writes loses no acknowledged trial, and baking that it cut short goes on", async () => {
  const study = await openStudy(server, { protocol: shortProtocol({}, [1, 2, 3, 4, 5, 6]) });
  const crowd = startCrowd({ urlOf: () => server.url, study, size: 6 });
  const conditions = Array.from({ length: 120 }, (_, index) => ({
    name: `c${index}`,
    clips: [shortRecipe(index + 1)],
  }));
  const { id } = await server.admin.post("/studies", { title: "Large", slug: "large", protocol: { conditions } });
  // The first reading also loads the route and compiles its check, which on a busy machine can outlast the baking.
  expect((await server.admin.get(`/studies/${id}`)).status).toBe("draft");
  await crowd.untilMore(30);
  await server.admin.post(`/studies/${id}/open`, { stage: "live", waitSeconds: 0 });
  await expect
    .poll(async () => (await server.admin.get(`/studies/${id}`)).baking?.done, { timeout: 60_000 })
    .toBeGreaterThan(0);
  await server.stop("SIGKILL");
  await start();
  await crowd.untilMore(30);
  await crowd.stop();
  expect(await audit(server.admin, study, crowd.acknowledged)).toEqual({ lost: [], doubled: [] });
  expect(crowd.refusals).toEqual([]);
  await expect.poll(async () => (await server.admin.get(`/studies/${id}`)).status, { timeout: 120_000 }).toBe("open");
});

test("SIGTERM finishes a request in flight", async () => {
  const study = await openStudy(server);
  const { token } = await join(server, study);
  const headers = { authorization: `Bearer ${token}`, expect: "100-continue" };
  const saving = request(`${server.url}/api/v1/session/trials/0`, { method: "PUT", headers });
  await once(saving, "continue");
  const stopped = server.stop();
  await expect
    .poll(() =>
      fetch(server.url).then(
        () => "listening",
        () => "closed",
      ),
    )
    .toBe("closed");
  const [response] = await once(saving.end(JSON.stringify(answer(5))), "response");
  expect([response.resume().statusCode, await stopped]).toEqual([200, 0]);
  await start();
  expect(await server.admin.csv(`${study.path}/ratings.csv`)).toMatchObject([{ smoothness: "5" }]);
});

test("a backup of a server in use restores whole into the other kind of database, or not at all", async () => {
  const study = await openStudy(server);
  const { email } = await newResearcher(server);
  await finish(await join(server, study, { externalId: 'odd ("id"), \\ é' }), () =>
    answer(3, 5, { comment: '{"a\\": NULL,\n😀}' }),
  );
  const unfinished = await join(server, study);
  const file = joinPath(store.folder, "backup.gz");
  const busy = await openStudy(server);
  const crowd = startCrowd({ urlOf: () => server.url, study: busy, size: 2, pauseMs: 30 });
  await crowd.untilMore(4);
  const acknowledgedBefore = new Set(crowd.acknowledged);
  expect(await ghostlapOn(store, "backup", file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`a copy of ${store.databaseUrl ? "the database at DATABASE_URL" : store.folder}.`),
  });
  await crowd.stop();
  expect(crowd.refusals).toEqual([]);
  expect(await ghostlapOn(store, "backup", file)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/never replaces/),
  });

  // With PostgreSQL at hand, the backup passes through the embedded database on its way back.
  const [target, between] = [await newStore(), await newStore("")];
  onTestFinished(() => Promise.all([target.remove(), between.remove()]).then(() => {}));
  const whole = readFileSync(file);
  const newer = gzipSync(
    String(gunzipSync(whole)).replace('"migrations":[', '"migrations":[{"name":"9999_later","checksum":""},'),
  );
  for (const [bytes, cause] of [
    [whole.subarray(0, -100), /nothing was changed/],
    [newer, /newer than this Ghostlap/],
  ] as const) {
    writeFileSync(`${file}.bad`, bytes);
    expect(await ghostlapOn(target, "restore", `${file}.bad`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    });
  }
  const second = `${file}.2`;
  if (target.databaseUrl) {
    expect(await ghostlapOn(between, "restore", file)).toMatchObject({ code: 0 });
    expect(await ghostlapOn(between, "backup", second)).toMatchObject({ code: 0 });
  }
  expect(await ghostlapOn(target, "restore", existsSync(second) ? second : file)).toMatchObject({ code: 0 });
  expect(await ghostlapOn(target, "restore", file)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/already holds Ghostlap's data/),
  });

  const restored = await startServer({ store: target });
  onTestFinished(() => restored.stop());
  const again = `${file}.3`;
  await ghostlapOn(target, "backup", again);
  const rowsIn = (path) =>
    String(gunzipSync(readFileSync(path)))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      // Starting makes a set-up link, and clears expired limits.
      .flatMap(({ table, rows = [] }) =>
        ["AccountLink", "RateLimit"].includes(table) ? [] : rows.map((row) => table + row),
      )
      .sort();
  expect(rowsIn(again)).toEqual(rowsIn(file));
  expect(await restored.admin.get(`${study.path}/ratings.csv`)).toBe(
    await server.admin.get(`${study.path}/ratings.csv`),
  );
  expect(await audit(restored.admin, busy, acknowledgedBefore)).toEqual({ lost: [], doubled: [] });
  await client(restored.url).post("/sign-in", { email, password: PASSWORD });
  await finish({ ...unfinished, api: client(restored.url, unfinished.token) });
  await finish(await join(restored, study));
});

test("times are stored in UTC", async () => {
  const study = await openStudy(server);
  await finish(await join(server, study));
  const [{ startedAt, completedAt }] = await server.admin.csv(`${study.path}/participants.csv`);
  const [{ storedAt }] = await server.admin.csv(`${study.path}/ratings.csv`);
  for (const time of [startedAt, completedAt, storedAt]) {
    expect(time).toMatch(/\+00:00$/);
    expect(Math.abs(Date.parse(time) - Date.now())).toBeLessThan(3_600_000);
  }
});
