import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newResearcher } from "../support/accounts";
import { ADMIN_TOKEN, startedStore, startServer } from "../support/server";
import { storedRows } from "../support/stored-rows";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const remove = (study, confirm = study.slug, api = server.admin) => api.call("DELETE", study.path, { confirm });
const close = (study) => server.admin.post(`${study.path}/close`);
const clipsOf = (session) =>
  Promise.all(session.trials.map(({ index }) => session.api.call("GET", `/session/clips/${index}`)));

async function newDraft(slug, protocol) {
  const study = await server.admin.post("/studies", { title: slug, slug, protocol });
  return { ...study, path: `/studies/${study.id}` };
}

test("only an editor who gives the link name of a study that is not open deletes it, and the name is free again", async () => {
  const study = await openStudy(server);
  const viewer = await newResearcher(server);
  await server.admin.put(`${study.path}/members`, { email: viewer.email, role: "viewer" });
  await finish(await join(server, study));
  expect(await remove(study)).toMatchObject({ status: 409, body: { error: { code: "open" } } });
  await close(study);
  expect((await remove(study, study.slug, viewer.api)).status).toBe(403);
  expect((await server.admin.call("DELETE", study.path)).status).toBe(400);
  expect((await remove(study, "another")).body.error.message).toContain(study.slug);
  expect((await server.admin.get(`${study.path}/results`)).stage).toBe("live");
  expect(await server.admin.csv(`${study.path}/ratings.csv`)).not.toEqual([]);

  const both = await Promise.all([remove(study), remove(study)]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);
  for (const path of ["", "/results", "/ratings.csv"])
    expect((await server.admin.call("GET", study.path + path)).status).toBe(404);
  const successor = await newDraft(study.slug, shortProtocol());
  await server.admin.post(`${successor.path}/open`, { stage: "live" });
  expect(await server.admin.csv(`${successor.path}/ratings.csv`)).toEqual([]);
});

test("every table is as it was before the study, apart from the audit log, and shared clips stay whole", async () => {
  const member = await newResearcher(server);
  const other = await join(server, await openStudy(server, { protocol: shortProtocol({}, [11, 12]) }));
  const [clips, before] = [await clipsOf(other), await storedRows(server.store)];

  const study = await openStudy(server, { protocol: shortProtocol({}, [12, 13]), stage: "pilot" });
  await finish(await join(server, study, { externalId: "in-the-pilot" }));
  await server.admin.patch(study.path, { title: "Doomed", protocol: shortProtocol({}, [12, 14]) });
  await server.admin.post(`${study.path}/open`, { stage: "live" });
  await server.admin.put(`${study.path}/members`, { email: member.email, role: "editor" });
  const { links } = await server.admin.post(`${study.path}/invitations`, { count: 2 });
  const halfway = await join(server, study, { invitation: new URL(links[0]).searchParams.get("invite") });
  await halfway.api.put("/session/trials/0", answer());
  await close(study);
  expect((await remove(study, study.slug, member.api)).status).toBe(200);

  const untouched = ({ AuditEvent, RateLimit, ...tables }) => tables;
  expect(untouched(await storedRows(server.store))).toEqual(untouched(before));
  expect((await clipsOf(other)).map(({ bytes }) => bytes)).toEqual(clips.map(({ bytes }) => bytes));
  for (const refused of [await halfway.api.call("PUT", "/session/trials/1", answer()), ...(await clipsOf(halfway))])
    expect([401, 404]).toContain(refused.status);

  const events = (await server.admin.get("/events")).events.filter(({ deletedStudy }) => deletedStudy === "Doomed");
  expect(events[0]).toMatchObject({
    actor: member.email,
    description: `Deleted the study with the link name "${study.slug}", and its 2 sessions.`,
  });
  expect(events.at(-1).description).toBe("Created the study.");
});

test("deleting studies that are being baked or filled spoils no other study that is baking the same clips", async () => {
  const [before, logged] = [await storedRows(server.store), server.log().length];
  const protocol = shortProtocol({}, [21, 22, 23, 24, 25, 26]);
  const names = ["filled", "baked", "first", "second", "kept"];
  const [filled, baked, first, second, kept] = await Promise.all(names.map((name) => newDraft(name, protocol)));
  for (const study of [first, second]) {
    await server.admin.post(`${study.path}/open`, { stage: "pilot" });
    await close(study);
  }
  const large = await newDraft(
    "large",
    shortProtocol(
      {},
      Array.from({ length: 300 }, (_, index) => 21 + index),
    ),
  );
  await server.admin.post(`${filled.path}/simulated-sessions`, { participants: 1000 });
  await expect
    .poll(async () => (await server.admin.get(`${filled.path}/simulated-sessions`)).sessions)
    .toBeGreaterThan(0);
  expect((await remove(filled)).status).toBe(200);
  const waiting = server.admin.call("POST", `${large.path}/open`, { stage: "live" });
  await expect.poll(async () => (await server.admin.get(large.path)).baking?.done ?? 0).toBeGreaterThan(0);
  await server.admin.post(`${baked.path}/open`, { stage: "live", waitSeconds: 0 });
  const opening = server.admin.post(`${kept.path}/open`, { stage: "live" });
  for (const study of [baked, large, first, second]) expect((await remove(study)).status).toBe(200);

  expect([(await waiting).status, await opening]).toEqual([404, { status: "open" }]);
  for (const { status } of await clipsOf(await join(server, kept))) expect(status).toBe(200);
  await close(kept);
  await remove(kept);
  expect((await storedRows(server.store)).Clip).toEqual(before.Clip);
  expect(server.log().slice(logged)).not.toContain("failed");
});

test("a study is not deleted under an export that is still being downloaded", async () => {
  const study = await openStudy(server);
  await finish(await join(server, study));
  await close(study);
  // Too large for the buffers between the server and a client that does not read.
  const body = JSON.stringify({ figures: [{ name: "large", svg: randomBytes(11_000_000).toString("base64") }] });
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const download = await fetch(`${server.url}/api/v1${study.path}/bundle.zip`, { method: "POST", headers, body });
  expect(await remove(study)).toMatchObject({ status: 409, body: { error: { code: "exporting" } } });
  await download.body.cancel();
  await expect.poll(async () => (await remove(study)).status).toBe(200);
});

test("a deleted demo does not come back at the next start", async () => {
  const store = await startedStore();
  const first = await startServer({ store });
  const [demo] = (await first.admin.get("/studies")).studies;
  await first.admin.post(`/studies/${demo.id}/close`);
  await first.admin.delete(`/studies/${demo.id}`, { confirm: "demo" });
  await first.stop();
  const second = await startServer({ store });
  const { studies } = await second.admin.get("/studies");
  await second.stop();
  await store.remove();
  expect(studies).toEqual([]);
  expect(second.banner).not.toContain("demo");
});
