import { afterAll, beforeAll, expect, test } from "vitest";
import { COMPREHENSION, ELIGIBILITY, FOLLOW_UPS } from "../support/clearance";
import { client } from "../support/client";
import { startServer } from "../support/server";
import { answer, finish, join, openStudy, shortProtocol } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const DRIVER = { drives: "Yes", years: 5 };
const WALKER = { drives: "No" };
const UNSURE = { drives: "I am not sure" };
const DEVICE = { webgl: true, width: 900, height: 700, pixelRatio: 1, frameRate: 60, quality: "low", touch: false };

const codeOf = ({ status, body }) => `${status} ${body.error?.code ?? "ok"}`;
const open = (fields = {}, options = {}) =>
  openStudy(server, { protocol: shortProtocol({ eligibility: ELIGIBILITY, ...fields }), ...options });
const tell = ({ api }, answers) => api.put("/session/clearance", { step: "eligibility", answers });
const attempt = ({ api }, triesUsed, task) =>
  api.put("/session/clearance", { step: "comprehension", triesUsed, answers: { task } });
const rate = async ({ api }) => codeOf(await api.call("PUT", "/session/trials/0", answer()));
const check = async ({ api }, passed) =>
  codeOf(await api.call("PUT", "/session/device", { ...DEVICE, passed, browser: "Netscape on Irix" }));
const rows = (study, name, query = "") => server.admin.csv(`${study.path}/${name}.csv?${query}`);
const mark = (study, { participant }, changes) => server.admin.patch(`${study.path}/sessions/${participant}`, changes);

async function arrive(study, answers, body = {}) {
  const session = await join(server, study, body);
  return { ...session, admitted: (await tell(session, answers)).screenedOut === null };
}

test("someone screened out gets their own way back, holds no place, and has no way in", async () => {
  const recruitment = { targetSessions: 1, screenedOutUrl: "https://example.org/?cc=OUT&id={id}" };
  const study = await open({}, { recruitment });
  const ann = await join(server, study, { externalId: "ann" });
  expect(JSON.stringify([ann, await client(server.url).post(`/join/${study.slug}/prospect`, {})])).not.toMatch(
    /cc=OUT|screensOut|quota|"least"/,
  );
  expect(await rate(ann)).toBe("409 not-cleared");

  const out = { due: null, screenedOut: { at: "eligibility", returnUrl: "https://example.org/?cc=OUT&id=ann" } };
  expect(await tell(ann, UNSURE)).toMatchObject(out);
  const again = await join(server, study, { externalId: "ann" });
  expect(again).toMatchObject({ participant: ann.participant, clearance: out });
  for (const session of [ann, again]) {
    expect(await tell(session, DRIVER)).toMatchObject(out);
    const completion = codeOf(await session.api.call("POST", "/session/complete"));
    expect([await rate(session), await check(session, true), completion]).toEqual(Array(3).fill("409 screened-out"));
  }
  await mark(study, ann, { exclusion: null });

  await finish(await arrive(study, DRIVER, { externalId: "bob" }));
  expect(await rows(study, "participants")).toMatchObject([
    { status: "screened-out", screenedOut: "ineligible", eligibility_drives: "I am not sure", trialsStored: "0" },
    { status: "finished", screenedOut: "", eligibility_years: "5", place: "0" },
  ]);
  expect((await rows(study, "payments"))[0]).toMatchObject({
    externalId: "ann",
    screenedOut: "ineligible",
    completionCode: "",
  });
  expect(await server.admin.get(`${study.path}/ids-to-pay.csv`)).toBe("bob\r\n");
});

test("a quota holds when many answer at once, and being over it looks like any other screening out", async () => {
  const study = await open();
  const crowd = await Promise.all(Array.from({ length: 12 }, () => join(server, study)));
  const told = await Promise.all(crowd.map((session, at) => tell(session, at % 2 ? DRIVER : WALKER)));
  const kept = (await rows(study, "participants")).filter(({ status }) => status === "unfinished");
  expect(kept.map((row) => row.eligibility_drives).sort()).toEqual(["No", "Yes", "Yes"]);
  expect(told.find(({ screenedOut }) => screenedOut)).toEqual(await tell(await join(server, study), UNSURE));
});

test("a seat comes free as a place does, and stays taken across versions but not stages", async () => {
  const study = await open({}, { stage: "pilot" });
  await finish(await arrive(study, WALKER));
  await server.admin.post(`${study.path}/open`, { stage: "live" });
  const setPatience = (abandonAfterMinutes) => server.admin.patch(study.path, { recruitment: { abandonAfterMinutes } });
  const departures = [
    (session) => session.api.post("/session/withdraw"),
    (session) => mark(study, session, { exclusion: { reason: "A test" } }),
    (session) => server.admin.delete(`${study.path}/sessions/${session.participant}`),
    (session) => check(session, false),
  ];
  for (const leave of departures) {
    const holder = await arrive(study, WALKER);
    expect([holder.admitted, (await arrive(study, WALKER)).admitted]).toEqual([true, false]);
    await leave(holder);
  }
  expect((await arrive(study, WALKER)).admitted).toBe(true);
  await setPatience(0.00001);
  await finish(await arrive(study, WALKER));
  await server.admin.patch(study.path, { protocol: shortProtocol({ eligibility: ELIGIBILITY, seed: 2 }) });
  await server.admin.post(`${study.path}/open`, { stage: "live" });
  expect((await arrive(study, WALKER)).admitted).toBe(false);
});

