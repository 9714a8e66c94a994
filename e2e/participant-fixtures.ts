import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect } from "./fixtures";
import { participant, SMALL_WINDOW } from "./take-study";

export const test = base.extend({
  viewport: SMALL_WINDOW,
  /** A participant on the test's page. An uncaught error in it fails the test. */
  person: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(participant(page));
    expect(errors).toEqual([]);
  },
  /** Stands in for a recruitment service, and lists what it was asked for. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  service: async ({}, use) => {
    const visits = [];
    const mock = createServer((request, response) => {
      if (request.url !== "/favicon.ico") visits.push(request.url);
      response.end("The recruitment service");
    });
    await once(mock.listen(0, "127.0.0.1"), "listening");
    await use({ url: `http://127.0.0.1:${(mock.address() as AddressInfo).port}`, visits });
    mock.closeAllConnections();
    mock.close();
  },
});

/** An export's rows. */
export const exported = (server, study, name: string, stage = "live") =>
  server.admin.csv(`${study.path}/${name}.csv?stage=${stage}`);

/** Without "stutter", which software rendering raises as it pleases. */
export const flagsOf = ({ flags }) => flags.split(" ").filter((flag) => flag && flag !== "stutter");

/** A headless browser never hides a page, so this tells the page what a real one would. */
export function setHidden(page, hidden: boolean) {
  return page.evaluate((value) => {
    if (value) Object.defineProperty(document, "hidden", { value, configurable: true });
    else Reflect.deleteProperty(document, "hidden");
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** The picture is as large as fits, and all the controls are in the window, which does not scroll. */
export async function expectPictureToFill(page) {
  const { width, height } = page.viewportSize();
  const roomBelow = 150;
  const picture = page.getByRole("img");
  await expect
    .poll(async () => (await picture.boundingBox()).width)
    .toBeGreaterThan(Math.min(width - 20, ((height - roomBelow) * 16) / 9));
  for (const part of await page.locator("main :is([role=img], button, input):visible").all()) {
    await expect(part).toBeInViewport({ ratio: 0.999 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
}

/** Runs in the page: stamps frames as a screen of `hertz` would, and keeps a checksum of each picture that plays. */
export function simulateScreen() {
  const screen = { hertz: 60, pictures: [] as number[] };
  const request = requestAnimationFrame;
  let [realMs, simulatedMs] = [0, 0];
  window.requestAnimationFrame = (callback) =>
    request((nowMs) => {
      if (nowMs !== realMs) simulatedMs += 1000 / screen.hertz;
      realMs = nowMs;
      const playing = document.querySelector("[aria-pressed]:enabled");
      callback(simulatedMs);
      if (!playing) return;
      const gl = document.querySelector("canvas").getContext("webgl2");
      const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      screen.pictures.push(new Uint32Array(pixels.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0));
    });
  return screen;
}

/** Runs in the page: a gamepad whose trigger is held, and whose stick is somewhere else each time that it is looked at. */
export function plugInGamepad() {
  const buttons = Array.from({ length: 17 }, (_, at) => ({ value: at === 7 ? 0.8 : 0 }));
  let looks = 0;
  navigator.getGamepads = () => [
    null,
    { mapping: "standard", axes: [0.5 * Math.sin(looks++ / 4), 0], buttons, timestamp: 0 },
  ];
}
