import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { fragmentOf, readFragment } from "../components/workbench/address";
import { csvOf, raceRows } from "../lib/replication/traces/testing/race";
import { newResearcher } from "../tests/support/accounts";
import { GHOSTLAP } from "../tests/support/server";
import { shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

// The clip then waits for "Play", which leaves the processor to the test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const circle = { seconds: 10, drive: { kind: "circle", radius: 50, speed: 30 }, network: { latencyMs: 100 } };
const TWO_SENDERS = fragmentOf({
  sameNetwork: true,
  replicas: [
    { recipe: { ...circle, sender: { kind: "spatial", threshold: 2 } } },
    { recipe: { ...circle, sender: { kind: "periodic", intervalMs: 500 } } },
  ],
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const measure = (page, name) =>
  page.getByRole("table", { name: "Measures" }).getByRole("row", { name }).getByRole("cell");

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return file.path();
}

const ghostlap = (...words) =>
  execFileSync(process.execPath, [GHOSTLAP, ...words], { encoding: "utf8", stdio: "pipe" });

test("an edit is simulated at once, and the address and the JSON reproduce it", async ({ admin: page }) => {
  await page.goto(`/admin/workbench${TWO_SENDERS}`);
  await page.getByRole("button", { name: "B: periodic" }).click();
  const packets = measure(page, /^Packets/);
  await expect(packets.nth(2)).toHaveText("20");
  await page.getByLabel("Interval").fill("250");
  await expect(packets.nth(2)).toHaveText("40");

  const loss = page.getByLabel("Loss");
  await loss.fill("");
  await expect(page.getByText("Enter a number. Still using 0.")).toBeVisible();
  await loss.fill("7");
  await expect(page.getByText("At most 1. Still using 0.")).toBeVisible();
  await loss.fill("");
  await loss.pressSequentially("0,05");
  await expect(loss).toHaveValue("0,05");
  await expect(page.getByText("loss 5%")).toHaveCount(2);
  await expectAccessible(page);

  await button(page, "Share").click();
  await expectAccessible(page);
  await expect(page).toHaveURL(await page.getByLabel("Link", { exact: true }).inputValue());
  const atCommandLine = JSON.parse(ghostlap("simulate", await download(page, "Download recipes.json"), "--json"));
  await page.reload();
  await expect(loss).toHaveValue("0.05");
  const errors = atCommandLine.map(({ meanError }) => String(Number(meanError.toPrecision(3))));
  await expect(measure(page, /^Mean error/)).toHaveText(["Mean error (m)", ...errors]);

  await page.getByLabel("Starting point").selectOption("Source");
  await expect(page.getByText("Only an approximation")).toBeVisible();
  await expect(packets.nth(2)).toHaveText("200");
  await page.getByLabel("Name", { exact: true }).fill("<b>mine</b>");
  await expect(page.getByRole("columnheader", { name: "B: <b>mine</b>" }).first()).toBeVisible();
  await button(page, "+ Add a copy of B").click();
  await button(page, "+ Add a copy of C").click();
  await expect(page.getByRole("list", { name: "Cars" }).getByRole("listitem")).toHaveCount(5);
  await expect(page.getByRole("button", { name: "Add a copy" })).toHaveCount(0);
});

test("the scene and the chart share one cursor", async ({ admin: page }) => {
  await page.goto(`/admin/workbench${TWO_SENDERS}`);
  const readout = page.getByRole("list", { name: "Error at the cursor" });
  await button(page, "Step forward").click();
  await expect(readout).toContainText("At 0.02 s");
  await page.locator("[data-seek]").click();
  await expect(page.getByLabel("Clip time")).toHaveAttribute("aria-valuetext", /^(4\.9[68]|5\.0[024]) s$/);
  await button(page, "Play").click();
  await expect(readout).toContainText(/At ([6-9]|10)\./);
});

test("a phone shows the scene first, fits a long name, and is told of a replica that sends nothing", async ({
  admin: page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const recipe = { ...circle, seconds: 1, leadInSeconds: 1, sender: { kind: "spatial", threshold: 100 } };
  await page.goto(`/admin/workbench${fragmentOf({ replicas: [{ name: "W".repeat(60), recipe }] })}`);
  await expect(page.getByRole("img", { name: "Driving scene" })).toBeInViewport();
  await expect(page.getByText("sends no packet")).toBeVisible();
  await button(page, "Show the settings").click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole("textbox", { name: "Spatial threshold" }).fill("1");
  await expect(page.getByText("sends no packet")).toHaveCount(0);
});

test("a damaged address says so, and an example stands in", async ({ admin: page }) => {
  await page.goto(`/admin/workbench/sweep${TWO_SENDERS.slice(0, -20)}`);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("This address is damaged");
  await expect(page.getByRole("heading", { name: "runs on circuit" })).toBeVisible();
  await page.goto(`/admin/workbench/sweep${TWO_SENDERS}`);
  await expect(page.getByRole("heading", { name: "runs on circle" })).toBeVisible();
  await expect(page.getByRole("main").getByRole("alert")).toHaveCount(0);
});

test("Back undoes opening an example, and returns to the settings that were left", async ({ admin: page }) => {
  await page.goto(`/admin/workbench/sweep${TWO_SENDERS}`);
  await page.getByLabel("Seeds").fill("7");
  await expect(page).toHaveURL((url) => readFragment(url.hash).sampling.seeds === 7);
  const mine = page.url();
  await page.getByLabel("Example").selectOption("Spatial or time-space threshold");
  await expect(page.getByRole("heading", { name: "runs on ellipse" })).toBeVisible();
  await expect(page).not.toHaveURL(mine);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "70 runs on circle" })).toBeVisible();
  await page.getByLabel("Seeds").fill("8");
  await page.getByRole("link", { name: "Studies" }).click();
  await expect(page).toHaveURL(/admin$/);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "80 runs on circle" })).toBeVisible();
  await page.goForward();
  await expect(page.getByRole("heading", { name: "Workbench" })).toHaveCount(0);
  await expect(page).toHaveURL(/admin$/);
});

