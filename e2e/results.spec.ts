import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import {
  carefulRater,
  onScale,
  randomClicker,
  takeStudy,
  trueRating,
  twoFamilies,
} from "../tests/database/results-raters";
import { answer, openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

const NOT_A_NUMBER = /NaN|Infinity|∞|undefined|\bnull\b/;

async function openView(page, name) {
  const link = page.getByRole("navigation", { name: "Results" }).getByText(name, { exact: true });
  await link.click();
  await expect(link).toHaveAttribute("aria-current");
  await expectDrawn(page);
}

/** Every chart has been drawn, and neither a text nor a shape holds a number that is none. */
async function expectDrawn(page) {
  await expect(page.locator("[data-drawing]:not(:has(svg text))")).toHaveCount(0);
  expect(await page.getByRole("main").innerText()).not.toMatch(NOT_A_NUMBER);
  const drawings = await page.locator("[data-drawing]").evaluateAll((all) => all.map((each) => each.innerHTML).join());
  expect(drawings).not.toMatch(/NaN|Infinity/);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("a researcher reads the answer, saves a figure and a table, and publishes", async ({ admin: page, server }) => {
  const before = [{ kind: "choice", id: "plays", label: "Do you play?", options: ["Yes", "No"] }];
  const protocol = twoFamilies({ exclude: ["inconsistency"], questionnaires: { before } });
  const study = await openStudy(server, { protocol, stage: "simulated" });
  for (let seed = 1; seed <= 8; seed++) {
    await takeStudy(server, study, carefulRater(seed), { before: { plays: seed <= 3 ? "Yes" : "No" } });
  }
  const clicker = await takeStudy(server, study, randomClicker(1));
  const results = await server.admin.get(`${study.path}/results?stage=simulated`);
  const { rows } = results.scales.accuracy.equivalence[0];

  await page.goto(`/admin${study.path}/results`);
  await expect(page.getByText("These ratings are simulated.")).toBeVisible();
  await expect(page.getByText("8 simulated raters, 1 session left out")).toBeVisible();
  const lookup = page.getByRole("table", { name: "Equal rating: spatial to time-space" });
  await expect(lookup.locator("td:nth-child(3)")).toHaveText(rows.map(({ equivalent }) => equivalent.toPrecision(3)));
  await expectDrawn(page);
  await expectAccessible(page);

  const figure = await saved(page, "Download Motion Accuracy against level as SVG");
  expect(figure.name).toBe("simulated-accuracy-curves.svg");
  expect(String(figure.bytes)).toMatch(/^<svg.*Simulated ratings.*Okay/s);
  await page.getByLabel("Printed width").selectOption("1 column");
  const printed = [figure, await saved(page, "Download Motion Accuracy against level as PNG")];
  expect(printed[1].name).toBe("simulated-accuracy-curves-one-column.png");
  const table = await saved(page, "Download Equal rating: spatial to time-space as CSV");
  expect(Papa.parse(String(table.bytes), { header: true }).data[1]).toMatchObject({
    equivalent: String(rows[1].equivalent),
    stage: "simulated",
  });

  for (const view of ["Scores", "Bandwidth", "Measures", "During the clips", "Raters"]) {
    await openView(page, view);
    for (const button of await page.getByRole("button", { name: / as PDF$/ }).all())
      printed.push(await saved(page, await button.getAttribute("aria-label")));
    await expectAccessible(page);
  }
  await expect(
    page.getByRole("table", { name: "Flagged participants" }).getByRole("row", { name: clicker.participant }),
  ).toContainText("Left out");
  await expect(page.getByRole("table", { name: "Scores, with and without" })).toContainText(/n.=.8.*n.=.9/);

  await openView(page, "Groups");
  await page.getByLabel("Split by").selectOption({ label: "Do you play?" });
  await expect(page.getByRole("table", { name: "Scores, in each group" })).toContainText(/n.=.3.*n.=.5/);
  await page.getByLabel("People").selectOption({ label: "Yes (3)" });
  await expect(page.getByText("3 simulated raters")).toBeVisible();
  expect(String((await saved(page, "Download Scores, in each group as CSV")).bytes)).toContain(
    "Only before_plays = Yes",
  );

  await openView(page, "Publish");
  await expect(page.getByText("which left 8 for analysis")).toBeVisible();
  await expectAccessible(page);
  const zip = unzipSync((await saved(page, "Download the data set")).bytes);
  expect(printed.length).toBeGreaterThan(10);
  for (const { name, bytes } of printed) expect(bytes.equals(zip[`results/figures/${name}`]), name).toBe(true);

  await page.getByLabel("Stage").selectOption({ label: "Live" });
  await expect(page.getByText("There are no live ratings yet")).toBeVisible();
  await expect(page.getByText("These ratings are simulated.")).toHaveCount(0);
});

test("where there is no answer, each view says why and invents no number", async ({ admin: page, server }) => {
  const study = await openStudy(server, { protocol: twoFamilies() });
  const panels = [
    { stage: "live", raters: 0, why: "There are no live ratings yet" },
    { stage: "live", raters: 1, rate: carefulRater(1), why: "need at least 6 participants, and there is 1" },
    { stage: "pilot", raters: 6, rate: () => answer(5), why: "Ratings do not fall" },
    {
      stage: "simulated",
      raters: 6,
      rate: (trial) => answer(8 - onScale(trueRating(trial))),
      why: "Ratings clearly rise",
    },
  ];
  for (const { stage, raters, rate, why } of panels) {
    await server.admin.post(`${study.path}/open`, { stage, waitSeconds: 50 });
    for (let rater = 0; rater < raters; rater++) await takeStudy(server, study, rate);
    await page.goto(`/admin${study.path}/results`);
    await expect(page.getByText(why).first()).toBeVisible();
    await expectDrawn(page);
    const views = await page.getByRole("navigation", { name: "Results" }).getByRole("link").allInnerTexts();
    for (const view of views.slice(1)) await openView(page, view);
  }
});

test("a file with unknown columns is analysed once they are mapped", async ({ admin: page }) => {
  const rows = ["Ana;clip <b>A</b>;4,5", "Ana;clip B;2", "Ben;clip <b>A</b>;3,5", "Ben;clip B;1", "Cy;clip B;"];
  const buffer = Buffer.from(`\ufeffMy study\r\n\r\nWer;Was;Urteil\r\n${rows.join("\r\n")}\r\n`);
  await page.goto("/admin/analyse");
  await page.getByLabel("Ratings", { exact: true }).setInputFiles({ name: "studie.csv", mimeType: "text/csv", buffer });
  await expect(page.getByText("Columns and settings")).toBeVisible();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("no participant column");
  for (const [label, column] of Object.entries({ Participant: "Wer", Stimulus: "Was", Rating: "Urteil" })) {
    await page.getByLabel(label, { exact: true }).selectOption(column);
  }
  await expect(page.getByRole("table", { name: "Scores" }).getByRole("row")).toContainText([
    "Condition",
    /clip <b>A<\/b>.*4\.00 ± 6\.35/,
    /clip B.*1\.50/,
  ]);
  await expect(page.getByRole("heading", { name: "Urteil in each condition" })).toBeVisible();
  await expect(page.getByText(/Skipped 1 rating .*line 8/)).toBeVisible();
  await expectDrawn(page);
  await expectAccessible(page);
});

test("a researcher is offered a level to add, changes the intervals, and saves the interaction plot", async ({
  admin: page,
  server,
}) => {
  const conditions = ["spatial", "time-space"].flatMap((kind) =>
    [1, 4, 16].map((level) => ({
      name: `${kind} ${level}`,
      family: kind,
      level,
      clips: [{ ...shortRecipe(level, 2), sender: { kind, threshold: level } }],
    })),
  );
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
  const means = { spatial: { 1: 6, 4: 5, 16: 2 }, "time-space": { 1: 6, 4: 2, 16: 1 } };
  for (let rater = 0; rater < 8; rater++) {
    await takeStudy(server, study, ({ family, level }) =>
      answer(means[family][level] + Number((rater + level) % 3 === 0)),
    );
  }
  await page.goto(`/admin${study.path}/results`);
  await expect(page.getByText(/time-space: some levels are too far apart.*add the levels? 2\b/)).toBeVisible();
  await expect(page.getByText("(the “straight” method)").first()).toBeVisible();
  await openView(page, "Analysis plan");
  await page.getByLabel("Between two tested levels").selectOption("curved");
  await page.getByRole("button", { name: "Apply to every session" }).click();
  await expect(page.getByText("where the protocol planned the “straight” method")).toBeVisible();
  await expectAccessible(page);
  await openView(page, "Answer");
  await expect(page.getByText("(the “curved” method)").first()).toBeVisible();

  await openView(page, "Tests");
  const { name, bytes } = await saved(page, / by .* \(exploratory\) as PDF$/);
  const zip = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip`)).bytes);
  expect([name, bytes.equals(zip[`results/figures/${name}`])]).toEqual(["accuracy-exploratory-interaction.pdf", true]);
});
