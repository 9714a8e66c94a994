import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { simulatedAnswers } from "../lib/analysis/inference/testing/designs";
import { expect, expectAccessible, test } from "./fixtures";

const rowsOf = (...ratings) => `video,screen,rating\nx,big,${ratings[0]}\nx,small,${ratings[1]}\n`;

test("a file is previewed, corrected, mended and read again, and a folder's command gives the same", async ({
  admin: page,
}, testInfo) => {
  const folder = testInfo.outputPath("my data");
  mkdirSync(folder, { recursive: true });
  const counts = page.getByRole("main").locator("dl").first().getByRole("definition");
  const meanings = page.getByRole("table", { name: "The first rows" }).getByRole("columnheader");
  const chooseAnn = async (text) => {
    writeFileSync(`${folder}/ann.csv`, text);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByLabel("Ratings", { exact: true }).click(),
    ]);
    await chooser.setFiles(`${folder}/ann.csv`);
  };

  await page.goto("/admin/analyse");
  await chooseAnn(rowsOf(2, "so-so"));
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/line 3.*use “Words, worst first”/);
  await expect(meanings).toHaveText(["stimulus video", "not used screen", "rating rating"]);
  await chooseAnn(rowsOf(2, 4));
  await expect(counts).toHaveText(["1", "1", "2"]);

  writeFileSync(`${folder}/bo.csv`, rowsOf(3, 99));
  await page.getByLabel("Or a folder").setInputFiles(folder);
  await page.getByRole("button", { name: "set “Stimulus” to video+screen" }).click();
  await expect(counts).toHaveText(["2", "2", "4"]);
  await expectAccessible(page);
  await page.getByLabel("Codes for no answer").fill("99");
  await expect(counts).toHaveText(["2", "2", "3"]);
  await expect(meanings).toHaveText(["stimulus video", "stimulus screen", "rating rating", "participant source file"]);
  await expect(page.getByRole("table", { name: "Scores" }).getByRole("row")).toContainText([
    /x big.*2\.50/,
    /x small.*4\.00/,
  ]);

  const command = await page.getByLabel("Command line", { exact: true }).inputValue();
  expect(command).toBe('ghostlap analyse "my data" --column stimulus=video+screen --missing 99');
  const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const options = { cwd: testInfo.outputPath(), stdio: "pipe" };
  const printed = execFileSync(process.execPath, [resolve("bin/ghostlap.js"), ...words.slice(1), "--json"], options);
  expect(JSON.parse(printed).stimuli).toMatchObject({ "x big": { mos: 2.5 }, "x small": { mos: 4 } });
});

test("a file is tested by its columns, and the command gives the same sentences", async ({ admin: page }, testInfo) => {
  const rows = simulatedAnswers({ within: { a: 3 }, between: { g: 2 }, sizes: [7, 9] }).map(
    ({ participant, factors, value }) => [participant, factors.a, factors.g, value],
  );
  mkdirSync(testInfo.outputPath(), { recursive: true });
  writeFileSync(testInfo.outputPath("told.csv"), ["participant,stimulus,told,rating", ...rows].join("\n"));
  await page.goto("/admin/analyse");
  await page.getByLabel("Ratings", { exact: true }).setInputFiles(testInfo.outputPath("told.csv"));
  await page.getByRole("button", { name: "Tests", exact: true }).click();
  const effects = page.getByRole("table", { name: "Analysis of variance" }).locator("td:first-child");
  await expect(effects).toHaveText(["stimulus"]);
  await page.getByRole("checkbox", { name: /^told/ }).check();
  for (const [at, margin] of ["0.5", "2"].entries()) {
    await page.getByRole("button", { name: "Add an equivalence test" }).click();
    await page.getByLabel("Margin").nth(at).fill(margin);
  }
  await page.getByRole("button", { name: "Run these tests" }).click();
  await expect(effects).toHaveText(["told", "stimulus", "told × stimulus"]);
  await expectAccessible(page);

  // The tests outlast a change of the settings.
  await page.getByText("Columns and settings").click();
  await page.getByLabel("Intervals for levels").selectOption("straight");
  const command = page.getByLabel("Command line with the tests", { exact: true });
  await expect(command).toHaveValue(/--intervals straight --within stimulus --between told/);
  const words = (await command.inputValue()).match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const options = { cwd: testInfo.outputPath(), stdio: "pipe" };
  const printed = String(execFileSync(process.execPath, [resolve("bin/ghostlap.js"), ...words.slice(1)], options));
  const sentences = await page.getByText(/^(The effect of|Two one-sided tests (showed|did not))/).allInnerTexts();
  expect(sentences.join()).toMatch(/±0\.5.*±2/);
  for (const sentence of sentences) expect(printed).toContain(sentence);
});
