import { readFileSync } from "node:fs";
import { test } from "@playwright/test";
import { DEFAULT_WORDS } from "../../lib/protocol/words";
import {
  analyseText,
  carefulRater,
  randomClicker,
  takeStudy,
  trueEquivalent,
} from "../../tests/database/results-raters";
import { freePort } from "../../tests/support/ports";
import { newStore, startServer } from "../../tests/support/server";
import { click, field, goToSection, goToTab, save } from "../design-actions";
import { expect, expectAccessible, OWNER, waitingForApp } from "../fixtures";
import { participant, SMALL_WINDOW } from "../take-study";

// Bash hands its process over to the server, so that the signal which npm passes on reaches it.
const NPM_START = ["npm", "--script-shell=bash", "start", "--"];

const goToView = (page, name) => page.getByRole("navigation", { name: "Results" }).getByRole("link", { name }).click();

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

test("the paper's study goes from npm start to its table, through a bad week", async ({ page, context, browser }) => {
  const store = await newStore("");
  const start = (port) => startServer({ store, command: NPM_START, args: ["--port", String(port)] });
  const port = await freePort();
  let server = await start(port);
  const study = { slug: "paper", path: "" };
  const adminPage = (path = "") => `${server.url}/admin${study.path}${path}`;
  const link = (id) => `${server.url}/s/paper?id=${id}`;
  const newcomer = async () => participant(await (await browser.newContext({ viewport: SMALL_WINDOW })).newPage());
  const simulated = (seed, rate = carefulRater(seed)) =>
    takeStudy(server, study, (trial) => ({ ...rate(trial), comment: "I am Ada" }), {
      body: { externalId: `rater-${seed}` },
    });
  const colleague = waitingForApp(await context.newPage());
  waitingForApp(page);

  try {
    await test.step("the study is designed, with a mistyped number and a wrong direction", async () => {
      await page.goto(server.setupUrl);
      await page.getByLabel("Name").fill(OWNER.name);
      await page.getByLabel("Email address").fill(OWNER.email);
      await page.getByLabel("Password").fill(OWNER.password);
      await click(page, "Create account");
      await page.getByRole("link", { name: "New study" }).click();
      await page.getByLabel("Title").fill("Paper");
      await click(page, "Create study");
      await goToTab(page, "Design");
      await page.waitForURL(/design$/);
      study.path = /\/studies\/[^/]+/.exec(page.url())[0];
      await page.getByRole("textbox", { name: /^Clip length/ }).fill("1");
      await page.getByRole("group", { name: "Family spatial" }).getByLabel("Ratings").selectOption("Rise");
      await page.getByRole("textbox", { name: /^Latency/ }).fill("1,500");
      await goToSection(page, "Checks");
      await page.getByRole("textbox", { name: /^Least frame rate/ }).fill("1");
      await click(page, "Save");
      await expect(page.getByText("Not saved: mend the marked field")).toBeVisible();
      await click(page, "Keep 200");
      await save(page);
    });

    await test.step("two colleagues set up recruitment, and neither undoes the other", async () => {
      await colleague.goto(adminPage("/recruit"));
      await goToTab(page, "Recruit");
      await page.getByLabel("Service").selectOption("other");
      await page.getByLabel("Completion code", { exact: true }).fill("C0FEE");
      await click(page, "Save recruitment");
      await expect(page.getByText("Saved.")).toBeVisible();
      await colleague.getByLabel("Target number of sessions").fill("40");
      await click(colleague, "Save recruitment");
      await expect(colleague.getByText("Nothing was saved")).toBeVisible();
      await click(colleague, "Save recruitment");
      await expect(colleague.getByText("Saved.")).toBeVisible();
      const { recruitment } = await server.admin.get(study.path);
      expect(recruitment).toMatchObject({ service: "other", completionCode: "C0FEE", targetSessions: 40 });
    });

    const late = await newcomer();
    await test.step("it goes live while one person is halfway through the pilot and another reads its consent", async () => {
      await goToTab(page, "Overview");
      await click(page, "Open as a pilot");
      await expect(page.getByText("Open: pilot")).toBeVisible({ timeout: 180_000 });
      const early = await newcomer();
      await early.page.goto(`${server.url}/s/paper`);
      await early.heading("idTitle").waitFor();
      await early.start(link("early"));
      await early.trial();
      const pseudonym = await early.pseudonym();
      await late.page.goto(link("late"));
      await late.button("consent").waitFor();

      await click(page, "Open live");
      await click(page, "Open live now");
      await expect(page.getByText("Open: live")).toBeVisible();
      await early.page.reload();
      expect(await early.pseudonym()).toBe(pseudonym);
      await early.page.close();
      await late.button("consent").click();
      await expect(late.page.getByText(DEFAULT_WORDS.studyChanged)).toBeVisible();
      await late.button("consent").click();
      await late.prepare();
    });

    await test.step("the server restarts in the middle of a session, which loses nothing", async () => {
      await late.trial();
      await server.stop();
      await late.trial();
      server = await start(port);
      expect(await late.finish(() => ({ ratings: [4, 4] }))).toBe("C0FEE");
      const rows = await server.admin.csv(`${study.path}/participants.csv`);
      expect(rows).toMatchObject([{ status: "finished", trialsStored: rows[0].trialsPlanned }]);
    });

    let clicker = { participant: "" };
    await test.step("simulated raters take part, and somebody withdraws by writing to the researcher", async () => {
      for (const seed of [1, 2, 3, 4, 5, 6]) await simulated(seed);
      clicker = await simulated(7, randomClicker(1));
      const leaver = await newcomer();
      await leaver.start(link("leaver"));
      await leaver.trial();
      await page.goto(adminPage(`/sessions/${await leaver.pseudonym()}`));
      await click(page, "Withdraw");
      await click(page, "Withdraw for good");
      await expect(page.getByRole("dialog")).toBeHidden();
      await leaver.page.reload();
      await leaver.heading("withdrawnTitle").waitFor();
      await expect(leaver.page.getByText(DEFAULT_WORDS.idKept)).toBeVisible();
      await leaver.page.close();
    });

    await test.step("a typo is mended, and the two versions are pooled", async () => {
      await page.goto(adminPage("/design"));
      await goToSection(page, "Method and scales");
      const question = field(page, "Question").first();
      await question.fill((await question.inputValue()).replace("?", " ?"));
      await expect(page.getByText("changed in spacing only")).toBeVisible();
      await save(page);
      await goToTab(page, "Overview");
      await click(page, "Give the edits to new participants");
      await expect(page.getByRole("dialog")).toContainText("leave out the 8 live sessions of version 1");
      await page.getByLabel("Pool them").check();
      await click(page, "Open this version");
      await expect.poll(async () => (await server.admin.get(study.path)).version, { timeout: 180_000 }).toBe(2);
      for (const seed of [8, 9, 10, 11, 12, 13]) await simulated(seed);
    });

    await test.step("the completion code is corrected, and reaches someone who has finished", async () => {
      await page.goto(adminPage("/recruit"));
      await page.getByLabel("Completion code", { exact: true }).fill("C0FFEE");
      await click(page, "Save recruitment");
      await expect(page.getByText("Saved.")).toBeVisible();
      await late.page.reload();
      await expect(late.code).toHaveText("C0FFEE");
      await late.page.close();
      const ids = (await server.admin.get(`${study.path}/ids-to-pay.csv`)).trim().split(/\s+/);
      expect([ids.length, ids.includes("late"), ids.includes("leaver")]).toEqual([14, true, false]);
    });

    await test.step("the direction and the rules are put right, by two people at once", async () => {
      await goToTab(page, "Results");
      await expect(page.getByText("Ratings do not rise as the level grows")).toBeVisible();
      await expect(page.getByText("is rated the same as")).toHaveCount(0);
      await goToView(page, "Analysis plan");
      await page
        .getByRole("group", { name: "Family spatial" })
        .getByLabel("As the level grows")
        .selectOption("falling");
      await colleague.goto(adminPage("/results/plan"));
      await colleague.getByLabel("Answered too fast").check();
      await click(colleague, "Apply to every session");
      await expect(colleague.getByText("The exclusion rules were changed")).toBeVisible();
      await click(page, "Apply to every session");
      await expect(page.getByText("Someone else has changed the analysis plan")).toBeVisible();
      await expect(page.getByLabel("Answered too fast")).toBeChecked();
      await click(page, "Apply to every session");
      await expect(page.getByText("were taken to fall as the level grows")).toBeVisible();
      await expectAccessible(page);

      // The simulated raters watch nothing, so that rule leaves them all out.
      await expect(page.getByText("1 participant, 14 sessions left out")).toBeVisible();
      await click(page.getByRole("row", { name: /Answered too fast/ }), "Undo");
      await expect(page.getByText("14 participants, 1 session left out")).toBeVisible();
      await page.getByLabel("Inconsistent").check();
      await page.getByLabel("Disagrees with the others").check();
      await click(page, "Apply to every session");
      await expect(page.getByText("12 participants, 3 sessions left out")).toBeVisible();
      await goToView(page, "Raters");
      const flagged = page.getByRole("table", { name: "Flagged participants" });
      const row = flagged.getByRole("row", { name: clicker.participant });
      await expect(row).toContainText("Left out");
      await click(
        flagged.getByRole("row", { name: /correlation/ }).filter({ hasNotText: clicker.participant }),
        "Keep anyway",
      );
      await expect(flagged).toContainText("Kept despite the rule");
    });

    await test.step("the table is near the raters' truth, and the safe export gives the same one", async () => {
      await goToView(page, "Answer");
      const ratings = await download(page, "ratings.csv");
      expect(ratings).not.toMatch(/Ada|\d\d:\d\d:\d\d/);
      const rows = (await analyseText(ratings)).equivalence[0].rows;
      const cells = page.getByRole("table", { name: "Equal rating: spatial to time-space" }).locator("td:nth-child(3)");
      await expect(cells).toHaveText(rows.map(({ equivalent }) => equivalent.toPrecision(3)));
      for (const { level, equivalent } of rows)
        expect(Math.abs(Math.log(equivalent / trueEquivalent(level)))).toBeLessThan(0.2);
      await goToView(page, "Publish");
      await expect(page.getByText("which left 13 for analysis")).toContainText(
        /1 withdrew and 1 met an exclusion rule.*changed 6 times.*A researcher kept 1 participant.*Version 1 was pooled with version 2.*“spatial” were taken to fall/s,
      );
    });

    await test.step("the study is closed and deleted", async () => {
      await goToTab(page, "Overview");
      await click(page, "Close to new participants");
      await expect(page.getByText("Nobody new can join")).toBeVisible();
      await goToTab(page, "Settings");
      await click(page, "Delete this study");
      await expect(page.getByRole("dialog")).toContainText("15 live sessions");
      await page.getByLabel("to confirm").fill("paper");
      await click(page, "Delete for good");
      await page.waitForURL(`${server.url}/admin`);
      expect((await server.admin.call("GET", study.path)).status).toBe(404);
    });
  } finally {
    await server.stop();
    await store.remove();
  }
});
