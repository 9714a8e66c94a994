import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.js";
import { chosenFiles } from "./scripts/suites.js";

const browser = chosenFiles("browser");

export default defineConfig({
  projects: [
    { name: "long", testDir: "e2e/long", timeout: 900_000 },
    {
      name: "browser",
      testDir: "e2e",
      testMatch: browser.only,
      testIgnore: ["package/**", "other-browsers/**", "long/**", ...browser.except],
    },
    { name: "other-browsers", testDir: "e2e/other-browsers" },
    { name: "package", testDir: "e2e/package", timeout: 900_000 },
  ],
  // Each worker has a server and a browser of its own. One alone would mostly wait for clips to play.
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        // As on a machine with no graphics card. Given SwiftShader as its card, Chromium draws whole pages through it.
        "--disable-gpu",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        // A name for this machine that, unlike localhost, the browser does not treat as secure.
        "--host-resolver-rules=MAP lab.test 127.0.0.1",
      ],
    },
  },
});
