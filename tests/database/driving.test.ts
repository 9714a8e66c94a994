import { afterAll, beforeAll, expect, test } from "vitest";
import { DRIVING_INPUTS_LIMIT } from "@/lib/limits";
import { client } from "../support/client";
import { startedStore, startServer } from "../support/server";
import { drivenAnswer, drivingProtocol, finish, join, openStudy } from "../support/studies";

let store: Awaited<ReturnType<typeof startedStore>>;
let server: Awaited<ReturnType<typeof startServer>>;
let study: Awaited<ReturnType<typeof openStudy>>;

beforeAll(async () => {
  store = await startedStore();
  server = await startServer({ store });
  study = await openStudy(server, { protocol: drivingProtocol({ practice: [{ scenario: "driving", seconds: 1 }] }) });
});
afterAll(() => server.stop().then(store.remove));

const rowsOf = async ({ participant }) =>
  (await server.admin.csv(`${study.path}/ratings.csv`)).filter((row) => row.participant === participant);

async function replayed(session) {
  await expect.poll(async () => (await rowsOf(session)).some(({ replay }) => replay === "waiting")).toBe(false);
  return rowsOf(session);
}

test("a browser is told only what it needs to steer, and bad inputs are refused with their place", async () => {
  const session = await join(server, study);
  expect(JSON.stringify([session.trials, session.protocol.presentation])).not.toMatch(
    /spatial|threshold|late\b|watched|seat/,
  );
  expect(session.trials.map(({ driving }) => driving?.waitSteps).sort()).toEqual([0, 0, 20, undefined]);
  const driven = session.trials.find(({ driving, kind }) => driving && kind === "test");
  const refusal = async (trial, inputs) => {
    const { status, body } = await session.api.call("PUT", `/session/trials/${trial.index}`, {
      ...drivenAnswer(trial),
      inputs,
    });
    return `${status} ${body.error.message}`;
  };
  expect(
    await refusal(driven, [
      [1, 0, 1, 0],
      [0.5, 0, 0, 0],
    ]),
  ).toMatch(/^400 .*inputs\[1\].*earlier/);
  expect(await refusal(driven, [[0, 1.01, 0, 0]])).toMatch(/^400 .*inputs\[0\]\[1\]/);
  expect(await refusal(driven, [[0, 0, 0, -0.1]])).toMatch(/^400 .*inputs\[0\]\[3\]/);
  expect(await refusal(driven, [[4, 0, 0, 0]])).toMatch(/^400 .*lasts only 2 s/);
  expect(await refusal(driven, Array(DRIVING_INPUTS_LIMIT + 1).fill([0, 0, 0, 0]))).toMatch(/^400 .*limit of 9000/);
  expect(
    await refusal(
      session.trials.find(({ driving }) => !driving),
      [],
    ),
  ).toMatch(/^400 .*not driven/);
  expect(await rowsOf(session)).toEqual([]);
});

