import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { client } from "../support/client";
import { startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const codeOf = ({ status, body }) => `${status} ${body.error?.code ?? "ok"}`;
const tryJoin = async (study, body = {}) =>
  codeOf(await client(server.url).call("POST", `/join/${study.slug}`, { consent: true, ...body }));
const prospect = (study, body = {}) => client(server.url).post(`/join/${study.slug}/prospect`, body);
const reopen = (study, stage) => server.admin.post(`${study.path}/open`, { stage });
const rows = (study, name, stage = "live") => server.admin.csv(`${study.path}/${name}.csv?stage=${stage}`);
const idsToPay = async (study) => (await server.admin.get(`${study.path}/ids-to-pay.csv`)).split("\r\n").slice(0, -1);
const invite = async (study) =>
  new URL((await server.admin.post(`${study.path}/invitations`, { count: 1 })).links[0]).searchParams.get("invite");

const DEVICE = { webgl: true, width: 900, height: 700, pixelRatio: 1, frameRate: 60, quality: "low", touch: false };
const check = async ({ api }, passed) =>
  codeOf(await api.call("PUT", "/session/device", { ...DEVICE, passed, browser: "Netscape on Irix" }));

describe("consent", () => {
  test("to one version or stage makes no session in another, and someone who returns is shown their own", async () => {
    const study = await openStudy(server, { protocol: shortProtocol({ pages: { consent: "Old" } }), stage: "pilot" });
    await join(server, study, { externalId: "early", version: 1, stage: "pilot" });
    await reopen(study, "live");
    expect(await tryJoin(study, { version: 1, stage: "pilot" })).toBe("409 study-changed");
    await server.admin.patch(study.path, { protocol: shortProtocol({ pages: { consent: "New" } }) });
    await reopen(study, "live");
    expect(await tryJoin(study, { version: 1, stage: "live" })).toBe("409 study-changed");
    expect(await rows(study, "participants")).toEqual([]);

    const shown = (version, stage, consent) => ({ version, stage, protocol: { pages: { consent } } });
    expect(await prospect(study)).toMatchObject({ landing: shown(2, "live", "New"), resumes: null, stored: "nothing" });
    expect(await prospect(study, { externalId: "early" })).toMatchObject({
      landing: shown(1, "pilot", "Old"),
      resumes: "unfinished",
    });
    expect([await tryJoin(study, { version: 2, stage: "live" }), await tryJoin(study)]).toEqual(["200 ok", "200 ok"]);
  });

  test("that is refused on a return can take back what was given, in every stage, and makes no session", async () => {
    const study = await openStudy(server, { stage: "pilot" });
    const ann = { externalId: "ann" };
    const { participant } = await join(server, study, ann).then(async (session) => (await finish(session)) && session);
    await reopen(study, "live");
    expect(await prospect(study, ann)).toMatchObject({ resumes: null, stored: "answers" });
    const withdraw = (body) => client(server.url).call("POST", `/join/${study.slug}/withdraw`, body);
    for (const stranger of [{}, { externalId: "bob" }, { externalId: "" }])
      expect(codeOf(await withdraw(stranger))).toBe("404 not-found");
    expect((await withdraw(ann)).body).toEqual({ participant });
    expect((await prospect(study, ann)).stored).toBe("withdrawn");
    expect([await rows(study, "ratings", "pilot"), await rows(study, "participants")]).toEqual([[], []]);
  });
});

describe("a change of stage", () => {
  test("leaves an unfinished session to resume, however its owner is known", async () => {
    const study = await openStudy(server);
    const ways = [{ externalId: "ann" }, { joinKey: "0123456789abcdef" }, { invitation: await invite(study) }];
    const begun = [];
    for (const way of ways) begun.push((await join(server, study, way)).participant);
    await reopen(study, "pilot");
    for (const [index, way] of ways.entries())
      expect(await join(server, study, way)).toMatchObject({ participant: begun[index], stage: "live" });
    expect(await rows(study, "participants", "pilot")).toEqual([]);
  });

  test("gives a link that was tried in a pilot one live use, and no more after another pilot", async () => {
    const study = await openStudy(server, { stage: "pilot", recruitment: { invitationOnly: true } });
    const [invitation, erased] = [await invite(study), await invite(study)];
    await finish(await join(server, study, { invitation }));
    await server.admin.delete(
      `${study.path}/sessions/${(await join(server, study, { invitation: erased })).participant}`,
    );
    expect(await tryJoin(study, { invitation: erased })).toBe("403 not-invited");
    await reopen(study, "live");
    expect(await tryJoin(study, { invitation: erased })).toBe("200 ok");
    const live = await join(server, study, { invitation });
    expect(live).toMatchObject({ stage: "live", next: 0 });
    await finish(live);
    for (const stage of ["pilot", "live"]) {
      await reopen(study, stage);
      expect((await join(server, study, { invitation })).participant).toBe(live.participant);
    }
    expect((await rows(study, "invitations")).map(({ usedIn }) => usedIn)).toEqual(["live", "live"]);
  });
});

test("a forwarded link gives nothing to another id, nor to none", async () => {
  const study = await openStudy(server);
  const [withId, without] = [{ invitation: await invite(study) }, { invitation: await invite(study) }];
  const ann = await join(server, study, { ...withId, externalId: "ann" });
  await join(server, study, without);
  for (const body of [{ ...withId, externalId: "bob" }, withId, { ...without, externalId: "bob" }]) {
    expect(await tryJoin(study, body)).toBe("403 not-invited");
    expect(await prospect(study, body)).toMatchObject({ barrier: "not-invited", resumes: null, stored: "nothing" });
  }
  expect((await join(server, study, { ...withId, externalId: "ann" })).participant).toBe(ann.participant);
});

describe("someone who fails the device check and later passes", () => {
  test("is turned away if their replacement has filled the study", async () => {
    const study = await openStudy(server, { recruitment: { targetSessions: 1 } });
    const ann = await join(server, study, { externalId: "ann" });
    expect((await prospect(study)).barrier).toBe("full");
    await check(ann, false);
    expect((await prospect(study)).barrier).toBe(null);
    const bob = await join(server, study);
    expect(await check(ann, true)).toBe("409 full");
    expect(await tryJoin(study, { externalId: "ann" })).toBe("409 full");
    expect((await prospect(study, { externalId: "ann" })).barrier).toBe("full");
    await expect(finish(ann)).rejects.toThrow(/409.*full/);
    await finish(bob);
    expect((await server.admin.get(`${study.path}/sessions`)).counts.finished).toBe(1);
  });

  test("otherwise gets another place and its order, which no page with the old order can rate", async () => {
    const study = await openStudy(server);
    const before = await join(server, study, { externalId: "ann" });
    await check(before, false);
    const bob = await join(server, study);
    // A refused trial leaves the session, with its old order, in the server's memory.
    expect((await before.api.call("PUT", "/session/trials/0", answer(9))).status).toBe(400);
    expect(await check(before, true)).toBe("409 place-taken");
    const after = await join(server, study, { externalId: "ann" });
    expect((await before.api.call("PUT", "/session/trials/0", answer(1))).status).toBe(401);
    expect([after.participant, await check(after, true)]).toEqual([before.participant, "200 ok"]);
    for (const session of [after, bob]) await finish(session);
    expect((await rows(study, "participants")).map(({ place }) => place)).toEqual(["1", "0"]);
    const firstShown = async ({ participant }) =>
      (await server.admin.get(`${study.path}/sessions/${participant}`)).trials[0].stimulus;
    expect(await firstShown(after)).not.toBe(await firstShown(bob));
  });

  test("never shares a place or overfills the study, in whatever order three people act", async () => {
    const step = fc.tuple(fc.constantFrom("a", "b", "c"), fc.constantFrom("fail", "fail", "pass", "finish"));
    const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 12 }), async (steps) => {
      const study = await openStudy(server, { recruitment: { targetSessions: 2 } });
      const sessions = {};
      for (const [externalId, action] of [
        ...steps,
        ...["a", "b", "c"].flatMap((id) => Array(2).fill([id, "finish"])),
      ]) {
        sessions[externalId] ??= await join(server, study, { externalId }).catch(() => undefined);
        if (!sessions[externalId]) continue;
        if ((await check(sessions[externalId], action !== "fail")) !== "200 ok") sessions[externalId] = undefined;
        else if (action === "finish") await finish(sessions[externalId]);
      }
      const finished = (await rows(study, "participants")).filter(({ status }) => status === "finished");
      expect(finished.map(({ place }) => place).sort()).toEqual(["0", "1"]);
    });
    await fc.assert(property, { seed: 11, numRuns: 2, endOnFailure: true });
  });
});

