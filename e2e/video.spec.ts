import { mkdirSync, writeFileSync } from "node:fs";
import { openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { trailingLog, videoFile } from "../tests/support/videos";
import { click, designPreset, goToSection, save } from "./design-actions";
import { expect, expectAccessible } from "./fixtures";
import { exported, flagsOf, setHidden, test } from "./participant-fixtures";

const stored = async (server, name) => ({
  asset: (await server.admin.post(`/uploads?kind=video&name=${name}`, videoFile(name))).asset,
});

/** As though the videos were large. */
const holdTwoTrials = (page, study) =>
  page.route(`**/join/${study.slug}`, async (route) => {
    const json = await (await route.fetch()).json();
    json.protocol.video.trialsAhead = 2;
    await route.fulfill({ json });
  });

/** Runs in the page. At half speed, the video's time is not the clock's. It gives the video's time at the press. */
function pressMidway(): Promise<number> {
  const video = document.querySelector("video");
  video.playbackRate = 0.5;
  return new Promise((resolve) => {
    const looking = setInterval(() => {
      if (video.currentTime < 0.4) return;
      clearInterval(looking);
      dispatchEvent(new KeyboardEvent("keydown", { key: "1", code: "Digit1" }));
      resolve(video.currentTime);
    }, 5);
  });
}

test("a dropped folder becomes conditions, and a video that will not play is refused", async ({
  admin,
  server,
}, info) => {
  const folder = info.outputPath("laps");
  mkdirSync(`${folder}/lerp`, { recursive: true });
  const files = {
    "lerp/50ms.mp4": videoFile("h264.mp4"),
    "lerp/100ms.mp4": videoFile("trimmed.mp4"),
    "lerp/100ms.csv": trailingLog(),
    "lerp/200ms.mp4": videoFile("444.mp4"),
    "benchmark.webm": videoFile("vp9.webm"),
    "notes.txt": "Recorded on Tuesday.",
  };
  for (const [path, bytes] of Object.entries(files)) writeFileSync(`${folder}/${path}`, bytes);
  await admin.setViewportSize({ width: 1280, height: 800 });
  const study = await designPreset(admin, server);
  await goToSection(admin, "Conditions");
  await click(admin, "Add videos");
  const box = await admin.getByRole("group", { name: "Drop a folder or files here" }).boundingBox();
  const browser = await admin.context().newCDPSession(admin);
  const drag = { x: box.x + 10, y: box.y + 10, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, ...drag });

  const dialog = admin.getByRole("dialog");
  await expect(dialog.getByText("3 videos and 1 log")).toBeVisible();
  await expect(dialog.getByRole("alert")).toContainText(/200ms.mp4 is H.264 that is not 8-bit.*ffmpeg -i/);
  await dialog.getByRole("group", { name: "lerp/50ms.mp4" }).getByLabel("Level").fill("60");
  await expectAccessible(admin);
  await click(admin, "Make the conditions");
  await click(admin, "Watch and edit lerp 60");
  await dialog.getByLabel("Packet rate").fill("12");
  await expect.poll(() => dialog.locator("video").evaluate((video: HTMLVideoElement) => video.duration)).toBe(2);
  await click(admin, "Done");
  await save(admin);

  expect(await study.saved()).toMatchObject({
    families: [{ name: "lerp", unit: "ms" }],
    benchmark: { recipe: { video: { codec: "VP9" } } },
    practice: [],
    conditions: [
      { name: "lerp 60", level: 60, clips: [{ video: { seconds: 2 }, measures: { packetsPerSecond: 12 } }] },
      { name: "lerp 100", level: 100, clips: [{ video: { seconds: 1 }, log: { kind: "log" } }] },
      { role: "hidden-benchmark" },
    ],
  });
});

test("a participant with no WebGL rates a video, and its frames, size and feedback are recorded", async ({
  page,
  person,
  server,
  ownerCookie,
}) => {
  const conditions = [{ name: "ours", clips: [{ video: await stored(server, "h264.mp4") }] }];
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(study.joinUrl);
  await expect(page.getByText("downloads about 1 MB of video")).toBeVisible();
  await expect(page.getByText("WebGL")).toBeHidden();
  await person.button("consent").click();
  await person.prepare();
  await expectAccessible(page);
  const video = page.locator("video");
  await expect(video).toHaveAttribute("src", /^blob:/);
  await expect(video).toHaveJSProperty("controls", false);
  await expect(video).toHaveJSProperty("readyState", 4);
  const { width } = await video.boundingBox();

  await page.context().setOffline(true);
  const pressed = page.evaluate(pressMidway);
  await person.watch();
  await page.context().setOffline(false);
  await person.rate({ ratings: [3, 4] });
  await person.code.waitFor();

  const [row] = await exported(server, study, "ratings");
  expect(row).toMatchObject({ smoothness: "3", accuracy: "4", seconds: "2" });
  expect(Number(row.frames)).toBeGreaterThan(1);
  expect(Number(row.frames) + Number(row.droppedFrames)).toBe(60);
  expect(Math.abs(Number(row.pictureWidth) - width)).toBeLessThanOrEqual(1);
  const [change] = await exported(server, study, "continuous");
  expect(change.level).toBe("poor");
  expect(Math.abs(Number(change.t) - (await pressed))).toBeLessThan(0.2);

  await page.context().addCookies([ownerCookie]);
  await page.goto(`/admin${study.path}/sessions/${row.participant}/0`);
  await expect(page.getByText("Frames presented")).toBeVisible();
  await expect.poll(() => video.evaluate((element: HTMLVideoElement) => element.duration)).toBe(2);
  await page.goto(`/admin${study.path}/results/feedback`);
  await expect(page.getByText("This video has no log")).toBeVisible();
});

