import { expect, type Page } from "@playwright/test";
import { DEFAULT_WORDS } from "../lib/protocol/words";

/** The smallest window that the default device check passes. Software WebGL is much quicker in it. */
export const SMALL_WINDOW = { width: 768, height: 520 };

export interface Answer {
  /** Keys to press during the clip that takes continuous feedback. */
  during?: string[];
  /** One for each question, in order: a label's number from 1, or a slider's value. Left out, the first option. */
  ratings?: number[];
  comment?: string;
}

const FEEDBACK_ENABLED = "main :is([aria-pressed], [type=range]):enabled";

/** Runs in the page. A clip ends only on a frame, so holding back all but its first keeps a busy machine from missing it. */
function holdFrames(playingSelector: string) {
  const { dataset } = document.documentElement;
  const request = requestAnimationFrame;
  const held: FrameRequestCallback[] = [];
  window.requestAnimationFrame = (callback) =>
    request((nowMs) => {
      if ("framesHeld" in dataset) return held.push(callback);
      const playing = document.querySelector(playingSelector);
      callback(nowMs);
      if (playing && window.requestAnimationFrame !== request) dataset.framesHeld = "";
    });
  const release = () => {
    window.requestAnimationFrame = request;
    delete dataset.framesHeld;
    for (const callback of held) request(callback);
  };
  addEventListener("release-frames", release, { once: true });
}

/** A participant's actions on a page, one screen at a time. Pass `words` for a study that replaces them. */
export function participant(page: Page, words = DEFAULT_WORDS) {
  const button = (key: keyof typeof words) => page.getByRole("button", { name: words[key], exact: true });
  const heading = (key: keyof typeof words) => page.getByRole("heading", { name: words[key], exact: true });
  const code = page.getByRole("status", { name: words.completionCode });
  const questions = page.getByRole("group");

  const person = {
    page,
    button,
    heading,
    code,
    questions,

    async consent(url: string) {
      await page.goto(url);
      await button("consent").click();
    },

    /** Passes the device check, an optional questionnaire and the instructions, up to the first Play. */
    async prepare() {
      await heading("beforeTitle").or(heading("instructionsTitle")).waitFor();
      if (await heading("beforeTitle").isVisible()) await button("continue").click();
      await heading("instructionsTitle").waitFor();
      await button("continue").click();
      await button("play").waitFor();
    },

    async start(url: string) {
      await person.consent(url);
      await person.prepare();
    },

    /** Presses Play, and acts during the clip that takes continuous feedback. The clip cannot end before `act` does. */
    async midClip(act: () => Promise<unknown>, play = () => button("play").click()) {
      await page.evaluate(holdFrames, FEEDBACK_ENABLED);
      await play();
      await page.locator("html[data-frames-held]").waitFor();
      await act();
      await page.evaluate(() => dispatchEvent(new Event("release-frames")));
    },

    async watch(during: string[] = []) {
      if (during.length === 0) await button("play").click();
      else {
        await person.midClip(async () => {
          for (const key of during) await page.keyboard.press(key);
        });
      }
      await heading("ratingTitle").waitFor();
    },

    /** Fills in the questions without sending them. */
    async fill({ ratings = [], comment }: Answer = {}) {
      for (const [index, question] of (await questions.all()).entries()) {
        const slider = question.getByRole("slider");
        const rating = ratings[index] ?? 1;
        if (await slider.count()) await slider.fill(String(rating));
        else
          await question
            .getByRole("radio")
            .nth(rating - 1)
            .check();
      }
      if (comment) await page.getByRole("textbox").fill(comment);
    },

    async rate(answer: Answer = {}) {
      await person.fill(answer);
      await button("next").click();
      await heading("ratingTitle").waitFor({ state: "hidden" });
    },

    async trial(answer: Answer = {}) {
      await person.watch(answer.during);
      await person.rate(answer);
    },

    /** Takes every remaining trial, break and optional questionnaire, and gives the completion code. */
    async finish(answerOf: (count: number) => Answer = () => ({})) {
      for (let count = 0; ; ) {
        await button("play").or(button("continue")).or(code).waitFor();
        if (await code.isVisible()) return code.innerText();
        if (await button("play").isVisible()) await person.trial(answerOf(count++));
        else {
          const pressed = await button("continue").elementHandle();
          await pressed.click();
          await pressed.waitForElementState("hidden");
        }
      }
    },

    /** Presses a key as the next step of a task, and not as the second half of a double press. */
    async pressAfresh(key: string) {
      await page.keyboard.press("Shift");
      await page.keyboard.press(key);
    },

    async pseudonym() {
      const header = page.getByRole("banner");
      await expect(header).toContainText(/p-\w{10}/);
      return /p-\w{10}/.exec(await header.innerText())[0];
    },
  };
  return person;
}

/** Takes a study from its link to its end. `answerOf` gets the count of trials taken so far. */
export async function takeStudy(page: Page, url: string, answerOf: (count: number) => Answer = () => ({})) {
  const person = participant(page);
  await person.start(url);
  const completionCode = await person.finish(answerOf);
  return { completionCode, participant: await person.pseudonym() };
}