test("a service's replacement is admitted at once, and only finishers close the study", async () => {
  const study = await openStudy(server, { recruitment: { service: "prolific", targetSessions: 1 } });
  await join(server, study, { externalId: "returned" });
  expect((await prospect(study, { externalId: "replacement" })).barrier).toBe(null);
  await finish(await join(server, study, { externalId: "replacement" }));
  expect((await prospect(study, { externalId: "late" })).barrier).toBe("closed");
});

test("a withdrawn session takes nothing more and earns no payment, and researchers see little of it", async () => {
  const questionnaires = { after: [{ kind: "text", id: "job", label: "Job" }] };
  const study = await openStudy(server, { protocol: shortProtocol({ questionnaires }) });
  const [early, unpaid, late] = [
    await join(server, study, { externalId: "early" }),
    await join(server, study, { externalId: "unpaid" }),
    await join(server, study, { externalId: "late" }),
  ];
  for (const { index } of unpaid.trials) await unpaid.api.put(`/session/trials/${index}`, answer());
  await check(late, true);
  const completion = await finish(late);
  for (const { participant } of [early, unpaid, late])
    await server.admin.patch(`${study.path}/sessions/${participant}`, { withdrawn: true });

  const refusals = [
    await check(early, true),
    codeOf(await early.api.call("PUT", "/session/trials/0", answer())),
    codeOf(await early.api.call("PUT", "/session/questionnaires/after", { answers: { job: "x" } })),
    codeOf(await early.api.call("POST", "/session/complete")),
    codeOf(await unpaid.api.call("POST", "/session/complete")),
  ];
  expect(refusals).toEqual(Array(5).fill("409 withdrawn"));
  expect(await early.api.get("/session")).toMatchObject({ answered: [], device: null, withdrawn: true, hasId: true });
  expect(await late.api.post("/session/complete")).toEqual(completion);
  expect(await idsToPay(study)).toEqual(["late"]);

  const seen = { externalId: "late", device: null, createdAt: null };
  expect((await server.admin.get(`${study.path}/sessions`)).sessions[0]).toMatchObject({ ...seen, lastSeenAt: null });
  const detail = await server.admin.get(`${study.path}/sessions/${late.participant}`);
  expect(detail).toMatchObject({ ...seen, completedAt: null, finished: true });
});

