// The frame rate of a field of sixteen cars, against that of its viewer's car alone, from the same camera.
import { chromium, type Page } from "@playwright/test";
import { printTable } from "@/cli/print";
import { openScenePage, showClip } from "@/components/scene/testing/open-scene-page";
import type { Clip } from "@/lib/clip/clip";
import { composeClip } from "@/lib/clip/compose";
import { CAMERA_KINDS, viewSchema } from "@/lib/clip/view";
import { CLIP_LIMIT_CARS } from "@/lib/limits";
import { median } from "@/lib/maths/summary";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import config from "@/playwright.config";
import { processorTime } from "./support/browser-time";
import { verdict } from "./support/verdict";

const ROUNDS = 3;
const FRAMES = 16;
const SECONDS = 12;
const WANTED_RATIO = 0.7;

async function drawn(page: Page, clip: Clip) {
  await showClip(page, clip);
  await page.evaluate(async () => {
    await scenePage.canvas({ running: true });
    await scenePage.sweep(3, 0, false);
  });
  const before = await processorTime(browserTools);
  const swept = await page.evaluate(({ frames, step }) => scenePage.sweep(frames, step, false), {
    frames: FRAMES,
    step: SECONDS / FRAMES,
  });
  return { ...swept, processorMs: (1000 * ((await processorTime(browserTools)) - before)) / FRAMES };
}

const run = await simulate(recipeSchema.parse({ scenario: "field", cars: CLIP_LIMIT_CARS, seconds: SECONDS }));
const browser = await chromium.launch(config.use?.launchOptions);
const browserTools = await browser.newBrowserCDPSession();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await openScenePage(page);
  const rows = [];
  for (const kind of CAMERA_KINDS) {
    const clip = composeClip(run, viewSchema.parse({ camera: { kind } }));
    const alone = { ...clip, cars: clip.cars.slice(0, 1) };
    const rounds = [];
    // The two take turns, so that other load on the machine falls on both.
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({ one: await drawn(page, alone), field: await drawn(page, clip) });
    }
    const ratio = median(rounds.map(({ one, field }) => field.framesPerSecond / one.framesPerSecond));
    verdict(`${kind}: ${ratio.toFixed(2)} of one car's frame rate`, `at least ${WANTED_RATIO}`, ratio >= WANTED_RATIO);
    rows.push([
      kind,
      median(rounds.map(({ field }) => field.framesPerSecond)).toFixed(1),
      median(rounds.map(({ one }) => one.framesPerSecond)).toFixed(1),
      `${(100 * ratio).toFixed(0)}%`,
      median(rounds.map(({ field }) => field.processorMs)).toFixed(0),
      median(rounds.map(({ one }) => one.processorMs)).toFixed(0),
      String(Math.max(...rounds.map(({ field }) => field.mostDraws))),
    ]);
  }
  printTable([["Camera", "Frames/s", "One car", "Ratio", "Processor ms a frame", "One car", "Draw calls"], ...rows]);
} finally {
  await browser.close();
}
