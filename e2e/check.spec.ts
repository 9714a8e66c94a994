import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fragmentOf } from "../components/workbench/address";
import { GHOSTLAP } from "../tests/support/server";
import { expect, expectAccessible, test } from "./fixtures";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const sending = (intervalMs) => ({
  seconds: 10,
  drive: { kind: "circle", radius: 50, speed: 30 },
  sender: { kind: "periodic", intervalMs },
});

test("a failing check's report plays old beside new, offline", async ({ page, context }, info) => {
  const [before, now, report] = ["old.json", "new.json", "report.html"].map((name) => info.outputPath(name));
  writeFileSync(before, JSON.stringify(sending(100)));
  writeFileSync(now, JSON.stringify(sending(500)));
  expect(spawnSync(process.execPath, [GHOSTLAP, "check", now, "--baseline", before, "--report", report]).status).toBe(
    1,
  );

  const seen = [];
  page.on("request", (request) => seen.push(request.url()));
  page.on("pageerror", (error) => seen.push(error.message));
  await context.setOffline(true);
  await page.goto(pathToFileURL(report).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Failed");
  await expect(page.getByRole("button", { pressed: true })).toContainText("Snaps, car 1");
  const pictures = () => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  const still = await pictures();
  expect(new Set(still).size).toBe(2);
  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(async () => (await pictures()).some((picture) => still.includes(picture))).toBe(false);
  await page.getByRole("slider").fill("0");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  expect(await pictures()).toEqual(still);
  expect(seen).toEqual([pathToFileURL(report).href]);
  await expectAccessible(page);
});

test("the workbench lists artefacts, and plays the worst moment", async ({ admin: page }) => {
  await page.goto(`/admin/workbench${fragmentOf({ replicas: [{ recipe: sending(500) }] })}`);
  const snaps = page.getByRole("table", { name: "Artefacts" }).getByRole("row", { name: /^Snaps/ });
  // In half a second the car turns 0.3 rad, and its tangent ends 2.24 m from it. The two courses part at 9 m/s,
  // and a leap is measured halfway through its frame of 0.02 s, which takes 0.09 m off.
  await expect(snaps).toContainText(/°\/s on screen.*worst 2\.15 m/);
  await snaps.getByRole("button").click();
  await expect(page.getByRole("button", { name: "Pause", exact: true })).toBeInViewport();
});
