import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { startNginx } from "../../tests/support/nginx";
import { freePort } from "../../tests/support/ports";
import { startServer } from "../../tests/support/server";
import { openStudy, shortProtocol } from "../../tests/support/studies";
import { OWNER, waitingForApp } from "../fixtures";
import { SMALL_WINDOW, takeStudy } from "../take-study";
import { useFromBrowser, useFromNode, useFromTypeScript } from "./library";

test.use({ viewport: SMALL_WINDOW });

let folder: string;
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "ghostlap-installed-"));
  writeFileSync(join(folder, "package.json"), "{}");
});
test.afterEach(() => rmSync(folder, { recursive: true }));

const npm = (args, cwd, env = {}) =>
  execFileSync("npm", args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" });

function install(source, env = {}) {
  npm(["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", source], folder, env);
  return join(folder, "node_modules/.bin/ghostlap");
}

/** From the owner's link to the analysis of the export, with every request answered by the app. */
async function runWholeStudy(page, server, base, bin, node = process.execPath) {
  const failures = [];
  page.on(
    "response",
    (response) => response.status() >= 400 && failures.push(`${response.status()} ${response.url()}`),
  );
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && !request.url().startsWith(base) && failures.push(request.url()),
  );
  page.on("pageerror", (error) => failures.push(error.message));

  await waitingForApp(page).goto(`${base}/account/${server.setupUrl.split("/").pop()}`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByLabel("Name").fill(OWNER.name);
  await page.getByLabel("Email address").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL(`${base}/admin`);
  expect((await page.context().cookies()).map(({ path }) => path)).toEqual([new URL(base).pathname]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.waitForURL(`${base}/sign-in`);
  expect(await page.context().cookies()).toEqual([]);
  await page.goto(`${base}/admin?page=1`);
  await page.getByLabel("Email address").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  const protocol = shortProtocol();
  // The physics car is wasm, which the package must bring.
  protocol.conditions[1].clips[0].drive = { kind: "random-keys" };
  const study = await openStudy(server, { protocol });
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL(`${base}/admin?page=1`);

  await page.getByRole("link", { name: "A short study" }).click();
  await page.getByRole("button", { name: "Copy: Link for participants" }).click();
  await expect(page.getByText("Copied")).toBeVisible();
  const link = await page.getByRole("textbox", { name: "Link for participants" }).inputValue();
  expect(link).toBe(`${base}/s/${study.slug}`);
  const { participant } = await takeStudy(page, link, () => ({ ratings: [2, 6] }));

  await page.goto(`${base}/admin/studies/${study.id}/sessions`);
  await expect(page.getByRole("row", { name: new RegExp(`${participant}.*finished`) })).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Payment records" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain(participant);
  await page.getByRole("link", { name: "Results", exact: true }).click();
  await expect(page.getByRole("figure").first()).toBeVisible();
  await page.getByRole("link", { name: "Workbench" }).click();
  await expect(page.locator("canvas")).toBeVisible();
  await expect(page.getByRole("link", { name: "Help" })).toHaveAttribute(
    "href",
    new URL(`${base}/admin/manual/workbench`).pathname,
  );
  await page.goto(`${base}/admin/manual/results`);
  const picture = page.getByRole("article").getByRole("img").first();
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  expect(failures).toEqual([]);

  const file = join(folder, "ratings.csv");
  writeFileSync(file, await server.admin.get(`${study.path}/ratings.csv`));
  const { stimuli } = JSON.parse(
    execFileSync(node, [bin, "analyse", file, "--json"], { encoding: "utf8", stdio: "pipe" }),
  );
  expect(stimuli["spatial 1"]).toMatchObject({ n: 1, mos: 6 });
}

test("the packed tarball runs a whole study over plain HTTP on a lab network, on this Node and on the newest", async ({
  context,
}) => {
  const tarball = npm(["pack", "--pack-destination", folder, "--loglevel=error"], ".").trim().split("\n").pop();
  const bin = install(join(folder, tarball));
  await test.step("the libraries, from Node, TypeScript and a browser bundle", async () => {
    const measures = useFromNode(folder, bin);
    useFromTypeScript(folder);
    await useFromBrowser(folder, await context.newPage(), measures);
    const notices = readFileSync(join(folder, "node_modules/ghostlap/dist/third-party-licences.txt"), "utf8");
    expect(notices).toMatch(/^three \S+ \(MIT\)\n\nThe MIT License/m);
  });
  install("node@latest");
  for (const node of [process.execPath, join(folder, "node_modules/node/bin/node")]) {
    await test.step(`Node ${execFileSync(node, ["--version"])}`, async () => {
      // Playwright sets FORCE_COLOR, and Node would warn in the log if NO_COLOR were set too.
      const server = await startServer({ bin, command: [node, bin, "serve"], env: { FORCE_COLOR: undefined } });
      const page = await context.newPage();
      try {
        await runWholeStudy(page, server, server.url.replace("127.0.0.1", "lab.test"), bin, node);
        expect(server.log()).toBe("");
      } finally {
        await Promise.all([page.close(), context.clearCookies(), server.stop()]);
      }
    });
  }
  expect(String(execFileSync(bin, ["--version"]))).toMatch(/^\d+\.\d+\.\d+/);
});

test("a git URL, built for a sub-path, runs a whole study behind nginx", async ({ page }) => {
  const bin = install(`git+${pathToFileURL(resolve("."))}`, { GHOSTLAP_BASE_PATH: "/lab" });
  const port = await freePort();
  const base = `http://lab.test:${port}/lab`;
  const server = await startServer({ bin, env: { PUBLIC_URL: base, GHOSTLAP_TRUSTED_PROXIES: "1" } });
  const nginx = await startNginx(port, [new URL(server.url).port], "/lab");
  try {
    expect(server.banner).toContain(`${base}/s/demo`);
    await runWholeStudy(page, server, base, bin);
  } finally {
    await Promise.all([nginx.stop(), server.stop()]);
  }
});
