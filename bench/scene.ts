// The scene's frame rate against ground and sky alone, its draw calls, and its memory over a session's clips.
import { chromium, type Page } from "@playwright/test";
import { printTable } from "@/cli/print";
import { loadClip, openScenePage, type Sweep } from "@/components/scene/testing/open-scene-page";
import { itemAt } from "@/lib/arrays";
import { paperRecipe } from "@/lib/clip/testing/paper";
import { CAMERA_KINDS } from "@/lib/clip/testing/runs";
import { PAPER_VIEW, viewSchema } from "@/lib/clip/view";
import { median } from "@/lib/maths/summary";
import config from "@/playwright.config";
import { processorTime } from "./support/browser-time";
import { verdict } from "./support/verdict";

const ROUNDS = 3;
const FRAMES = 20;
const SESSION_CLIPS = 29;
const WANTED_RATIO = 0.6;
const MOST_DRAW_CALLS = 25;
/** From the eighth clip, by when the scripts have been compiled, to the last. */
const MOST_MEMORY_GROWTH = 1.1;

/** The two scenes take turns, so that other load on the machine falls on both. */
async function frameRates(page: Page, kind: string, quality: string, whole: boolean): Promise<string[]> {
  await loadClip(page, paperRecipe(), kind === "fixed" ? PAPER_VIEW : viewSchema.parse({ camera: { kind } }));
  await page.evaluate((chosen) => scenePage.canvas({ quality: chosen, running: true }), quality);
  const sweep = async (bare: boolean): Promise<Sweep & { processorMs: number }> => {
    await page.evaluate(
      ({ bare, ...options }) => {
        scenePage.canvas({ ...options, running: true });
        return scenePage.sweep(2, 0, bare);
      },
      { bare, quality, whole: whole || bare },
    );
    const before = await processorTime(browserTools);
    const swept = await page.evaluate(({ frames, bare }) => scenePage.sweep(frames, 20 / frames, bare), {
      frames: FRAMES,
      bare,
    });
    return { ...swept, processorMs: (1000 * ((await processorTime(browserTools)) - before)) / FRAMES };
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push({ bare: await sweep(true), full: await sweep(false) });
  const ratio = median(rounds.map(({ full, bare }) => full.framesPerSecond / bare.framesPerSecond));
  const draws = Math.max(...rounds.map(({ full }) => full.mostDraws));
  const isStudy = kind === "fixed" && !whole;
  const name = `${isStudy ? "the study's scene" : `${kind}, whole frames`}, ${quality}`;
  verdict(`${name}: ${draws} draw calls`, `at most ${MOST_DRAW_CALLS}`, draws <= MOST_DRAW_CALLS);
  if (isStudy)
    verdict(`${name}: ${ratio.toFixed(2)} of ground and sky`, `at least ${WANTED_RATIO}`, ratio >= WANTED_RATIO);
  return [
    name,
    median(rounds.map(({ full }) => full.framesPerSecond)).toFixed(1),
    median(rounds.map(({ bare }) => bare.framesPerSecond)).toFixed(1),
    `${(100 * ratio).toFixed(0)}%`,
    median(rounds.map(({ full }) => full.processorMs)).toFixed(0),
    median(rounds.map(({ bare }) => bare.processorMs)).toFixed(0),
    String(draws),
  ];
}

async function memory(page: Page): Promise<string[][]> {
  const devtools = await page.context().newCDPSession(page);
  const rows = [];
  for (let clip = 1; clip <= SESSION_CLIPS; clip++) {
    await loadClip(page, paperRecipe(undefined, clip / 30, clip));
    await page.evaluate(() => scenePage.canvas({}));
    if (clip % 7 !== 1) continue;
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    const { geometries, textures, programs } = await page.evaluate(() => scenePage.held());
    rows.push(
      [clip, ((usedSize + backingStorageSize) / 2 ** 20).toFixed(1), geometries, textures, programs].map(String),
    );
  }
  const growth = Number(itemAt(rows, rows.length - 1)[1]) / Number(itemAt(rows, 1)[1]);
  verdict(
    `memory grows by a factor of ${growth.toFixed(2)}`,
    `at most ${MOST_MEMORY_GROWTH}`,
    growth <= MOST_MEMORY_GROWTH,
  );
  const holdings = new Set(rows.map((row) => row.slice(2).join()));
  verdict(`the renderer holds ${[...holdings].join(" then ")}`, "no change", holdings.size === 1);
  return rows;
}

const browser = await chromium.launch(config.use?.launchOptions);
const browserTools = await browser.newBrowserCDPSession();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await openScenePage(page);
  printTable([["After clip", "Heap and buffers (MB)", "Geometries", "Textures", "Shaders"], ...(await memory(page))]);
  const rows = [await frameRates(page, "fixed", "low", false), await frameRates(page, "fixed", "high", false)];
  for (const kind of CAMERA_KINDS) rows.push(await frameRates(page, kind, "low", true));
  printTable([
    ["Camera, quality", "Frames/s", "Ground and sky", "Ratio", "Processor ms a frame", "Ground and sky", "Draw calls"],
    ...rows,
  ]);
} finally {
  await browser.close();
}