test("videos are fetched a few trials ahead, beside simulated clips, and a hidden one starts again", async ({
  page,
  person,
  server,
}) => {
  const [video, benchmark] = [await stored(server, "trimmed.mp4"), await stored(server, "live-vp8.webm")];
  const conditions = ["first", "second"].map((name) => ({ name, clips: [{ video, benchmark }] }));
  const protocol = shortProtocol({ method: "degradation", conditions, practice: [shortRecipe(1, 0.5)] });
  const study = await openStudy(server, { protocol });
  await holdTwoTrials(page, study);
  const fetched = [];
  page.on("request", (request) => fetched.push(...(/clips\/(\d)/.exec(request.url())?.slice(1) ?? [])));
  await person.start(study.joinUrl);
  expect(new Set(fetched)).toEqual(new Set(["0", "1"]));
  await person.trial();
  await expect.poll(() => fetched).toContain("2");

  await page.evaluate(() => {
    document.addEventListener(
      "playing",
      ({ target }) => (target as HTMLVideoElement).setAttribute("data-began", ""),
      true,
    );
    // So that it cannot end first.
    document.querySelector("video").loop = true;
  });
  await person.button("play").click();
  await page.locator("video[data-began]").waitFor();
  await setHidden(page, true);
  await setHidden(page, false);
  await expect(page.getByRole("alert").filter({ hasText: "out of sight" })).toBeVisible();
  await page.locator("video").evaluate((element) => element.removeAttribute("loop"));
  await person.finish();

  const rows = (await exported(server, study, "ratings")).slice(1);
  expect(rows.map((row) => flagsOf(row).sort())).toEqual([["hidden", "replayed"], []]);
  expect(rows.map(({ frames, droppedFrames }) => Number(frames) + Number(droppedFrames))).toEqual([45, 45]);
});

test("the device check tries a video even if the first trials show none", async ({ page, person, server }) => {
  const conditions = [{ name: "ours", clips: [{ video: await stored(server, "vp9.webm") }] }];
  const practice = [1, 2].map((threshold) => shortRecipe(threshold, 0.5));
  const study = await openStudy(server, { protocol: shortProtocol({ conditions, practice }) });
  await holdTwoTrials(page, study);
  await page.addInitScript(() => {
    HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException("", "NotSupportedError"));
  });
  await person.consent(study.joinUrl);
  await person.heading("unsuitableTitle").waitFor();
  await expect(page.getByText("cannot play this study's videos")).toBeVisible();
});

test("the device check tries a simulated clip even if the first trials show only video", async ({
  page,
  person,
  server,
}) => {
  const practice = [{ video: await stored(server, "vp9.webm") }, { video: await stored(server, "h264.mp4") }];
  const conditions = [{ name: "ours", clips: [shortRecipe(1, 0.5)] }];
  const study = await openStudy(server, { protocol: shortProtocol({ conditions, practice }) });
  await holdTwoTrials(page, study);
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await person.consent(study.joinUrl);
  await person.heading("unsuitableTitle").waitFor();
  await expect(page.getByText("WebGL")).toBeVisible();
});

test("a browser that cannot play the study's format is told so, and fails the device check", async ({
  page,
  person,
  server,
}) => {
  const conditions = [{ name: "ours", clips: [{ video: await stored(server, "vp9.webm") }] }];
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
  await page.addInitScript(() => {
    HTMLMediaElement.prototype.canPlayType = (type) => (type.includes("webm") ? "" : "probably");
  });
  await page.goto(study.joinUrl);
  await expect(page.getByText("cannot play this study's videos")).toBeVisible();
  await person.button("consent").click();
  await person.heading("unsuitableTitle").waitFor();
  await expect.poll(() => exported(server, study, "participants")).toMatchObject([{ devicePassed: "false" }]);
});
