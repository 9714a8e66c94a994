import { afterAll, beforeAll, expect, test } from "vitest";
import { readAndAnalyse } from "../../lib/analysis/analyse-file";
import { adaptiveProtocol } from "../support/adaptive";
import { startServer } from "../support/server";
import { join, openStudy, PLAYBACK } from "../support/studies";

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const trialsOf = async (study, { participant }) =>
  (await server.admin.get(`${study.path}/sessions/${participant}`)).trials;

function send(session, index, choice) {
  const ratings = { [session.protocol.scales[0].id]: choice };
  return session.api.call("PUT", `/session/trials/${index}`, { ratings, playback: PLAYBACK });
}

async function take(study, picks, count = Infinity) {
  const session = await join(server, study);
  for (const { index } of session.trials.slice(0, count)) {
    const { side, level } = (await trialsOf(study, session))[index];
    expect((await send(session, index, picks(level) ? side : 3 - side)).status).toBe(200);
  }
  return session;
}

async function expectTheExportToAgree(study, stage, scale) {
  const { bytes } = await server.admin.call("GET", `${study.path}/ratings.csv?stage=${stage}`);
  const { results } = await readAndAnalyse(bytes, "ratings.csv", { pairs: true, columns: { rating: scale } });
  const { choices } = await server.admin.get(`${study.path}/results?stage=${stage}`);
  expect(results.adaptive).toEqual(choices[scale].adaptive);
  return choices[scale].adaptive;
}

test("a trial is chosen once the one before it is stored, and the first answer steers", async () => {
  const study = await openStudy(server, {
    protocol: adaptiveProtocol("detection", { procedure: "up-down", trials: 4 }),
  });
  const session = await join(server, study);
  expect(JSON.stringify({ ...session, api: null })).not.toMatch(/spatial|up-down|rungs|easy"|pending/);
  const [first, second] = await trialsOf(study, session);
  expect([first.level, first.disturbedPart + 1]).toEqual([16, first.side]);
  expect(second).toMatchObject({ level: null, disturbedPart: null, clip: null });
  for (const early of [await send(session, 1, 1), await session.api.call("GET", "/session/clips/1")])
    expect([early.status, early.body.error.code]).toEqual([409, "out-of-turn"]);

  // Two tabs answer differently at once, and each tries again.
  const statuses = (await Promise.all([1, 2, 1, 2].map((choice) => send(session, 0, choice)))).map(
    ({ status }) => status,
  );
  expect(statuses.toSorted()).toEqual([200, 200, 409, 409]);
  const [answered, next, later] = await trialsOf(study, session);
  expect([next.level, later.level]).toEqual([answered.answer.ratings.disturbed === first.side ? 8 : 16, null]);
  const replay = await server.admin.call("GET", `${study.path}/sessions/${session.participant}/clips/1?part=1`);
  expect((await session.api.call("GET", "/session/clips/1?part=1")).bytes).toEqual(replay.bytes);
  expect((await session.api.call("POST", "/session/complete")).body.error.code).toBe("trials-missing");

  // The preview chooses as the server did, from the same answer.
  const preview = `${study.path}/preview/clips/1?place=0&part=1&choices=${answered.answer.ratings.disturbed}`;
  expect((await server.admin.call("GET", preview)).bytes).toEqual(replay.bytes);

  await session.api.post("/session/withdraw");
  expect((await send(session, 2, 1)).body.error.code).toBe("withdrawn");
  expect((await trialsOf(study, session)).map(({ level }) => level)).toEqual([null, null, null, null]);
});

test("thresholds.csv has each person's threshold, and the export gives the same again", async () => {
  const protocol = adaptiveProtocol("detection", { procedure: "quest-plus", trials: 14 });
  const study = await openStudy(server, { protocol });
  expect(await server.admin.csv(`${study.path}/thresholds.csv`)).toEqual([]);
  const usual = await take(study, (level) => level > 1.4);
  const sharp = await take(study, () => true);
  await take(study, () => true, 2);
  const rows = await server.admin.csv(`${study.path}/thresholds.csv`);
  expect(rows).toMatchObject([
    { participant: usual.participant, family: "spatial", trials: "14", atEnd: "" },
    { participant: sharp.participant, threshold: "", atEnd: "lowest", note: "below the tested range" },
    { trials: "2", finished: "false" },
  ]);
  expect(Math.abs(Math.log2(Number(rows[0].threshold) / 1.4))).toBeLessThan(0.6);
  expect((await expectTheExportToAgree(study, "live", "disturbed")).panels).toMatchObject([
    { participants: 2, unfinished: 1, atEnd: 1 },
  ]);
});

test("a matched level goes into the lookup table, and simulated raters follow tracks too", async () => {
  const ladders = { spatial: [6], "time-space": [0.25, 0.5, 1, 2, 4, 8] };
  const protocol = adaptiveProtocol("pair", { procedure: "quest-plus", trials: 12, standards: ["spatial 6"] }, ladders);
  const study = await openStudy(server, { protocol });
  for (let person = 0; person < 6; person++) await take(study, (level) => level < [0.7, 1.4, 2.8][person % 3]);
  const [{ from, to, rows }] = (await server.admin.get(`${study.path}/lookup.json`)).equivalence;
  const [{ level, equivalent, low, high }] = rows;
  expect([from, level, to, low < 1.4, high > 1.4]).toEqual(["spatial", 6, "time-space", true, true]);
  expect(Math.abs(equivalent / 1.4 - 1)).toBeLessThan(0.15);
  expect(await server.admin.csv(`${study.path}/equivalence.csv`)).toMatchObject([{ equivalent: String(equivalent) }]);
  await expectTheExportToAgree(study, "live", "better");

  await server.admin.post(`${study.path}/simulated-sessions`, { participants: 3 });
  const progress = async () => (await server.admin.get(`${study.path}/simulated-sessions`)).progress;
  await expect.poll(progress, { timeout: 60_000 }).toBe(null);
  const { tracks } = await expectTheExportToAgree(study, "simulated", "better");
  expect(tracks.map(({ steps }) => new Set(steps.map(([shown]) => shown)).size > 1)).toEqual([true, true, true]);
});
