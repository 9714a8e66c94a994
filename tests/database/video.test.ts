import { join as joinPath } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { METHODS, methodOf } from "@/lib/methods";
import { bendTable } from "@/lib/replication/traces/testing/files";
import { sha256 } from "@/lib/server/secrets";
import { ghostlapOn } from "../support/command";
import { newStore, startServer } from "../support/server";
import { answer, finish, join, openStudy, PLAYBACK, shortProtocol, shortRecipe } from "../support/studies";
import { trailingLog, videoFile } from "../support/videos";

let server: Awaited<ReturnType<typeof startServer>>;
let mp4: { asset: string };
let webm: { asset: string };
let log: { asset: string };

const upload = (name, bytes = videoFile(name)) => server.admin.call("POST", `/uploads?kind=video&name=${name}`, bytes);

beforeAll(async () => {
  server = await startServer();
  mp4 = { asset: (await upload("h264.mp4")).body.asset };
  webm = { asset: (await upload("vp9.webm")).body.asset };
  log = { asset: (await server.admin.post("/uploads?kind=log&name=lap.csv", trailingLog())).asset };
});
afterAll(() => server.stop());

const filmed = (changes = {}) =>
  shortProtocol({
    conditions: [
      { name: "lag 1", family: "lag", level: 1, clips: [{ video: mp4, measures: { packetsPerSecond: 20 } }] },
      { name: "lag 2", family: "lag", level: 2, clips: [{ video: webm, log, measures: { packetsPerSecond: 5 } }] },
    ],
    ...changes,
  });
const refusalOf = (protocol) => openStudy(server, { protocol }).catch(({ message }) => message);

test("a video is listed once with its facts, and one that is cut short is not stored", async () => {
  const { body } = await upload("h264.mp4");
  expect(body).toMatchObject({ ...mp4, kind: "video", video: { codec: "H.264", frames: 60, seconds: 2 } });
  const cut = await upload("cut.mp4", videoFile("h264.mp4").subarray(0, 9000));
  expect([cut.status, cut.body.error.message]).toEqual([400, expect.stringMatching(/cut short.*ffmpeg -i cut.mp4/)]);
  const { uploads } = await server.admin.get("/uploads?kind=video");
  expect(uploads.map(({ name }) => name)).toEqual(["vp9.webm", "h264.mp4"]);
  expect((await server.admin.call("GET", `/assets/${sha256(videoFile("h264.mp4"))}`)).status).toBe(404);
});

