import { chromium } from "@playwright/test";
import { participant, SMALL_WINDOW } from "@/e2e/take-study";
import config from "@/playwright.config";
import { adaptiveProtocol } from "@/tests/support/adaptive";
import { startServer } from "@/tests/support/server";
import { openStudy } from "@/tests/support/studies";
import { percentile, verdict } from "../support/verdict";

const TRIALS = 12;
const LEVELS = Array.from({ length: 13 }, (_, rung) => Number((2 ** (rung / 2 - 2)).toPrecision(3)));

/** Runs in the page: from sending each answer until the next trial's Play button is there. */
function timeWaits() {
  const waits: number[] = [];
  let sentAt = 0;
  Object.assign(window, { waits });
  addEventListener("submit", () => (sentAt = performance.now()), true);
  new MutationObserver(() => {
    if (!sentAt || ![...document.querySelectorAll("button")].some(({ textContent }) => textContent === "Play")) return;
    waits.push(performance.now() - sentAt);
    sentAt = 0;
  }).observe(document, { childList: true, subtree: true });
}

const server = await startServer();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const protocol = adaptiveProtocol("detection", { procedure: "quest-plus", trials: TRIALS }, { spatial: LEVELS });
  const study = await openStudy(server, { protocol });
  const page = await browser.newPage({ viewport: SMALL_WINDOW });
  await page.addInitScript(timeWaits);
  const person = participant(page);
  await person.start(study.joinUrl);
  await person.finish((count) => ({ ratings: [1 + (count % 2)] }));
  const waits: number[] = await page.evaluate("waits");
  const [median, longest] = [percentile(waits, 0.5), percentile(waits, 1)];
  const figure = `${waits.length} waits between trials: median ${median.toFixed(0)} ms, longest ${longest.toFixed(0)} ms`;
  verdict(figure, "all under 300 ms", longest < 300);
} finally {
  await browser.close();
  await server.stop();
}
