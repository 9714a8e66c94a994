import { PAPER_SCALES } from "../lib/protocol/scales";
import { openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { expect } from "./fixtures";
import { exported, test } from "./participant-fixtures";

const TO_TEN = {
  kind: "labels",
  id: "ten",
  name: "Out of ten",
  question: "How many points?",
  labels: Array.from({ length: 11 }, (_, index) => String(index)),
};
const SLIDER = { kind: "slider", id: "feel", name: "Feel", question: "How good?", low: "Unwatchable", high: "Fine" };

/** Runs in the page: presses 3 half a second after the clip's buttons go dead. Timers fire in order on any machine. */
function pressLate() {
  const button = document.querySelector<HTMLButtonElement>("[aria-pressed]");
  const press = () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "3", bubbles: true }));
    document.body.dataset.pressedLate = "";
  };
  new MutationObserver((_, observer) => {
    observer.disconnect();
    setTimeout(press, 500);
  }).observe(button, { attributeFilter: ["disabled"] });
}

/** Runs in the page: the words of the questions that are split over two lines. */
function brokenWords() {
  const texts = document.createTreeWalker(document.querySelector("form"), NodeFilter.SHOW_TEXT);
  const broken = [];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.textContent.matchAll(/\w+/g)) {
      const range = document.createRange();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const room = texts.currentNode.parentElement.closest("label, form").getBoundingClientRect();
      if (range.getClientRects().length > 1 || range.getBoundingClientRect().right > room.right) broken.push(word);
    }
  }
  return broken;
}

test("what a hand means is what is stored, and unsent text survives a reload but not a hand-over", async ({
  context,
  page,
  person,
  server,
}) => {
  const protocol = shortProtocol({
    practice: [shortRecipe(3, 0.5)],
    benchmark: { recipe: shortRecipe(undefined, 0.5), every: 4, beforePractice: true },
    scales: [...PAPER_SCALES, TO_TEN, SLIDER],
    device: { minFrameRate: 1, minWidth: 0, minHeight: 0 },
    questionnaires: {
      before: [
        { kind: "number", id: "age", label: "Age" },
        { kind: "text", id: "job", label: "Job" },
      ],
    },
  });
  const study = await openStudy(server, { protocol });
  const { keyboard } = page;
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const devtools = await context.newCDPSession(page);
  // The presses carry their own times, so that a busy machine cannot draw them apart.
  const enterTwice = async (between: () => Promise<unknown>) => {
    await keyboard.press("Shift");
    const now = Date.now() / 1000;
    for (const timestamp of [now, now + 0.2]) {
      const key = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13, timestamp };
      await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...key });
      await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
      await between();
    }
  };

  await person.consent(`${study.joinUrl}?lab=1`);
  await page.getByRole("textbox", { name: "Age" }).fill("٢٥");
  await keyboard.press("Enter");
  await keyboard.type("Baker");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Job" })).toHaveValue("Baker");
  await person.button("continue").click();
  await person.heading("instructionsTitle").waitFor();
  expect(await stored()).not.toContain("Baker");
  await enterTwice(() => expect(person.button("play")).toBeFocused());

  await person.midClip(async () => {
    await expect(page.getByText("Benchmark", { exact: true })).toBeVisible();
    await keyboard.press("1");
  });
  await page.getByText("Clip to rate").first().waitFor();
  await person.heading("ratingTitle").waitFor();
  await person.questions.first().getByLabel("Okay").click();
  await keyboard.type("510");
  await keyboard.type("7");
  await enterTwice(() => expect(page.getByRole("heading")).toHaveText("Benchmark · 1 of 3"));

  await person.midClip(() => page.evaluate(pressLate));
  await page.locator("[data-pressed-late]").waitFor();
  await person.heading("ratingTitle").waitFor();
  await keyboard.type("677100");
  for (const width of [768, 600, 320]) {
    await page.setViewportSize({ width, height: 520 });
    await expect.poll(() => page.evaluate(brokenWords)).toEqual([]);
  }
  await keyboard.press("Enter");

  await person.watch();
  await page.getByRole("textbox").fill("A private remark");
  await page.reload();
  await person.watch();
  await expect(page.getByRole("textbox")).toHaveValue("A private remark");
  expect(await stored()).toContain("A private remark");
  await person.button("nextParticipant").click();
  await page.getByRole("dialog").getByRole("button", { name: "Next participant" }).click();
  await person.button("consent").waitFor();
  expect(await stored()).not.toContain("A private remark");

  expect(await exported(server, study, "ratings")).toMatchObject([
    { kind: "practice", smoothness: "4", accuracy: "5", ten: "11", feel: "7" },
    { kind: "reference", smoothness: "6", accuracy: "7", ten: "8", feel: "100" },
  ]);
  expect(await exported(server, study, "continuous")).toEqual([]);
  expect(await exported(server, study, "participants")).toMatchObject([{ before_age: "25", before_job: "Baker" }]);
});
