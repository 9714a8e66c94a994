import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { PerspectiveCamera, Vector3 } from "three";
import { aimCamera } from "@/components/scene/drawing/camera";
import { fragmentOf } from "@/components/workbench/address";
import { decodeClip } from "@/lib/clip/decode";
import { openStudy, shortProtocol } from "../tests/support/studies";
import { videoFile } from "../tests/support/videos";
import { expect, expectAccessible, test } from "./fixtures";

// The clip then waits for "Play", which leaves the processor to the test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const CIRCLE = { seconds: 1, stepHz: 60, drive: { kind: "circle", radius: 30, speed: 45 } };
const SNAPPING = { ...CIRCLE, sender: { kind: "periodic", intervalMs: 550 } };
const FROM_ABOVE = { camera: { kind: "fixed", elevation: 1.5, margin: 8 } };

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function choose(page, width, frameRate) {
  await page.getByRole("dialog").last().getByLabel("Size").selectOption(`${width}`);
  await page.getByRole("dialog").last().getByLabel("Frame rate").selectOption(`${frameRate}`);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), button(page, name).click()]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

function probe(path) {
  const entries = "stream=codec_name,width,height,nb_read_frames:frame=pts_time";
  const words = ["-v", "error", "-count_frames", "-show_entries", entries, "-of", "json", path];
  const { streams, frames } = JSON.parse(execFileSync("ffprobe", words, { encoding: "utf8" }));
  return { ...streams[0], times: frames.map((frame) => Number(frame.pts_time)) };
}

function expectFrames(path, width, height, frameRate) {
  const { times, ...stream } = probe(path);
  expect(stream).toMatchObject({ width, height, nb_read_frames: `${frameRate}` });
  for (const [frame, time] of times.entries()) expect(Math.abs(time - frame / frameRate)).toBeLessThan(0.001);
}

