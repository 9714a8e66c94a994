import { writeFileSync } from "node:fs";
import { bend, tableOf } from "../lib/replication/traces/testing/files";
import { join, openStudy } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

const entryNamed = async (server, name) =>
  (await server.admin.get("/uploads")).uploads.find((upload) => upload.name === name);

test("a trace with unknown columns is mapped, trimmed, kept and opened in the workbench", async ({
  admin: page,
  server,
}) => {
  await page.goto("/admin/library");
  const text = tableOf("time,a,b", (time) => [time, bend(time).x, bend(time).y]);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import a trace or log" }).click();
  await (await choosing).setFiles({ name: "bend.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText(/no position was found.*under “X” and “Y”/);
  await dialog.getByLabel("X", { exact: true }).selectOption("a");
  await dialog.getByLabel("Y", { exact: true }).selectOption("b");
  await expect(dialog.getByText("200 m")).toBeVisible();
  await expect(dialog.getByText("Moved by smoothing")).toBeVisible();
  await expectAccessible(page);

  // The picture's top is the far side of the circle, which the car reaches after half a lap.
  const map = dialog.getByRole("img", { name: "The drive from above" });
  const [box, line] = [await map.boundingBox(), await map.locator("polyline").first().boundingBox()];
  await map.click({ position: { x: line.x - box.x + (line.width * 37.84) / 87.84, y: line.y - box.y } });
  await expect(dialog.getByLabel(/^To/)).toHaveValue(/^(7\.[6-9]|8)/);
  await dialog.getByLabel(/^To/).fill("8");
  await dialog.getByLabel(/^From/).fill("2");
  await expect(dialog.getByText("120 m")).toBeVisible();
  await dialog.getByRole("button", { name: "Add to the library" }).click();

  const row = page.getByRole("row", { name: /bend\.csv/ });
  await expect(row).toContainText("6.0 s");
  await expectAccessible(page);
  expect((await entryNamed(server, "bend.csv")).settings).toMatchObject({
    fromSeconds: 2,
    toSeconds: 8,
    columns: { x: "a", y: "b" },
  });
  await row.getByRole("link", { name: "Open in the workbench" }).click();
  await page.getByText("Drive", { exact: true }).first().click();
  await expect(page.getByLabel("File", { exact: true }).locator("option:checked")).toHaveText("bend.csv (6.0 s)");
  await expect(page.getByRole("img", { name: "Driving scene" })).toBeVisible();
});

test("a file is mended and chosen again, and its car, lap and unit are seen before it is kept", async ({
  admin: page,
  server,
}, testInfo) => {
  const path = testInfo.outputPath("race day.csv");
  const rowAt = (time) => [`a,${time},0,${time},1\nb`, time, 10 * bend(time).x, 10 * bend(time).y, 20];
  const text = tableOf("car,time,x,y,speed", rowAt, { seconds: 40, hz: 10 });
  const choose = async (button, content) => {
    writeFileSync(path, content);
    const choosing = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: button }).click();
    await (await choosing).setFiles(path);
  };
  await page.goto("/admin/library");
  await choose("Import a trace or log", text.replace("b,1,", "b,soon,"));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText('"soon" is not a number');
  await choose("Choose a file again", text);
  await expect(dialog.getByRole("alert")).toContainText("choose one (under “Car”)");
  // What was chosen stays readable when the file changes again.
  writeFileSync(path, "");
  await dialog.getByLabel("Car", { exact: true }).selectOption("b");
  await expect(dialog.getByText("800 m", { exact: true })).toBeVisible();
  await expect(dialog.getByRole("columnheader")).toHaveText([
    "car car",
    "time (s) time",
    "x (dm) x",
    "y (dm) y",
    "speed, as a check speed",
  ]);
  await dialog.getByRole("button", { name: "Use the fastest whole lap" }).click();
  await expect(dialog.getByText("314 m", { exact: true })).toBeVisible();
  const command = dialog.getByLabel("Command line", { exact: true });
  await expect(command).toHaveValue(/^ghostlap trace "race day.csv" --car b --lap [12]$/);
  await expectAccessible(page);
  await dialog.getByLabel("Correct what the file contradicts").uncheck();
  await expect(dialog.getByText("3,140 m", { exact: true })).toBeVisible();
  await expect(command).toHaveValue(/--no-corrections$/);
  await dialog.getByLabel("Correct what the file contradicts").check();
  await dialog.getByRole("button", { name: "Add to the library" }).click();
  await expect(page.getByRole("row", { name: /race day/ })).toContainText("314 m");
  expect((await entryNamed(server, "race day.csv")).settings).toMatchObject({ car: "b", corrections: true });
});

test("a drive by keyboard is kept with its controls, and only its page loads the physics", async ({
  admin: page,
  server,
}) => {
  const scripts = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text().catch(() => "")));
  const loadedPhysics = async () =>
    (await Promise.all(scripts)).some((script) => script.includes("rawdynamicraycastvehiclecontroller"));
  await page.goto("/admin/library", { waitUntil: "networkidle" });
  expect(await loadedPhysics()).toBe(false);
  await page.getByRole("link", { name: "Drive it yourself" }).click();
  await page.getByRole("button", { name: "Open ground" }).click();
  await expect(page.getByText("Press ↑ to drive off")).toBeVisible();
  expect(await loadedPhysics()).toBe(true);
  await page.keyboard.down("ArrowUp");
  await page.keyboard.down("a");
  await expect(page.getByRole("button", { name: "Finish" })).toBeEnabled();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("img", { name: "The drive from above" })).toBeVisible();
  await expectAccessible(page);
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog.dismiss());
  await page.getByRole("link", { name: "Back to the library" }).click();
  expect(asked).toEqual(["This drive is not in the library yet. Leave without it?"]);
  await page.goBack();
  await page.getByRole("link", { name: "Drive it yourself" }).click();
  await page.getByRole("button", { name: "Keep as a drive" }).click();
  await expect(page.getByRole("row", { name: /Open ground by keyboard/ })).toBeVisible();

  const { asset } = await entryNamed(server, "Open ground by keyboard");
  const { road, states } = JSON.parse(await server.admin.get(`/assets/${asset}`));
  expect([road, states.throttle.at(-1), Math.sign(states.steering.at(-1)), Math.sign(states.y.at(-1))]).toEqual([
    null,
    1,
    1,
    1,
  ]);
});

test("a list's page that has become empty does not say that the list is", async ({ admin: page, server }) => {
  const study = await openStudy(server);
  await join(server, study);
  for (const path of ["/library?page=9", "?page=9", `${study.path}/sessions?before=1`]) {
    await page.goto(`/admin${path}`);
    await expect(page.getByText("There is nothing older.")).toBeVisible();
    await expect(page.getByRole("link", { name: "Newest" })).toBeVisible();
  }
});
