import { BACKGROUND_QUESTIONS } from "../lib/design/presets/thresholds";
import { DEFAULT_WORDS, type Words } from "../lib/protocol/words";
import { openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, flagsOf, test } from "./participant-fixtures";
import { participant } from "./take-study";

const MOST_SCRIPT_BYTES = 450_000;

test("a participant goes from consent to completion, and those very answers are in the exports", async ({
  page,
  person,
  server,
}) => {
  const protocol = shortProtocol(
    {
      practice: [shortRecipe(3)],
      benchmark: { recipe: shortRecipe(), every: 4 },
      questionnaires: { before: BACKGROUND_QUESTIONS },
    },
    [2],
  );
  const study = await openStudy(server, { protocol });
  await page.goto(study.joinUrl);
  await person.button("consent").waitFor();
  await expectAccessible(page);
  const scripts = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name }) => /\.js(\?|$)/.test(name))
        .reduce((sum, entry: PerformanceResourceTiming) => sum + entry.encodedBodySize, 0),
    );
  const scriptBytes = await scripts();
  console.log(`The first page loads ${scriptBytes} bytes of compressed JavaScript.`);
  expect(await page.content()).not.toMatch(/spatial|threshold/);
  expect(scriptBytes).toBeGreaterThan(100_000);
  expect(scriptBytes).toBeLessThanOrEqual(MOST_SCRIPT_BYTES);

  await person.button("consent").click();
  await page.getByLabel("25–34").check();
  await expectAccessible(page);
  await person.button("continue").click();
  await person.heading("instructionsTitle").waitFor();
  await expectAccessible(page);
  await person.button("continue").click();

  await person.heading("practice").waitFor();
  await expectAccessible(page);
  await person.watch(["1"]);
  await person.midClip(
    () => expect(person.heading("ratingTitle")).toBeHidden(),
    () => person.button("watchAgain").click(),
  );
  await person.heading("ratingTitle").waitFor();
  await expectAccessible(page);
  await person.rate({ ratings: [3, 4] });

  await expect(page.getByRole("heading")).toHaveText("Benchmark · 1 of 2");
  await person.trial({ during: ["3"], ratings: [7, 6] });
  await expect(page.getByRole("heading")).toHaveText("2 of 2");
  await person.trial({ during: ["2"], ratings: [2, 5], comment: "It jumped" });
  const code = await person.code.innerText();
  await expectAccessible(page);
  expect(await scripts()).toBe(scriptBytes);

  const pseudonym = await person.pseudonym();
  const ratings = await exported(server, study, "ratings");
  expect(ratings).toMatchObject([
    { participant: pseudonym, kind: "practice", smoothness: "3", accuracy: "4", viewings: "2" },
    { participant: pseudonym, kind: "reference", smoothness: "7", accuracy: "6", viewings: "1" },
    { participant: pseudonym, stimulus: "spatial 2", smoothness: "2", accuracy: "5", comment: "It jumped" },
  ]);
  expect(ratings.flatMap(flagsOf)).toEqual([]);
  for (const { frames } of ratings) expect(Number(frames)).toBeGreaterThan(1);
  expect(await exported(server, study, "continuous")).toMatchObject([
    { trial: "0", level: "poor", final: "false" },
    { trial: "1", level: "good", final: "true" },
    { trial: "2", level: "ok", final: "true" },
  ]);
  expect(await exported(server, study, "participants")).toMatchObject([
    { status: "finished", before_ageBand: "25–34", before_gender: "", devicePassed: "true", quality: "low" },
  ]);
  expect(await exported(server, study, "payments")).toMatchObject([{ completionCode: code }]);

  await page.reload();
  await expect(person.code).toHaveText(code);

  await person.button("withdraw").click();
  await expectAccessible(page);
  await person.button("cancel").click();
  expect(await exported(server, study, "ratings")).toHaveLength(3);
  await person.button("withdraw").click();
  await person.button("confirmWithdraw").click();
  await person.heading("withdrawnTitle").waitFor();
  await expect(page.getByRole("main")).toContainText(pseudonym);
  await expectAccessible(page);
  expect(await exported(server, study, "ratings")).toEqual([]);
});