/** In each frame, the middle of the pixels that have the car's paint, and have not in most other frames. */
function findCar(path, width, height, isPaint) {
  const words = ["-v", "error", "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
  const bytes = execFileSync("ffmpeg", words, { maxBuffer: 2 ** 26 });
  const size = 3 * width * height;
  const frames = Array.from({ length: bytes.length / size }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
  const difference = (one, other, at) => [0, 1, 2].reduce((sum, k) => sum + Math.abs(one[at + k] - other[at + k]), 0);
  return frames.map((frame) => {
    const sum = { x: 0, y: 0, count: 0 };
    for (let pixel = 0, at = 0; at < size; pixel++, at += 3) {
      if (!isPaint(frame[at], frame[at + 1], frame[at + 2])) continue;
      if (frames.filter((other) => difference(frame, other, at) > 60).length < frames.length / 2) continue;
      sum.x += (pixel % width) + 0.5;
      sum.y += Math.floor(pixel / width) + 0.5;
      sum.count++;
    }
    expect(sum.count).toBeGreaterThan(3);
    return { x: sum.x / sum.count, y: sum.y / sum.count };
  });
}

const isOrange = (red, green, blue) => red > 150 && red > green + 50 && green > blue + 10;
const isBlue = (red, _, blue) => blue > 110 && blue > red + 70;
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The frames that the car reaches by more than twice its usual travel. */
function snapsIn(places) {
  const travel = places.map((place, frame) => distance(place, places[Math.max(0, frame - 1)]));
  const usual = travel.toSorted((one, other) => one - other)[Math.floor(travel.length / 2)];
  return travel.flatMap((pixels, frame) => (pixels > 2 * usual ? [frame] : []));
}

/** From inside the page, so that the work cannot have ended however busy the machine is. */
function cancelAtThirdFrame() {
  new MutationObserver((_, observer) => {
    if (!/frame ([3-9]|\d\d+) of/.test(document.querySelector("dialog").textContent)) return;
    observer.disconnect();
    [...document.querySelectorAll("dialog button")].find(({ textContent }) => textContent === "Cancel").click();
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

test("a study's stimuli come as a zip, in which every frame and the snap are where the clip says", async ({
  admin: page,
  server,
}) => {
  const conditions = [
    { name: "Snaps, often", family: "periodic", level: 550, factors: { track: "ring" }, clips: [SNAPPING] },
    { name: "true", role: "hidden-benchmark", clips: [CIRCLE] },
  ];
  const study = await openStudy(server, {
    protocol: shortProtocol({ conditions, practice: [CIRCLE], view: FROM_ABOVE }),
  });
  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  await page.goto(`/admin${study.path}`);
  await button(page, "Save the stimuli as videos").click();
  await choose(page, 640, 30);
  await expectAccessible(page);

  await page.evaluate(cancelAtThirdFrame);
  await button(page, "Save the zip").click();
  await expect(page.getByRole("progressbar")).toBeHidden();

  await page.route("**/clips/*", (route) => route.abort(), { times: 1 });
  const zip = await download(page, "Save the zip");
  await expect(page.getByText(`Made ${study.slug}-stimuli-v1.zip, with 2 videos`)).toBeVisible();
  expect(downloads).toHaveLength(1);
  const files = unzipSync(readFileSync(zip.path));
  const rows = Papa.parse(strFromU8(files["stimuli.csv"]).trim(), { header: true }).data;
  expect(rows).toMatchObject([
    { condition: "Snaps, often", family: "periodic", level: "550", track: "ring", frames: "30", jumps: "1" },
    { condition: "true", role: "hidden-benchmark", meanError: "0" },
    { condition: "practice", file: rows[1].file },
  ]);
  expect(Object.keys(files)).toEqual([expect.stringMatching(/^1_Snaps-often\./), rows[1].file, "stimuli.csv"]);

  for (const { file, clip: hash, jumps } of rows.slice(0, 2)) {
    const path = test.info().outputPath(file);
    writeFileSync(path, files[file]);
    expectFrames(path, 640, 360, 30);
    const clip = decodeClip((await server.admin.call("GET", `${study.path}/clips/${hash}`)).bytes);
    const camera = new PerspectiveCamera();
    aimCamera(camera, clip.camera.poses[0], clip.camera.verticalFieldOfView);
    // The clip has two steps to each frame.
    const expected = clip.cars[0].poses
      .filter((_, step) => step % 2 === 0)
      .map(({ x, y }) => new Vector3(x, y, 0.7).project(camera))
      .map(({ x, y }) => ({ x: 320 * (1 + x), y: 180 * (1 - y) }));
    const found = findCar(path, 640, 360, isOrange);
    const nearest = (place) =>
      expected.indexOf(expected.toSorted((a, b) => distance(a, place) - distance(b, place))[0]);
    expect(found.map(nearest)).toEqual([...Array(30).keys()]);
    expect(clip.cars[0].jumps).toHaveLength(Number(jumps));
    expect(snapsIn(found)).toEqual(clip.cars[0].jumps.map((step) => Math.ceil(step / 2)));
  }

  const other = await openStudy(server);
  expect((await server.admin.call("GET", `${other.path}/clips/${rows[0].clip}`)).status).toBe(404);
});

test("uploaded videos go into the zip as they are stored, with their facts in the table", async ({
  admin: page,
  server,
}) => {
  const { asset } = await server.admin.post("/uploads?kind=video&name=lap", videoFile("h264.mp4"));
  const conditions = [{ name: "ours", clips: [{ video: { asset } }] }];
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
  await page.goto(`/admin${study.path}`);
  await button(page, "Save the stimuli as videos").click();
  await expect(page.getByText("Uploaded videos go in as they are stored.")).toBeVisible();
  await expect(page.getByLabel("Frame rate")).toBeHidden();
  const files = unzipSync(readFileSync((await download(page, "Save the zip")).path));
  expect(Buffer.from(files["1_ours.mp4"])).toEqual((await server.admin.call("GET", `/assets/${asset}`)).bytes);
  expect(Papa.parse(strFromU8(files["stimuli.csv"]).trim(), { header: true }).data).toMatchObject([
    { file: "1_ours.mp4", clip: asset, width: "160", height: "90", frameRate: "30", frames: "60" },
  ]);
});

test("a comparison saves side by side, as WebM where H.264 is claimed but fails", async ({ admin: page }) => {
  await page.addInitScript(() => {
    const { configure } = VideoEncoder.prototype;
    VideoEncoder.prototype.configure = function (config) {
      configure.call(this, config.codec.startsWith("avc") ? { ...config, codec: "unknown" } : config);
    };
  });
  const view = { ...FROM_ABOVE, carLength: 7 };
  await page.goto(`/admin/workbench${fragmentOf({ replicas: [{ recipe: CIRCLE }, { recipe: SNAPPING }], view })}`);
  await button(page, "Save as video").click();
  await page.getByLabel("Ghosts and marks").uncheck();
  await choose(page, 960, 24);
  const { name, path } = await download(page, "Save the video");
  expect(name).toBe("comparison-960x270-24fps.webm");
  expect(probe(path).codec_name).toBe("vp9");
  expectFrames(path, 960, 270, 24);
  const [left, right] = [findCar(path, 960, 270, isBlue), findCar(path, 960, 270, isOrange)];
  expect([left.every(({ x }) => x < 480), right.every(({ x }) => x > 480)]).toEqual([true, true]);
  // The second packet comes at 0.55 s, which is 13.2 frames.
  expect([snapsIn(left), snapsIn(right)]).toEqual([[], [14]]);

  await page.evaluate(() => delete window.VideoEncoder);
  await button(page, "Save the video").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("This browser cannot encode video.");
});
