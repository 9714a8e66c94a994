import { finish, join, openStudy, shortProtocol } from "../tests/support/studies";
import { click, field, goToTab, save } from "./design-actions";
import { expect, expectAccessible, test } from "./fixtures";

const link = (scope, name) => scope.getByRole("link", { name, exact: true });

test("one click makes an example that has every results page but Driving, a second has that, and both can be deleted", async ({
  admin,
}) => {
  await admin.goto("/admin");
  await expect(admin.getByRole("list", { name: "Ways to start" }).getByRole("link")).toHaveText([
    /Run a study/,
    /Compare schemes/,
    /Check my game/,
  ]);
  await click(admin, "Show me an example");
  await expect(admin.getByText("24 simulated sessions")).toBeVisible({ timeout: 180_000 });
  const toured = admin.getByRole("main").getByRole("listitem").getByRole("link");
  await expect(toured).toHaveCount(11);
  const views = await toured.allInnerTexts();
  await expectAccessible(admin);
  await link(admin, "Groups").click();
  await expect(admin.getByLabel("Split by").locator(":checked")).toHaveText(/video games/);
  await expect(admin.getByText("These ratings are simulated.")).toBeVisible();
  await expect(admin.getByRole("navigation", { name: "Results" }).getByRole("link")).toHaveText(views);

  await goToTab(admin, "Overview");
  await click(admin, "Show me a driving example");
  await link(admin, "Driving").click({ timeout: 180_000 });
  await expect(admin.getByRole("navigation", { name: "Results" }).locator("[aria-current]")).toHaveText("Driving");

  await link(admin, "Studies").click();
  for (const name of ["Example with simulated drivers", "Go to the example"]) {
    await link(admin, name).click();
    await click(admin, "Delete the example");
    await click(admin, "Delete for good");
    await expect(admin.getByRole("list", { name: "Ways to start" })).toBeVisible();
    await admin.reload();
  }
  await expect(admin.getByRole("button", { name: "Show me an example" })).toBeVisible();
});

test("the Overview says what is next, and its list shrinks as faults are mended", async ({
  admin,
  server,
  ownerCookie,
}) => {
  const study = await openStudy(server, { stage: "pilot", protocol: shortProtocol({ device: { minFrameRate: 20 } }) });
  const faults = admin.getByRole("list", { name: "Still wrong" }).getByRole("listitem");
  await admin.goto(`/admin${study.path}`);
  await expect(admin.getByText("take the study yourself to its end")).toBeVisible();
  await expect(faults).toHaveText([/consent page/, /pilot/, /Only this computer/]);
  await expectAccessible(admin);

  await finish(await join(server, study));
  await link(admin, "Add a contact").click();
  await field(admin, "Consent, in Markdown").fill("Write to lab@example.org.");
  await save(admin);
  await goToTab(admin, "Overview");
  await expect(faults).toHaveText([/Only this computer/]);

  const sharedUrl = server.url.replace("127.0.0.1", "lab.test").replace("localhost", "lab.test");
  await admin.context().addCookies([{ ...ownerCookie, url: sharedUrl }]);
  await admin.goto(`${sharedUrl}/admin${study.path}`);
  await expect(admin.getByText("The consent page has a contact, a pilot session was finished")).toBeVisible();

  await admin.goto(`/admin${study.path}`);
  await click(admin, "Open live");
  await expect(admin.getByRole("dialog")).toContainText("Only this computer");
  await click(admin, "Open live now");
  await expect(admin.getByText("Hand out the link.")).toBeVisible();
  await expect(faults).toHaveCount(0);
});

test("Help opens a page's part of the manual, whose pictures and files are served", async ({ admin, context }) => {
  await admin.goto("/admin/log");
  const [manual] = await Promise.all([context.waitForEvent("page"), link(admin, "Help").click()]);
  await expect(manual.locator(":target")).toHaveText("The audit log");

  await admin.goto("/admin/manual/results");
  const picture = admin.getByRole("article").getByRole("img").first();
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await expectAccessible(admin);
  const statusOf = async (path) => (await admin.request.get(`/admin/manual/${path}`)).status();
  expect(await statusOf("files/examples/loggers/demo.cpp")).toBe(200);
  for (const path of ["none", "files/package.json", "files/docs/images/none.png"])
    expect(await statusOf(path)).toBe(404);
});
