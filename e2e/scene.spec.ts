import { expect, test } from "@playwright/test";
import { loadClip, openScenePage } from "@/components/scene/testing/open-scene-page";
import { blankPose } from "@/lib/clip/pose-at";
import { paperRecipe } from "@/lib/clip/testing/paper";

test.use({ viewport: { width: 640, height: 520 } });

const eventsNamed = (page, name) =>
  page.evaluate((wanted) => scenePage.events.filter(([each]) => each === wanted), name);
const counts = (page) => page.evaluate(() => scenePage.counts);
const picture = (page) => page.evaluate(() => scenePage.picture());
const playerSeconds = (page) => page.evaluate(() => scenePage.playerSeconds());

async function nextEvent(page, name) {
  await expect.poll(() => eventsNamed(page, name), { intervals: [50] }).not.toEqual([]);
  return (await eventsNamed(page, name))[0].slice(1);
}

/** Acts in the page on the clip's first frame, so that the clip cannot have ended however busy the machine is. */
async function interruptPlayer(page, how: "hide" | "lose context") {
  await loadClip(page, { ...paperRecipe(), seconds: 2 });
  await page.evaluate(async (chosen) => {
    const setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await scenePage.playToFirstFrame();
    if (chosen === "hide") {
      setHidden(true);
      await new Promise((resolve) => setTimeout(resolve, 310));
      setHidden(false);
    } else document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  }, how);
}

async function expectIdle(page) {
  await expect(async () => {
    const before = await counts(page);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
    });
    expect(await counts(page)).toEqual(before);
  }).toPass({ timeout: 20_000, intervals: [0] });
}

test.beforeEach(({ page }) => openScenePage(page));

test("a clip waits, plays once with no React render for a frame, and then draws nothing", async ({ page }) => {
  await loadClip(page, { ...paperRecipe(), seconds: 3 });
  await page.evaluate(() => scenePage.player(false));
  await nextEvent(page, "ready");
  await expectIdle(page);
  expect(await playerSeconds(page)).toBe(0);

  const before = await counts(page);
  await page.evaluate(() => scenePage.player(true));
  const [record] = await nextEvent(page, "ended");
  await expectIdle(page);
  const after = await counts(page);
  expect(record).toMatchObject({ playedSeconds: 3, hiddenMs: 0, width: 640, height: 360 });
  expect(record.frames).toBeGreaterThan(5);
  expect(after.commits - before.commits).toBeLessThanOrEqual(3);
  expect((after.draws - before.draws) / record.frames).toBeLessThanOrEqual(25);
  expect(await eventsNamed(page, "ended")).toHaveLength(1);
});

test("a hidden tab is reported and counted, and a replay has a record of its own", async ({ page }) => {
  await interruptPlayer(page, "hide");
  expect((await nextEvent(page, "interrupted"))[0]).toBe("hidden");
  expect((await nextEvent(page, "ended"))[0].hiddenMs).toBeGreaterThanOrEqual(300);

  await page.evaluate(() => scenePage.player(false));
  await expect.poll(() => playerSeconds(page)).toBe(0);
  await page.evaluate(() => scenePage.events.splice(0) && scenePage.player(true));
  expect((await nextEvent(page, "ended"))[0]).toMatchObject({ playedSeconds: 2, hiddenMs: 0 });
});

test("a clip never ends on a canvas that has lost its context", async ({ page }) => {
  await interruptPlayer(page, "lose context");
  expect((await nextEvent(page, "interrupted"))[0]).toBe("context-lost");
  await page.waitForTimeout(2200);
  expect(await eventsNamed(page, "ended")).toEqual([]);
});

test("the device check measures a frame rate, or fails where there is no WebGL", async ({ page }) => {
  await loadClip(page, paperRecipe());
  await page.evaluate(() => scenePage.frameRateCheck());
  const [{ framesPerSecond, refreshMs }] = await nextEvent(page, "measured");
  expect(framesPerSecond).toBeGreaterThan(1);
  expect(refreshMs).toBeGreaterThan(1);

  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
    scenePage.player(true);
  });
  expect(await nextEvent(page, "interrupted")).toEqual(["context-lost", expect.objectContaining({ frames: 0 })]);
});

for (const [cars, quality, recipe] of [
  ["the car", "low", paperRecipe()],
  ["the car", "high", paperRecipe()],
  ["each car of a field", "high", { scenario: "field", cars: 6, stepHz: 20, gapSeconds: 2 }],
] as const) {
  test(`painting only around ${cars} leaves the same picture as painting all, at ${quality} quality`, async ({
    page,
  }) => {
    await loadClip(page, recipe);
    await page.evaluate((chosen) => scenePage.canvas({ quality: chosen, running: true }), quality);
    await page.setViewportSize({ width: 601, height: 520 });
    await page.evaluate(() => scenePage.sweep(25, 0.77));
    const isPatching = () =>
      page
        .locator("canvas")
        .evaluate((canvas) => canvas.getContext("webgl2").isEnabled(WebGL2RenderingContext.SCISSOR_TEST));
    expect(await isPatching()).toBe(true);
    const patched = await page.screenshot();
    await page.evaluate((chosen) => void scenePage.canvas({ quality: chosen, running: true, whole: true }), quality);
    await expect.poll(isPatching).toBe(false);
    expect((await page.screenshot()).equals(patched)).toBe(true);
  });
}

test("new clips and a new quality leave nothing behind, and live poses replace a clip's", async ({ page }) => {
  const show = async (options) => {
    await loadClip(page, paperRecipe());
    await page.evaluate((chosen) => scenePage.canvas(chosen), options);
    return page.evaluate(() => ({ ...scenePage.held(), roots: scenePage.roots() }));
  };
  const first = await show({ quality: "high" });
  for (let clip = 0; clip < 3; clip++) expect(await show({ quality: "low" })).toEqual(first);

  const pictures = [];
  for (const x of [10, 40, 10]) {
    await show({ liveCar: { ...blankPose(), x, y: -50 } });
    pictures.push(await picture(page));
  }
  expect([pictures[1] === pictures[0], pictures[2] === pictures[0]]).toEqual([false, true]);
});

test("a researcher scrubs, steps and plays, and a packet appears only once it is sent", async ({ page }) => {
  await loadClip(page, paperRecipe());
  await page.evaluate(() => scenePage.viewer([{ x: 0, y: 50, sentAt: 5, arrivedAt: 5.2 }]));
  await expect(page.getByRole("list", { name: "Cars" })).toHaveText("ReplicaTrue car");
  await expect.poll(async () => (await counts(page)).draws).toBeGreaterThan(0);
  const packetsShow = async () => {
    const pictures = [];
    for (const shown of [false, true]) {
      await page.getByLabel("Packets").setChecked(shown);
      await expectIdle(page);
      pictures.push(await picture(page));
    }
    return pictures[0] !== pictures[1];
  };
  await page.getByLabel("Clip time").fill("249");
  expect(await packetsShow()).toBe(false);
  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(page.getByText("5.00 / 20.00 s")).toBeVisible();
  expect(await packetsShow()).toBe(true);

  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(async () => Number(await page.getByLabel("Clip time").inputValue())).toBeGreaterThan(260);
  await page.getByRole("button", { name: "Pause" }).click();
  await expectIdle(page);
});