test("erasing someone with no id takes their pilot too, and they are refused in plain words", async () => {
  const study = await openStudy(server, { stage: "pilot" });
  const browser = { joinKey: "0123456789abcdef" };
  await finish(await join(server, study, browser));
  const other = await join(server, study);
  await reopen(study, "live");
  const { api, participant } = await join(server, study, browser);
  await api.put("/session/trials/0", answer());
  await server.admin.delete(`${study.path}/sessions/${participant}`);
  expect(await rows(study, "participants", "pilot")).toMatchObject([{ participant: other.participant }]);
  const refusal = await api.call("PUT", "/session/trials/1", answer());
  expect([refusal.status, refusal.body.error.message]).toEqual([401, expect.not.stringMatching(/token|Bearer/)]);
});

test("a corrected code reaches those who finished, and each person to pay is listed as themselves", async () => {
  const study = await openStudy(server);
  const setCode = (completionCode) =>
    server.admin.patch(study.path, {
      recruitment: { completionCode, returnUrl: "https://example.org/?cc={code}&who={id}" },
    });
  const own = await join(server, study);
  const { completionCode: ownCode } = await finish(own);
  // This fixed code has the shape of a session's own.
  await setCode("BCDFGHJK");
  const [first, second] = [await join(server, study), await join(server, study)];
  for (const session of [first, second]) expect(await finish(session)).toEqual({ completionCode: "BCDFGHJK" });
  await setCode("TYP0");
  const ann = await join(server, study, { externalId: "ann" });
  await finish(ann);
  await setCode("RIGHT");
  expect(await ann.api.post("/session/complete")).toEqual({
    completionCode: "RIGHT",
    returnUrl: "https://example.org/?cc=RIGHT&who=ann",
  });
  for (const { api } of [own, first]) expect(await api.post("/session/complete")).toEqual({ completionCode: "RIGHT" });
  expect((await rows(study, "payments")).at(-1).completionCode).toBe("RIGHT");
  expect(await idsToPay(study)).toEqual([ownCode, first.participant, second.participant, "ann"]);
});