test("Rapier is downloaded only for a physics drive", async ({ admin: page }) => {
  const scripts = [];
  page.context().on("request", (request) => request.url().includes(".js") && scripts.push(request.url()));
  const hasRapier = async () => {
    const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
    return texts.some((text) => text.includes("rawdynamicraycastvehiclecontroller"));
  };
  await page.goto(`/admin/workbench${TWO_SENDERS}`);
  await expect(page.getByText("Drive: circle")).toBeVisible();
  expect(await hasRapier()).toBe(false);
  await button(page, "Drive").click();
  await page.getByRole("combobox", { name: "Drive" }).selectOption("circuit");
  await expect(page.getByText("Drive: circuit")).toBeVisible();
  await expect.poll(hasRapier).toBe(true);
});

test("a sweep can be cancelled, and gives what the command line gives", async ({ admin: page }, testInfo) => {
  await page.goto(`/admin/workbench/sweep${TWO_SENDERS}`);
  const first = page.getByRole("group", { name: "A: spatial" });
  await first.getByLabel("And vary").selectOption("network.latencyMs");
  await page.getByLabel("Seeds").fill("1000");
  await button(page, "Run sweep").click();
  await expect(page.getByText(/\d+ of 30000 runs/)).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);

  await page.getByLabel("Seeds").fill("2");
  await first.getByLabel("Its values").fill("50; 100");
  await button(page, "Run sweep").click();
  await expect(page.getByRole("table", { name: "Every point" }).getByRole("row")).toHaveCount(1 + 5 * 2 + 5);
  await expect(page.getByText("Pareto front", { exact: true })).toBeVisible();
  await page.getByLabel("From", { exact: true }).selectOption({ index: 2 });
  await expect(page.getByRole("columnheader", { name: "From: Interval (ms)" })).toBeVisible();
  await expectAccessible(page);

  const saved = [
    await download(page, "Download Every point as CSV"),
    await download(page, "Download Settings of equal error as CSV"),
  ];
  await button(page, "Command line").click();
  const written = [testInfo.outputPath("points.csv"), testInfo.outputPath("equal.csv")];
  ghostlap("sweep", await download(page, "Download sweep.json"), "--csv", written[0], "--equivalence", written[1]);
  // Engines may differ in the last digits of a sine.
  const read = (path) => readFileSync(path, "utf8").replace(/\d+\.\d+(e-\d+)?/g, (text) => Number(text).toFixed(5));
  expect(saved.map(read)).toEqual(written.map(read));
  await button(page, "Close").click();

  await page.getByRole("row", { name: "interval 1000 ms" }).getByRole("button", { name: "Watch" }).click();
  await expect(measure(page, /^Packets/).nth(2)).toHaveText("10");
  await page.getByRole("link", { name: "Sweep" }).click();
  await expect(button(page, "Watch").first()).toBeEnabled();
  await expect(page).toHaveURL(/sweep#./);
  await page.getByLabel("Seeds").fill("3");
  await expect(page.getByText("The settings have changed")).toBeVisible();
});

