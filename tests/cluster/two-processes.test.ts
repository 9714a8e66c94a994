import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newResearcher } from "../support/accounts";
import { ELIGIBILITY } from "../support/clearance";
import { client } from "../support/client";
import { audit, startCrowd } from "../support/crowd";
import { startNginx } from "../support/nginx";
import { freePort } from "../support/ports";
import { HOSTILE_SETTINGS, startPostgres } from "../support/postgres";
import { ADMIN_TOKEN, GHOSTLAP, newStore, runSql, startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let store: Awaited<ReturnType<typeof newStore>>;
let apps: Awaited<ReturnType<typeof startServer>>[];
let worker: ReturnType<typeof spawn>;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let front: { url: string; admin: ReturnType<typeof client> };

beforeAll(async () => {
  postgres = await startPostgres(HOSTILE_SETTINGS);
  store = await newStore(postgres.url);
  const port = await freePort();
  const env = {
    PUBLIC_URL: `http://127.0.0.1:${port}`,
    GHOSTLAP_TRUSTED_PROXIES: "1",
    GHOSTLAP_JOINS_PER_MINUTE: "100000",
  };
  worker = spawn(process.execPath, [GHOSTLAP, "worker"], {
    env: { ...process.env, DATABASE_URL: store.databaseUrl },
    stdio: "ignore",
  });
  apps = await Promise.all([1, 2].map(() => startServer({ store, env, args: ["--no-jobs"] })));
  nginx = await startNginx(
    port,
    apps.map(({ url }) => new URL(url).port),
  );
  front = { url: nginx.url, admin: client(nginx.url, ADMIN_TOKEN) };
});

afterAll(async () => {
  worker.kill();
  await Promise.all([once(worker, "exit"), nginx.stop(), ...apps.map((app) => app.stop())]);
  await store.remove();
  await postgres.remove();
});

test("three processes that start together migrate once", async () => {
  const rows = await runSql(
    store.databaseUrl,
    "SELECT count(*)::integer AS runs FROM _prisma_migrations GROUP BY migration_name",
  );
  expect(new Set(rows.map(({ runs }) => runs))).toEqual(new Set([1]));
});

test("a sign-in made on one process holds on the other, and so does its rate limit", async () => {
  const { cookie } = await newResearcher(apps[0]);
  expect((await client(apps[1].url, undefined, { cookie }).call("GET", "/studies")).status).toBe(200);
  const guess = async (url, headers) =>
    (await client(url, undefined, headers).call("POST", "/sign-in", { email: "nobody@example.org", password: "guess" }))
      .status;
  const statuses = [];
  // nginx appends the true address to whatever the client claims, and only that is trusted.
  for (let count = 0; count < 11; count++)
    statuses.push(await guess(front.url, { "x-forwarded-for": `192.0.2.${count}` }));
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
  expect(await guess(apps[0].url, { "x-forwarded-for": "192.0.2.200" })).toBe(401);
});

test("a separate worker bakes, links use the public address, and places and quotas hold across processes", async () => {
  const study = await openStudy(apps[1], { recruitment: { targetSessions: 12 } });
  expect(study.joinUrl).toBe(`${front.url}/s/${study.slug}`);
  const joins = await Promise.allSettled(Array.from({ length: 30 }, (_, index) => join(apps[index % 2], study)));
  expect(joins.filter(({ status }) => status === "fulfilled")).toHaveLength(12);
  const places = (await front.admin.csv(`${study.path}/participants.csv`)).map(({ place }) => Number(place));
  expect(places).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test("an id or an invitation that reaches both processes at once makes one session, which either can serve", async () => {
  const study = await openStudy(front);
  const onBoth = (body) => Promise.all(apps.map((app) => join(app, study, body)));
  const { links } = await front.admin.post(`${study.path}/invitations`, { count: 1 });
  for (const body of [{ externalId: "twice" }, { invitation: new URL(links[0]).searchParams.get("invite") }]) {
    const [first, second] = await onBoth(body);
    expect(second.participant).toBe(first.participant);
    await finish({ ...first, api: client(apps[1].url, first.token) });
  }
  expect(await front.admin.csv(`${study.path}/participants.csv`)).toHaveLength(2);
});

test("one process's results, and its saves, follow what is done through the other", async () => {
  const study = await openStudy(front);
  const raters = async () => (await apps[0].admin.get(`${study.path}/results`)).sessions.analysed;
  const session = await join(apps[1], study);
  expect(await raters()).toBe(0);
  await session.api.put("/session/trials/0", answer());
  expect(await raters()).toBe(1);
  await apps[1].admin.patch(`${study.path}/sessions/${session.participant}`, { exclusion: { reason: "careless" } });
  expect(await raters()).toBe(0);
  await apps[0].admin.delete(`${study.path}/sessions/${session.participant}`);
  expect((await session.api.call("PUT", "/session/trials/1", answer())).status).toBe(401);
});

test("a quota holds when both processes judge answers at once", async () => {
  const study = await openStudy(front, { protocol: shortProtocol({ eligibility: ELIGIBILITY }) });
  const crowd = await Promise.all(Array.from({ length: 24 }, (_, at) => join(apps[at % 2], study)));
  const given = { step: "eligibility", answers: { drives: "Yes", years: 5 } };
  const told = await Promise.all(crowd.map(({ api }) => api.put("/session/clearance", given)));
  expect(told.filter(({ screenedOut }) => !screenedOut)).toHaveLength(2);
});

// This one comes last, since it kills a process.
test("a PostgreSQL crash fails the health check, and neither it nor killing one process loses a trial", async () => {
  const study = await openStudy(front, { protocol: shortProtocol({}, [1, 2, 3, 4, 5, 6]) });
  const crowd = startCrowd({ urlOf: () => front.url, study, size: 8 });
  await crowd.untilMore(40);
  await postgres.halt("immediate");
  expect((await client(apps[0].url).call("GET", "/health")).body.error.code).toBe("database-down");
  await postgres.start();
  await crowd.untilMore(40);
  await apps[0].stop("SIGKILL");
  await crowd.untilMore(40);
  await crowd.stop();
  expect(await audit(apps[1].admin, study, crowd.acknowledged)).toEqual({ lost: [], doubled: [] });
  expect(crowd.refusals).toEqual([]);
});