test("inputs are stored once, wait through a restart, and are then replayed into measures", async () => {
  await server.stop();
  server = await startServer({ store, args: ["--no-jobs"] });
  const session = await join(server, study);
  const [first] = session.trials;
  await Promise.all([1, 2, 3].map(() => session.api.put("/session/trials/0", drivenAnswer(first))));
  expect((await session.api.call("PUT", "/session/trials/0", drivenAnswer(first, { inputs: [] }))).status).toBe(409);
  await finish(session, drivenAnswer);
  expect((await rowsOf(session)).map(({ replay, drivenMetres }) => replay + drivenMetres).sort()).toEqual([
    "",
    "waiting",
    "waiting",
    "waiting",
  ]);
  expect((await server.admin.get(`${study.path}/results`)).driving.trials).toMatchObject({ waiting: 2, unchecked: 0 });

  await server.stop("SIGKILL");
  server = await startServer({ store });
  const rows = Object.fromEntries((await replayed(session)).map((row) => [row.stimulus, row]));
  expect(rows["spatial 1"]).toMatchObject({
    replay: "unchecked",
    drivingTask: "follow",
    contacts: "0",
    offRoadSeconds: "0",
  });
  // About 6 m/s² for 2 s, and for 1.9 s under the delay.
  expect(Number(rows["spatial 1"].drivenMetres)).toBeCloseTo(12, 0);
  expect(rows.late.drivenMetres / rows["spatial 1"].drivenMetres).toBeCloseTo(0.95 ** 2, 1);
  expect(rows.watched).toMatchObject({ replay: "", drivenMetres: "" });
  const { driving } = await server.admin.get(`${study.path}/results`);
  expect(driving.outcomes.drivenMetres.stimuli.late.mos).toBe(Number(rows.late.drivenMetres));

  expect((await server.admin.get(`${study.path}/lookup.json?scale=drivenMetres`)).scale.unit).toBe("m");
  expect(await server.admin.csv(`${study.path}/tables/drivenMetres-means.csv`)).toContainEqual(
    expect.objectContaining({ stimulus: "late", mean: rows.late.drivenMetres }),
  );

  const path = `${study.path}/sessions/${session.participant}`;
  const { inputs, path: driven } = await server.admin.get(`${path}/drives/${rows.late.trial}`);
  expect([inputs, driven.poses.length]).toEqual([[[0, 0, 1, 0]], 101]);
  await client(server.url, session.token).post("/session/withdraw");
  expect((await server.admin.call("GET", `${path}/drives/0`)).status).toBe(404);
  await server.admin.delete(path);
});

test("a replay that departs, or has no inputs, is flagged and gives no measures, and its rating is kept", async () => {
  const session = await join(server, study);
  await finish(session, (trial) =>
    drivenAnswer(trial, trial.driving?.waitSteps ? { inputs: undefined } : { driving: { checksums: [1, 2] } }),
  );
  const rows = Object.fromEntries((await replayed(session)).map((row) => [row.stimulus, row]));
  expect(rows["spatial 1"]).toMatchObject({
    replay: "departed",
    drivenMetres: "",
    feel: "2",
    flags: expect.stringContaining("departed"),
  });
  expect(rows.late).toMatchObject({
    replay: "unreplayed",
    meanGap: "",
    feel: "2",
    flags: expect.stringContaining("unreplayed"),
  });
  const { driving, scales } = await server.admin.get(`${study.path}/results`);
  expect([driving.trials.departed, driving.trials.unreplayed, driving.outcomes, scales.feel.stimuli.late.n]).toEqual([
    1,
    1,
    {},
    1,
  ]);
});

test("failing the practice ends a session and frees its place, but not once the practice is stored", async () => {
  const failing = await join(server, study);
  const placeOf = async ({ participant }) => (await server.admin.get(`${study.path}/sessions/${participant}`)).place;
  expect((await failing.api.post("/session/failed-practice")).screenedOut.at).toBe("practice");
  expect((await failing.api.get("/session")).clearance.screenedOut.at).toBe("practice");
  expect((await failing.api.call("PUT", "/session/trials/0", drivenAnswer(failing.trials[0]))).status).toBe(409);
  const next = await join(server, study);
  expect(await placeOf(next)).toBe(await placeOf(failing));
  await next.api.put("/session/trials/0", drivenAnswer(next.trials[0]));
  expect((await next.api.post("/session/failed-practice")).screenedOut).toBeNull();
  const people = await server.admin.csv(`${study.path}/participants.csv`);
  expect(people.find(({ participant }) => participant === failing.participant)).toMatchObject({
    status: "screened-out",
    screenedOut: "failedPractice",
  });
});

test("bots drive a simulated fill, and the study can then be deleted", async () => {
  await server.admin.post(`${study.path}/simulated-sessions`, { participants: 2 });
  await expect.poll(async () => (await server.admin.get(`${study.path}/simulated-sessions`)).progress).toBeNull();
  const rows = (await server.admin.csv(`${study.path}/ratings.csv?stage=simulated`)).filter(
    ({ drivingTask }) => drivingTask,
  );
  expect(rows.map(({ inputDevice, replay, flags }) => [inputDevice, replay, flags])).toEqual(
    Array(6).fill(["bot", "agrees", ""]),
  );
  await server.admin.post(`${study.path}/close`);
  await server.admin.delete(study.path, { confirm: study.slug });
  expect((await server.admin.call("GET", study.path)).status).toBe(404);
});
