import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "esbuild";
import { itemAt } from "@/lib/arrays";
import type { Clip } from "@/lib/clip/clip";
import { composeClip } from "@/lib/clip/compose";
import { encodeClip } from "@/lib/clip/encode";
import { PAPER_VIEW } from "@/lib/clip/view";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";

export interface Sweep {
  framesPerSecond: number;
  mostDraws: number;
}

declare global {
  /** The part of scene-page.tsx that typed code calls, inside `page.evaluate`. */
  const scenePage: {
    load(bytes: number[]): void;
    canvas(options: { quality?: string; running?: boolean; whole?: boolean }): Promise<void>;
    sweep(frames: number, stepSeconds: number, onlyGroundAndSky: boolean): Promise<Sweep>;
    held(): { geometries: number; textures: number; programs: number };
  };
}

/** Without Tailwind, these stand in for the canvas's classes. */
const STYLE = "body { margin: 0 } .aspect-video { position: relative; aspect-ratio: 16 / 9 } svg { width: 16px }";

/** Run from the repository's root. React's development build is the one that reports its commits. */
export async function openScenePage(page: Page): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: [resolve("components/scene/testing/scene-page.tsx")],
    bundle: true,
    write: false,
    // It is loaded only to save a video.
    external: ["mediabunny"],
    define: { "process.env.NODE_ENV": '"development"', "process.env.GHOSTLAP_BASE_PATH": '""' },
  });
  await page.setContent(`<!doctype html><style>${STYLE}</style>`);
  await page.addScriptTag({ content: itemAt(outputFiles, 0).text });
}

export async function showClip(page: Page, clip: Clip): Promise<void> {
  await page.evaluate(
    (base64) => scenePage.load([...atob(base64)].map((byte) => byte.charCodeAt(0))),
    Buffer.from(encodeClip(clip)).toString("base64"),
  );
}

export async function loadClip(page: Page, recipe: object, view = PAPER_VIEW): Promise<void> {
  await showClip(page, composeClip(await simulate(recipeSchema.parse(recipe)), view));
}
