import { fragmentOf } from "../components/workbench/address";
import { client } from "../tests/support/client";
import { hashOfFile, SMOOTHER } from "../tests/support/plugins";
import { startServer } from "../tests/support/server";
import { shortProtocol, shortRecipe } from "../tests/support/studies";
import { goToSection, save } from "./design-actions";
import { expect, expectAccessible, OWNER, test, waitingForApp } from "./fixtures";
import { SMALL_WINDOW, takeStudy } from "./take-study";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a plug-in is tried in the workbench, swept against pvb, put in a grid and rated", async ({ page, browser }) => {
  test.slow();
  const server = await startServer({ args: ["--plugin", SMOOTHER] });
  try {
    await client(server.url).post(`/account-links/${server.setupUrl.split("/").pop()}`, OWNER);
    await page.request.post(`${server.url}/api/v1/sign-in`, { data: { email: OWNER.email, password: OWNER.password } });
    const button = (name) => page.getByRole("button", { name, exact: true });
    const protocol = shortProtocol({}, [1]);
    const study = await server.admin.post("/studies", { title: "Smoothing", slug: "smoothing", protocol });

    const recipe = { ...shortRecipe(2), blender: { kind: "pvb" } };
    await page.goto(`${server.url}/admin/workbench${fragmentOf({ replicas: [{ recipe }, { recipe }] })}`);
    const errors = page
      .getByRole("table", { name: "Measures" })
      .getByRole("row", { name: /^Mean error/ })
      .getByRole("cell");
    await page.getByRole("combobox", { name: "Blender" }).selectOption("my-smoother");
    await expect(page.getByRole("columnheader", { name: "A: spatial + my-smoother" }).first()).toBeVisible();
    const before = await errors.nth(1).innerText();
    await page.getByLabel("Half life").fill("400");
    await expect(errors.nth(1)).not.toHaveText(before);
    await expectAccessible(page);

    await page.getByRole("link", { name: "Sweep" }).click();
    const mine = page.getByRole("group", { name: "A: spatial + my-smoother" });
    await mine.getByLabel("Vary", { exact: true }).selectOption("receiver.halfLifeMs");
    await mine.getByLabel("Values").fill("50");
    await page.getByLabel("Seeds").fill("1");
    await button("Run sweep").click();
    await expect(page.getByRole("table", { name: "Every point" }).getByRole("row")).toHaveCount(1 + 1 + 5);
    await page.getByRole("button", { name: /^Add points/ }).click();
    await page.getByLabel("Study", { exact: true }).selectOption("Smoothing");
    await page.getByLabel("Family name").fill("swept");
    await button("Add as a family").click();
    await page.getByRole("link", { name: "the study's design" }).click();

    await goToSection(page, "Conditions");
    await page.getByRole("button", { name: /grid/ }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Setting", { exact: true }).selectOption("blender.kind");
    await dialog.getByLabel("my-smoother").check();
    await dialog.getByLabel("snap").uncheck();
    await dialog.getByLabel("Replace the conditions").uncheck();
    await button("Make the conditions").click();
    await save(page);

    await page.goto(`${server.url}/admin/studies/${study.id}`);
    await expect(page.getByText(`my-smoother (${hashOfFile(SMOOTHER).slice(0, 8)})`)).toBeVisible();
    await button("Open as a pilot").click();
    const link = await page.getByRole("textbox", { name: "Link for participants" }).inputValue();

    const visitor = waitingForApp(await browser.newPage({ viewport: SMALL_WINDOW }));
    const received = [];
    visitor.on("response", (response) => received.push(response.text().catch(() => "")));
    await takeStudy(visitor, link);
    expect((await Promise.all(received)).filter((text) => text.includes("my-smoother"))).toEqual([]);
    await visitor.close();
    const rows = await server.admin.csv(`/studies/${study.id}/ratings.csv?stage=pilot`);
    expect(rows.map((row) => [row.stimulus, row["receiver.halfLifeMs"], row.accuracy]).sort()).toEqual([
      ["my-smoother", "100", "1"],
      ["spatial 1", "", "1"],
      ["swept 50", "50", "1"],
    ]);
  } finally {
    await server.stop();
  }
});