test("a participant gets each video under its media type and nothing that names it, and the results have its measures", async () => {
  const study = await openStudy(server, { protocol: filmed() });
  const session = await join(server, study);
  expect(session.trials.map(({ seconds }) => seconds).sort()).toEqual([1, 2]);
  for (const { index, seconds } of session.trials) {
    const { headers, bytes } = await session.api.call("GET", `/session/clips/${index}`);
    expect([headers.get("content-type"), sha256(bytes)]).toEqual(
      seconds === 2 ? ["video/mp4", mp4.asset] : ["video/webm", webm.asset],
    );
    expect(JSON.stringify([...headers, String(bytes), session])).not.toMatch(/Secret|h264\.mp4|vp9\.webm|lag \d/);
    const replayed = await server.admin.call("GET", `${study.path}/sessions/${session.participant}/clips/${index}`);
    expect(replayed.bytes).toEqual(bytes);
    expect((await server.admin.call("GET", `${study.path}/clips/${sha256(bytes)}`)).bytes).toEqual(bytes);
  }
  await finish(session, ({ seconds }) => answer(2 * seconds));

  const rows = (await server.admin.csv(`${study.path}/ratings.csv`)).sort((a, b) => Number(a.level) - Number(b.level));
  expect(rows).toMatchObject([
    { clip: mp4.asset, seconds: "2", packetsPerSecond: "20", meanError: "" },
    { clip: webm.asset, seconds: "1", packetsPerSecond: "5" },
  ]);
  expect(Number(rows[1].meanError)).toBeCloseTo(2, 2);
  const { families, scales } = await server.admin.get(`${study.path}/results`);
  expect(families).toEqual([{ name: "lag", unit: "", direction: "falling", thresholdOf: null }]);
  expect(scales.smoothness.bandwidth.points).toHaveLength(2);
  const { holdsFor } = (await server.admin.get(`${study.path}/lookup.json`)).families[0];
  expect(holdsFor).toEqual({ video: { width: 160, height: 90, frameRate: 30 }, varies: ["video.codec", "seconds"] });
  const files = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip?figures=false`)).bytes);
  const methods = Object.entries(files).find(([path]) => path.endsWith("methods.md"))[1];
  expect(Buffer.from(methods).toString()).toMatch(/of 2 or 1 s, as recorded video\..*was video, at the levels 1 and 2/);
});

test("detection shows each video with its benchmark, in turn where it is adaptive", async () => {
  const conditions = [1, 2].map((level) => ({
    name: `at ${level}`,
    family: "lag",
    level,
    clips: [{ video: mp4, benchmark: webm }],
  }));
  const scales = [
    { kind: "choice", id: "disturbed", name: "Detection", question: "Which?", labels: ["First", "Second"] },
  ];
  const adaptive = { procedure: "up-down", trials: 4 };
  const protocol = shortProtocol({ method: "detection", continuous: "off", conditions, scales, adaptive });
  const study = await openStudy(server, { protocol });
  const session = await join(server, study);
  for (const { index } of session.trials) {
    const parts = [0, 1].map((part) => session.api.call("GET", `/session/clips/${index}?part=${part}`));
    const hashes = (await Promise.all(parts)).map(({ bytes }) => sha256(bytes));
    expect(hashes.toSorted()).toEqual([mp4.asset, webm.asset].sort());
    const ratings = { disturbed: 1 + hashes.indexOf(mp4.asset) };
    await session.api.put(`/session/trials/${index}`, { ratings, playback: PLAYBACK });
  }
  const rows = await server.admin.csv(`${study.path}/ratings.csv`);
  expect(rows.map(({ disturbed, side }) => disturbed === side)).toEqual([true, true, true, true]);
});

async function fill({ path }, participants) {
  await server.admin.post(`${path}/simulated-sessions`, { participants });
  const status = () => server.admin.get(`${path}/simulated-sessions`);
  await expect.poll(status, { timeout: 30_000 }).toEqual({ sessions: participants, progress: null, error: null });
}

test.each(
  METHODS.filter(({ drivingIn }) => !drivingIn).flatMap(({ name, adaptive }) =>
    adaptive
      ? [
          [name, "fixed"],
          [name, "adaptive"],
        ]
      : [[name, "fixed"]],
  ),
)("a study of videos shows only videos and has results under the %s method, %s", async (method, levels) => {
  const { scales, adaptive: form } = methodOf({ method });
  const conditions = [
    ...[1, 2, 4].map((level) => ({ name: `lag ${level}`, family: "lag", level, clips: [{ video: mp4 }] })),
    { name: "old", family: "old", level: 1, clips: [{ video: webm }] },
    { name: "true", role: "hidden-benchmark", clips: [{ video: webm }] },
  ];
  const adaptive =
    levels === "adaptive"
      ? { procedure: "up-down", trials: 4, ...(form.hasStandards && { standards: ["old"] }) }
      : undefined;
  const protocol = shortProtocol({ method, scales: scales.usual, continuous: "off", conditions, adaptive });
  const study = await openStudy(server, { protocol });
  const session = await join(server, study);
  const ratings = Object.fromEntries(scales.usual.map(({ id }) => [id, 1]));
  for (const { index, parts = 1 } of session.trials) {
    for (let part = 0; part < parts; part++) {
      const { bytes } = await session.api.call("GET", `/session/clips/${index}?part=${part}`);
      expect([mp4.asset, webm.asset]).toContain(sha256(bytes));
    }
    await session.api.put(`/session/trials/${index}`, { ratings, playback: PLAYBACK });
  }
  await session.api.post("/session/complete");
  expect((await server.admin.get(`${study.path}/results`)).sessions.analysed).toBe(1);
  expect(await server.admin.csv(`${study.path}/ratings.csv`)).toHaveLength(session.trials.length);
  const { clips } = await server.admin.get(`${study.path}/clips`);
  expect(new Set(clips.map(({ video }) => video.frames))).toEqual(new Set([60, 30]));
});

test("a rating model is fitted to the videos that have logs", async () => {
  const conditions = [{ name: "no log", clips: [{ video: mp4 }] }];
  for (const level of [10, 20, 40, 80, 160]) {
    const { asset } = await server.admin.post("/uploads?kind=log&name=lap.csv", trailingLog(level / 1000));
    const clips = [{ video: mp4, log: { asset, fromSeconds: 3 } }];
    conditions.push({ name: `lag ${level}`, family: "lag", level, clips });
  }
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
  const plan = (await server.admin.get(`${study.path}/clips`)).clips;
  expect(plan.map(({ measures }) => measures.meanError?.toFixed(1))).toEqual([
    undefined,
    "0.2",
    "0.4",
    "0.8",
    "1.6",
    "3.2",
  ]);
  await fill(study, 6);
  const model = await server.admin.get(`${study.path}/model.json?stage=simulated`);
  expect(model.notes).toContainEqual(expect.stringMatching(/a video with no log: no log/));
  expect(model.conditions).toHaveLength(5);
});

test("simulated raters fill a study that mixes videos and simulated clips", async () => {
  const protocol = filmed({ practice: [shortRecipe(1)] });
  const { id } = await server.admin.post("/studies", { title: "Mixed", slug: "mixed", protocol });
  const preview = await server.admin.call("GET", `/studies/${id}/preview/clips/1`);
  expect([mp4.asset, webm.asset]).toContain(sha256(preview.bytes));
  await fill({ path: `/studies/${id}` }, 3);
});

test("an upload that is no video, or a log that is too short, is refused with its cause", async () => {
  const { asset } = await server.admin.post("/uploads?kind=trace&name=lap", bendTable());
  const only = (clip) => shortProtocol({ conditions: [{ name: "ours", clips: [clip] }] });
  expect(await refusalOf(only({ video: { asset } }))).toContain(`The upload ${asset} is not a video`);
  expect(await refusalOf(only({ video: mp4, log: { ...log, fromSeconds: 9 } }))).toContain(
    "its video lasts 2.0 s, but its log covers only 1.0 s",
  );
});

test("a protocol file brings its videos under the same hashes, and one written by hand loses their tags", async () => {
  const study = await openStudy(server, { protocol: filmed() });
  const file = await server.admin.call("GET", `${study.path}/protocol.json`);
  for (const { id } of (await server.admin.get("/uploads")).uploads) await server.admin.delete(`/uploads/${id}`);
  const { hash } = await server.admin.post("/protocols/import?name=mine.json", file.bytes);
  expect(hash).toBe((await server.admin.get(study.path)).versions[0].hash);
  const { uploads } = await server.admin.get("/uploads?kind=video");
  expect(uploads.map(({ asset }) => asset).sort()).toEqual([mp4.asset, webm.asset].sort());

  const tagged = videoFile("live-vp8.webm");
  const { protocol } = await server.admin.post("/protocols/import?name=mine.json", {
    protocol: shortProtocol({ conditions: [{ name: "ours", clips: [{ video: { asset: sha256(tagged) } }] }] }),
    assets: { [sha256(tagged)]: tagged.toString("base64") },
  });
  const { video } = protocol.conditions[0].clips[0];
  expect(video).toMatchObject({ codec: "VP8", seconds: 0.5 });
  expect(await server.admin.get(`/assets/${video.asset}`)).not.toContain("Secret");
});

test("a backup holds the videos", async () => {
  const study = await openStudy(server, {
    protocol: shortProtocol({ conditions: [{ name: "ours", clips: [{ video: mp4 }] }] }),
  });
  const file = joinPath(server.store.folder, "videos.backup");
  const store = await newStore();
  expect(await ghostlapOn(server.store, "backup", file)).toMatchObject({ code: 0 });
  expect(await ghostlapOn(store, "restore", file)).toMatchObject({ code: 0 });
  const restored = await startServer({ store });
  onTestFinished(() => restored.stop().then(store.remove));
  const { bytes } = await (await join(restored, study)).api.call("GET", "/session/clips/0");
  expect(sha256(bytes)).toBe(mp4.asset);
});