test("a sweep on a game's log names the file, draws the logged replica, and says what its rates mean", async ({
  admin: page,
  server,
}) => {
  const { asset } = await server.admin.post("/uploads?kind=log&name=race.csv", Buffer.from(csvOf(raceRows())));
  const logged = { seconds: 3, leadInSeconds: 0, drive: { kind: "log", asset }, sender: { kind: "logged" } };
  const periodic = { ...logged, sender: { kind: "periodic", intervalMs: 100 } };
  const replicas = [
    { recipe: logged },
    { recipe: periodic, vary: [{ path: "sender.intervalMs", values: [12.5, 400] }] },
  ];
  await page.goto(`/admin/workbench/sweep${fragmentOf({ sampling: { seeds: 1 }, replicas })}`);
  await expect(page.getByRole("heading", { name: /runs on .*race\.csv/ })).toBeVisible();
  await button(page, "Run sweep").click();
  await expect(page.locator("figure").getByText("A: as logged").first()).toBeVisible();
  await expect(page.getByText("totals over the log's 3 cars")).toBeVisible();
  await expect(page.getByText("nothing can send faster than the step rate")).toBeVisible();
});

test("the gain search sets the gains that it chose", async ({ admin: page }) => {
  const blender = { kind: "path-tracking", lateralGain: 1, headingGain: 1 };
  const recipe = { ...circle, seconds: 4, leadInSeconds: 1, sender: { kind: "periodic", intervalMs: 500 }, blender };
  await page.goto(`/admin/workbench${fragmentOf({ replicas: [{ recipe }] })}`);
  await button(page, "Search for gains").click();
  const use = page.getByRole("button", { name: /^Use \d+ and \d+$/ });
  const [lateral, heading] = (await use.innerText()).match(/\d+/g);
  await expectAccessible(page);
  await use.click();
  await expect(page.getByRole("textbox", { name: "Lateral gain" })).toHaveValue(lateral);
  await expect(page.getByRole("textbox", { name: "Heading gain" })).toHaveValue(heading);
});

test("a replica becomes a condition of a study that the user may edit", async ({ page, server }) => {
  const slug = () => `bench-${randomUUID().slice(0, 8)}`;
  await server.admin.post("/studies", { title: "Someone else's", slug: slug(), protocol: shortProtocol() });
  const { cookie, api } = await newResearcher(server);
  const [, name, value] = /^([^=]+)=(.+)/.exec(cookie);
  await page.context().addCookies([{ name, value, url: server.url }]);
  const study = await api.post("/studies", { title: "Mine", slug: slug(), protocol: shortProtocol() });

  await page.goto(`/admin/workbench/sweep${TWO_SENDERS}`);
  await button(page, "Add to study").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Study", { exact: true }).getByRole("option")).toHaveText(["Mine"]);
  await dialog.getByLabel("Condition name").fill("spatial 1");
  await dialog.getByLabel("Family").fill("spatial");
  await button(page, "Add condition").click();
  await expect(dialog.getByRole("alert")).toContainText("both a family and a level");
  await dialog.getByLabel("Level").fill("2,5");
  await button(page, "Add condition").click();
  await expect(dialog.getByRole("alert")).toContainText("already has a condition named");
  await dialog.getByLabel("Condition name").fill("from the bench");
  await button(page, "Add condition").click();
  await expect(dialog.getByText("is now in")).toBeVisible();
  await expectAccessible(page);

  const { protocol } = await server.admin.get(`/studies/${study.id}`);
  expect(protocol.conditions.map((condition) => condition.name)).toEqual(["spatial 1", "spatial 2", "from the bench"]);
  expect(protocol.conditions[2]).toMatchObject({
    family: "spatial",
    level: 2.5,
    view: null,
    clips: [{ ...circle, sender: { kind: "spatial", threshold: 2 } }],
  });
});
