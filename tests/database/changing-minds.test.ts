import { afterAll, beforeAll, expect, test } from "vitest";
import { newResearcher } from "../support/accounts";
import { startServer } from "../support/server";
import { join, openStudy, shortProtocol, shortRecipe } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const codeOf = ({ status, body }) => `${status} ${body.error?.code}`;

test("an opening is cancelled and its edits discarded while the open version goes on", async () => {
  const study = await openStudy(server);
  const original = (await server.admin.get(study.path)).protocol;
  const conditions = Array.from({ length: 40 }, (_, index) => ({
    name: `${index}`,
    clips: [shortRecipe(index + 1, 120)],
  }));
  await server.admin.patch(study.path, { protocol: shortProtocol({ conditions }) });
  const opening = server.admin.call("POST", `${study.path}/open`, { stage: "pilot" });
  await expect.poll(async () => (await server.admin.get(study.path)).status).toBe("opening");
  expect(codeOf(await server.admin.call("POST", `${study.path}/discard-edits`, {}))).toBe("409 edited-meanwhile");

  await server.admin.post(`${study.path}/cancel-opening`);
  expect(codeOf(await opening)).toBe("409 cancelled");
  expect(codeOf(await server.admin.call("POST", `${study.path}/cancel-opening`))).toBe("409 not-opening");
  expect(await join(server, study)).toMatchObject({ stage: "live", trials: [{ seconds: 1 }, { seconds: 1 }] });

  const stale = await server.admin.call("POST", `${study.path}/discard-edits`, { revision: 0 });
  expect(codeOf(stale)).toBe("409 edited-meanwhile");
  expect(await server.admin.post(`${study.path}/discard-edits`, { revision: 1 })).toEqual({ revision: 2 });
  const after = await server.admin.get(study.path);
  expect(after).toMatchObject({ status: "open", stage: "live", version: 1 });
  expect(after.protocol).toEqual(original);
});

test("recruitment that was loaded before someone else's change is refused, and only if the caller asks for that", async () => {
  const study = await openStudy(server, { recruitment: { abandonAfterMinutes: 0.1 } });
  const { recruitment: loaded } = await server.admin.get(study.path);
  const save = (change) =>
    server.admin.call("PATCH", study.path, { recruitment: { ...loaded, ...change }, expectedRecruitment: loaded });
  const both = await Promise.all([save({ invitationOnly: true }), save({ invitationOnly: true, targetSessions: 9 })]);
  expect(both.map(codeOf).sort()).toEqual(["200 undefined", "409 recruitment-changed"]);
  expect(codeOf(await save({ targetSessions: 5 }))).toBe("409 recruitment-changed");
  expect((await server.admin.get(study.path)).recruitment.invitationOnly).toBe(true);
  await server.admin.patch(study.path, { recruitment: { targetSessions: 5 } });
  expect((await server.admin.get(study.path)).recruitment).toMatchObject({ invitationOnly: false, targetSessions: 5 });
});

test("the list of studies gives completion codes to a study's editors, and not to its viewers", async () => {
  const { email, api } = await newResearcher(server);
  for (const role of ["editor", "viewer"]) {
    const study = await openStudy(server, { recruitment: { completionCode: role } });
    await server.admin.put(`${study.path}/members`, { email, role });
  }
  expect((await api.get("/studies")).studies.map(({ recruitment }) => recruitment.completionCode)).toEqual([
    null,
    "editor",
  ]);
});
