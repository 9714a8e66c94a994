import { fragmentOf } from "../components/workbench/address";
import { carefulRater, seeds, takeStudy, twoFamilies } from "../tests/database/results-raters";
import { openStudy, shortRecipe } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a study's model guides a search, whose finalist is watched and goes to a new study", async ({
  admin: page,
  server,
}) => {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const study = await openStudy(server, { protocol: twoFamilies(), stage: "simulated" });
  for (const seed of seeds(3)) await takeStudy(server, study, carefulRater(seed));
  const { heldOut } = await server.admin.get(`${study.path}/model.json?stage=simulated`);

  await page.goto(`/admin${study.path}/results/measures`);
  await page.getByRole("link", { name: "fit a model to all the artefacts together" }).click();
  await expect(page.getByText(`${heldOut.families.model.toFixed(2)} points`).first()).toBeVisible();
  await expectAccessible(page);
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download model.json").click()]);

  const vary = [{ path: "sender.threshold", values: [6, 7.5, 9, 40] }];
  await page.goto(`/admin/workbench/search${fragmentOf({ replicas: [{ recipe: shortRecipe(6, 2), vary }] })}`);
  await page.getByLabel("A setting must").selectOption("rating");
  await expect(button("Run search")).toBeDisabled();
  await page
    .getByLabel("Model file")
    .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from("{}") });
  await expect(page.getByText(/this is no rating model/)).toBeVisible();
  await page.getByLabel("Model file").setInputFiles(await file.path());
  await page.getByLabel("Rating to keep").fill("1");
  await page.getByLabel("Try", { exact: true }).selectOption("sweep");
  await button("Run search").click();
  // A threshold of 40 m is cheaper still, but nobody rated anything like it.
  await expect(page.getByRole("row", { name: /threshold 9 m/ })).toBeVisible();
  await expect(page.getByText(/fitted to simulated raters/)).toHaveCount(2);
  await expectAccessible(page);

  await button("Add finalists to a study").click();
  await page.getByLabel("Start a new study instead").check();
  await page.getByLabel("Title").fill(`Finalists of ${study.slug}`);
  await button("Add as conditions").click();
  const design = await page.getByRole("link", { name: "the study's design" }).getAttribute("href");
  const { protocol } = await server.admin.get(design.replace(/^\/admin|\/design$/g, ""));
  expect(protocol.conditions.map(({ clips }) => clips[0].sender.threshold)).toEqual([6, 9]);

  await button("Close").click();
  await button("Watch").click();
  await expect(page.getByRole("button", { name: "B: finalist", exact: true })).toBeVisible();
});
