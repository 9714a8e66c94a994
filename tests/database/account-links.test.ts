import { afterAll, beforeAll, expect, test } from "vitest";
import { describeEvent, WORDINGS } from "@/lib/server/audit-wording";
import { newResearcher, PASSWORD, useLink } from "../support/accounts";
import { client } from "../support/client";
import { listOperations } from "../support/operations";
import { startServer } from "../support/server";
import { join, openStudy } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
let owner: Awaited<ReturnType<typeof newResearcher>>;
beforeAll(async () => {
  server = await startServer();
  owner = await newResearcher(server, "owner");
});
afterAll(() => server.stop());

const pathOf = async ({ email }) =>
  `/people/${(await server.admin.get("/people")).people.find((person) => person.email === email).id}`;
const invite = async (api, role = "owner") => (await api.post("/people/invitations", { role })).url;
const works = async (url) => !(await (await fetch(url)).text()).includes("This link no longer works");

test.each([
  ["removed", (path) => server.admin.delete(path)],
  ["made a researcher", (path) => server.admin.patch(path, { role: "researcher" })],
])("the links of an owner who is %s end, and nobody else's do", async (_, change) => {
  const leaver = await newResearcher(server, "owner");
  const byToken = client(server.url, (await leaver.api.post("/tokens", { name: "script" })).token);
  const { url: reset } = await leaver.api.post(`${await pathOf(owner)}/reset-link`);
  const theirs = [await invite(leaver.api), await invite(byToken), reset];
  const others = [await invite(owner.api), await invite(server.admin)];
  const path = await pathOf(leaver);
  const racing = Array.from({ length: 6 }, () => leaver.api.call("POST", "/people/invitations", { role: "owner" }));
  await change(path);
  for (const { status, body } of await Promise.all(racing)) {
    expect([201, 401, 403]).toContain(status);
    if (status === 201) theirs.push(body.url);
  }
  await server.admin.call("PATCH", path, { role: "owner" });
  const account = { name: "Back again", email: "back@example.org", password: PASSWORD };
  for (const url of theirs) expect((await useLink(server, url, account)).status).toBe(404);
  expect(await Promise.all(others.map(works))).toEqual([true, true]);
});

test("an unused link is listed without its secret, and can be revoked once", async () => {
  const url = await invite(owner.api, "researcher");
  const { links } = await server.admin.get("/people/links");
  expect(links[0]).toMatchObject({ purpose: "invite", role: "researcher", madeBy: owner.email });
  expect(JSON.stringify(links)).not.toContain(url.split("/").pop());
  expect(await works(`${server.url}/account/${links[0].id}`)).toBe(false);
  await server.admin.delete(`/people/links/${links[0].id}`);
  expect(await works(url)).toBe(false);
  expect((await server.admin.call("DELETE", `/people/links/${links[0].id}`)).status).toBe(404);
});

test("a reset ends the account's API tokens, and a change of password ends its reset link", async () => {
  const person = await newResearcher(server);
  const script = client(server.url, (await person.api.post("/tokens", { name: "script" })).token);
  const resetLink = async () => (await server.admin.post(`${await pathOf(person)}/reset-link`)).url;
  const unused = await resetLink();
  await person.api.put("/password", { current: PASSWORD, password: "another long password" });
  expect([await works(unused), (await script.call("GET", "/studies")).status]).toEqual([false, 200]);
  await useLink(server, await resetLink(), { password: PASSWORD });
  expect((await script.call("GET", "/studies")).status).toBe(401);
});

test("the audit log says what happened", async () => {
  const { admin } = server;
  const study = await openStudy(server, { stage: "pilot" });
  const { participant } = await join(server, study);
  const { recruitment } = await admin.get(study.path);
  await admin.patch(study.path, { title: "Cars", recruitment: { ...recruitment, targetSessions: 40 } });
  await admin.patch(`${study.path}/sessions/${participant}`, {
    exclusion: { reason: "x" },
    payment: { status: "paid" },
  });
  await admin.put(`${study.path}/members`, { email: owner.email, role: "editor" });
  await admin.get(`${study.path}/bundle.zip?stage=pilot&freeText=true`);
  for (const archived of [true, false, false]) await admin.patch(study.path, { archived });
  const { events } = await admin.get(`${study.path}/events`);
  expect(events.map(({ description }) => description).reverse()).toEqual([
    "Created the study.",
    "Set the study to open as a pilot.",
    'Renamed the study from "A short study" to "Cars". Set the target number of sessions to 40.',
    `Excluded ${participant} from the results. Marked ${participant} as paid.`,
    `Made ${owner.email} an editor of the study.`,
    expect.stringMatching(/^Exported the data set of the pilot stage, with free text.*\.$/),
    "Closed and archived the study.",
    "Restored the study.",
    "Saved the study with no change.",
  ]);
  expect(describeEvent({ action: "Edit a study", detail: "title, archived" })).toBe(
    "Renamed the study. Archived the study, or restored it.",
  );
});

test("each wording of the audit log belongs to a route, so that rewording a route's summary cannot lose it", async () => {
  const summaries = (await listOperations(server)).map(({ summary }) => summary);
  const strays = Object.keys(WORDINGS).filter((action) => !summaries.includes(action));
  expect(strays).toEqual(["Create an account", "Set a new password"]);
});