test("someone whose device fails and later passes has their seat back only if it is still free", async () => {
  const study = await open();
  const [driver, walker] = [await arrive(study, DRIVER), await arrive(study, WALKER, { externalId: "late" })];
  await check(driver, false);
  expect(await check(driver, true)).toBe("200 ok");
  await check(walker, false);
  expect((await arrive(study, WALKER)).admitted).toBe(true);
  expect(await check(walker, true)).toBe("409 screened-out");
  expect((await join(server, study, { externalId: "late" })).clearance.screenedOut).toMatchObject({
    at: "eligibility",
  });
});

test("the comprehension check gives two tries however often each is sent, and every count adds up", async () => {
  const study = await open({ comprehension: COMPREHENSION });
  const [quick, slow, lost] = [await arrive(study, DRIVER), await arrive(study, DRIVER), await arrive(study, WALKER)];
  expect((await attempt(quick, 0, "The movement")).due).toBeNull();
  for (const task of ["The speed", "The speed", "The movement"])
    expect(await attempt(slow, 0, task)).toEqual({ due: "comprehension", triesUsed: 1, screenedOut: null });
  expect(await rate(slow)).toBe("409 not-cleared");
  await attempt(slow, 1, "The movement");
  await attempt(lost, 0, "The speed");
  await attempt(lost, 1, "The scenery");
  expect((await attempt(lost, 1, "The movement")).screenedOut).toMatchObject({ at: "comprehension" });
  await Promise.all([finish(quick), finish(slow)]);
  await arrive(study, DRIVER);
  await arrive(study, UNSURE);
  await (await arrive(study, UNSURE)).api.post("/session/withdraw");

  expect(await rows(study, "participants")).toMatchObject([
    { comprehension: "first try", comprehension2_task: "" },
    { comprehension: "second try", comprehension1_task: "The speed", comprehension2_task: "The movement" },
    { comprehension: "failed", screenedOut: "failedComprehension" },
    { screenedOut: "overQuota" },
    { screenedOut: "ineligible" },
    { status: "withdrawn", screenedOut: "", eligibility_drives: "" },
  ]);
  const { counts } = await server.admin.get(`${study.path}/sessions`);
  expect(counts).toMatchObject({ consented: 6, finished: 2, screenedOut: 3, withdrawn: 1, unfinished: 0, active: 0 });
  const fates = { started: 6, withdrawn: 1, ineligible: 1, overQuota: 1, failedComprehension: 1, unrated: 0 };
  expect((await server.admin.get(`${study.path}/results`)).sessions).toMatchObject({ ...fates, analysed: 2 });
  const { sessions } = await server.admin.get(`${study.path}/results?question=comprehension&answer=first try`);
  expect(sessions).toMatchObject({ analysed: 1, filteredOut: 1 });

  // They are still counted once their version is no longer among those analysed.
  const scales = [{ kind: "slider", id: "other", name: "Other", question: "?", low: "Bad", high: "Good" }];
  await server.admin.patch(study.path, { protocol: shortProtocol({ scales }) });
  await server.admin.post(`${study.path}/open`, { stage: "live" });
  await finish(await join(server, study), () => answer(1, 1, { ratings: { other: 50 } }));
  expect((await server.admin.get(`${study.path}/results`)).sessions).toMatchObject({
    ...fates,
    started: 7,
    otherVersions: 2,
  });
});

test("a check that does not screen out lets a second failure go on", async () => {
  const study = await open({ eligibility: undefined, comprehension: { ...COMPREHENSION, screensOut: false } });
  const session = await join(server, study);
  await attempt(session, 0, "The speed");
  await attempt(session, 1, "The speed");
  await finish(session);
  expect(await rows(study, "participants")).toMatchObject([{ status: "finished", comprehension: "failed" }]);
});

test("a grid's items split the results, and a follow-up does not give away a withheld answer", async () => {
  const study = await openStudy(server, { protocol: shortProtocol({ questionnaires: { after: FOLLOW_UPS } }) });
  const keen = { plays: "Often", likes_online: "Agree", likes_alone: "Neither" };
  for (const answers of [...Array(5).fill(keen), { plays: "Never" }]) {
    const session = await join(server, study);
    await session.api.put("/session/questionnaires/after", { answers });
    await finish(session);
  }
  const columns = async (query) =>
    (await rows(study, "participants", query)).map((row) => `${row.after_plays}|${row.after_likes_online}`);
  expect(await columns("")).toEqual([...Array(5).fill("Often|Agree"), "Never|"]);
  expect(await columns("rareAnswers=false")).toEqual(Array(6).fill("|"));
  expect(JSON.stringify(await server.admin.get(`${study.path}/results?split=after_likes_alone`))).toContain(
    '"label":"Neither","participants":5',
  );
});

test("simulated raters are all cleared, and answer only what they are asked", async () => {
  const study = await open({ comprehension: COMPREHENSION, questionnaires: { before: FOLLOW_UPS } });
  await server.admin.post(`${study.path}/simulated-sessions`, { participants: 8 });
  const simulated = () => rows(study, "participants", "stage=simulated");
  await expect.poll(simulated, { timeout: 30_000 }).toHaveLength(8);
  for (const row of await simulated()) {
    expect(row).toMatchObject({ status: "finished", comprehension: "first try" });
    expect(["Yes", "No"]).toContain(row.eligibility_drives);
    expect(row.eligibility_years !== "").toBe(row.eligibility_drives === "Yes");
    expect(row.before_likes_alone !== "").toBe(row.before_plays === "Often");
  }
});
