import { existsSync } from "node:fs";
import { findBrowser } from "./browser.js";
import { ensureBuilt, ensureInstalled, run, runTool } from "./project.js";

async function ensureBrowser() {
  const { chromium } = await import("@playwright/test");
  if (findBrowser() || existsSync(chromium.executablePath())) return;
  console.error("Installing a browser for the tests…");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    // Debian's package brings the system libraries too. Ubuntu's, which has lsb-release, is only a stub for a snap.
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  } else {
    runTool("@playwright/test/cli.js", ["install", "chromium"]);
  }
}

ensureInstalled();
ensureBuilt();
// CI does this much while it installs the browser.
if (process.argv.includes("--prepare")) process.exit();
await ensureBrowser();
const suite = ["slow", "ci"].find((name) => process.argv.includes(`--${name}`)) ?? "quick";
const env = { GHOSTLAP_SUITES: suite };
runTool("vitest/vitest.mjs", ["run", "--project=unit", "--project=database"], env);
runTool(
  "@playwright/test/cli.js",
  ["test", ...(suite === "quick" ? [] : ["--project=long"]), "--project=browser"],
  env,
);