test("a right-to-left pilot shows only its own words, and is done by keyboard alone with storage blocked", async ({
  page,
  server,
}) => {
  // Every text is a number after a Hebrew letter, so any Latin letter on the screen is the app's own.
  const words = Object.fromEntries(Object.keys(DEFAULT_WORDS).map((key, index) => [key, `מ${index}`])) as Words;
  const protocol = shortProtocol({
    language: "he",
    words,
    pages: { consent: "א1", instructions: "א2", debrief: "א3" },
    scales: [
      { kind: "labels", id: "look", name: "ב1", question: "ב2", labels: ["ב3", "ב4", "ב5"] },
      { kind: "slider", id: "feel", name: "ג1", question: "ג2", low: "ג3", high: "ג4" },
    ],
    breakEvery: 1,
    instructedAnswers: 1,
    questionnaires: {
      before: [{ kind: "choice", id: "hand", label: "ד1", required: true, options: ["ד2", "ד3"] }],
      after: [
        { kind: "number", id: "hours", label: "ה1" },
        { kind: "text", id: "notes", label: "ה2" },
      ],
    },
  });
  protocol.words.instructedQuestion = "ו {number}";
  const study = await openStudy(server, { protocol, stage: "pilot", recruitment: { completionCode: "123" } });
  await server.admin.patch(study.path, { title: "ז1" });
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Storage is blocked.", "SecurityError");
        },
      });
    }
  });
  const person = participant(page, words);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const reach = async (landmark) => {
    await landmark.waitFor();
    const shown = await page.evaluate(() => {
      const labelled = document.querySelectorAll("[aria-label]:not([aria-hidden] *), [aria-valuetext]");
      const labels = Array.from(labelled, (element) => `${element.ariaLabel} ${element.ariaValueText ?? ""}`);
      // biome-ignore lint/performance/useDomNodeTextContent: only the text on show counts
      return [document.title, document.body.innerText, ...labels].join(" ");
    });
    expect(shown.replace(/p-\w{10}/, "")).not.toMatch(/[a-z]/i);
  };

  await page.goto(study.joinUrl);
  await reach(person.button("consent"));
  await expect(page.getByRole("banner")).toContainText(words.pilotStage);
  await expect(page.locator("html[lang=he][dir=rtl]")).toBeVisible();
  await press("Tab", "Enter");
  await reach(person.heading("beforeTitle"));
  await press("Tab", "Tab", "Enter");
  await reach(page.getByText(words.answerNeeded, { exact: true }));
  await press("Tab", "ArrowDown", "Enter");
  await reach(person.heading("instructionsTitle"));
  await person.pressAfresh("Enter");

  await reach(person.button("play"));
  await person.midClip(
    () => press("2"),
    () => person.pressAfresh("Enter"),
  );
  await reach(person.heading("ratingTitle"));
  await press("3", "Tab", "End", "ArrowDown", "Enter");
  await reach(person.heading("breakTitle"));
  await expectAccessible(page);
  await press("Tab", "Enter");
  await person.button("play").waitFor();
  await press("Space");
  await reach(person.heading("ratingTitle"));
  await expectAccessible(page);
  const instructed = (await page.getByText(/ו \d/).innerText()).at(-1);
  await press("Tab", "Space", "Tab", ..."40", instructed, "Enter");

  await reach(person.heading("afterTitle"));
  await press("Tab", ..."1,000", "Enter");
  await reach(page.getByText(words.numberNeeded, { exact: true }));
  await expectAccessible(page);
  await press("Tab", ..."2,5", "Enter", ..."42", "Tab", "Enter");
  await reach(person.code);

  expect(await exported(server, study, "ratings", "pilot")).toMatchObject([
    { look: "3", feel: "99", check: "" },
    { look: "1", feel: "40", check: "passed" },
  ]);
  expect(await exported(server, study, "participants", "pilot")).toMatchObject([
    { status: "finished", before_hand: "ד3", after_hours: "2.5", after_notes: "42" },
  ]);
  expect(await exported(server, study, "ratings")).toEqual([]);
});

test("a researcher's preview says what it is, and stores nothing anywhere", async ({ admin, browser, server }) => {
  const names = { title: "A draft", slug: `draft-${Date.now()}` };
  const { id } = await server.admin.post("/studies", { ...names, protocol: shortProtocol() });
  const stranger = await browser.newPage();
  await stranger.goto(`${server.url}/preview/${id}`);
  await expect(stranger).toHaveURL(/sign-in/);
  await stranger.close();

  const methods = new Set();
  admin.on("request", (request) => methods.add(request.method()));
  const person = participant(admin);
  await person.start(`/preview/${id}`);
  await expect(admin.getByRole("banner")).toContainText("Preview: nothing is stored");
  await person.trial();
  await admin.getByRole("button", { name: "Skip trial" }).click();
  await expect(person.code).toHaveText("PREVIEW");
  await expect(admin.getByRole("main")).toContainText("In this preview, nothing was stored.");
  await expectAccessible(admin);
  expect([...methods]).toEqual(["GET"]);
  expect(await admin.evaluate(async () => [localStorage.length, await indexedDB.databases()])).toEqual([0, []]);
});
