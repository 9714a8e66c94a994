import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { carefulRater, seeds, takeStudy, twoFamilies } from "../tests/database/results-raters";
import { click, goToSection, save } from "./design-actions";
import { expect, expectAccessible, test } from "./fixtures";

test.use({ viewport: { width: 1280, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });

test("a researcher pre-registers a test, runs the study, explores further, and reports both", async ({
  admin,
  server,
}) => {
  const created = await server.admin.post("/studies", {
    title: "Two senders",
    slug: "two-senders",
    protocol: twoFamilies(),
  });
  const study = { ...created, path: `/studies/${created.id}` };
  const card = (name) => admin.locator("section").filter({ has: admin.getByRole("heading", { name, exact: true }) });
  await admin.goto(`/admin${study.path}/results/tests`);
  await expect(admin.getByText("A test counts as planned only if it is stated before the first rating")).toBeVisible();

  await admin.goto(`/admin${study.path}/design`);
  await goToSection(admin, "Pre-registration");
  await click(admin, "Write a pre-registration");
  await admin.getByLabel("Hypotheses").fill("Time-space 2 is as good as spatial 6.");
  await admin.getByLabel("Participants", { exact: true }).fill("12");
  await click(card("Planned tests of Motion Accuracy"), "Plan tests");
  await click(admin, "Add an equivalence test");
  const planned = admin.getByRole("group", { name: "Equivalence test 1" });
  await planned.getByLabel("First").selectOption({ label: "time-space 2" });
  await planned.getByLabel("Second").selectOption({ label: "spatial 6" });
  await click(admin, "Save");
  await expect(admin.getByText("Not saved")).toBeVisible();
  await planned.getByLabel("Margin").pressSequentially("0.9");
  // The two senders have different thresholds, so this model has empty cells.
  await admin.getByRole("checkbox", { name: /^sender/ }).check();
  await save(admin);
  await expect(admin.getByRole("button", { name: "Export the pre-registration" })).toBeDisabled();
  const refused = await server.admin.call("POST", `${study.path}/open`, { stage: "live" });
  expect([refused.status, strFromU8(refused.bytes)]).toEqual([400, expect.stringContaining("has empty cells")]);
  await admin.getByRole("checkbox", { name: /^sender/ }).uncheck();
  await save(admin);
  await expectAccessible(admin);
  const [download] = await Promise.all([
    admin.waitForEvent("download"),
    admin.getByRole("link", { name: "Export the pre-registration" }).click(),
  ]);
  const document = readFileSync(await download.path(), "utf8");
  await admin.goto(`/admin${study.path}`);
  await click(admin, "Open live");
  expect(document).toContain(`\`${await admin.getByRole("dialog").locator("code").textContent()}`);

  await server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 50 });
  for (const seed of seeds(11)) await takeStudy(server, study, carefulRater(seed));
  await admin.goto(`/admin${study.path}/results/tests?scale=accuracy`);
  await expect(card("Pre-registration")).toContainText("11 participants were analysed, where 12 were planned.");
  await expect(card("Likelihood-ratio tests (planned)")).toContainText("no random slopes");
  const { variables, preregistration } = await server.admin.get(`${study.path}/tests`);
  expect(document).toContain(preregistration.hash);
  await click(card("Equivalence tests, with 90% intervals (planned)"), "Copy");
  await expect(admin.getByRole("button", { name: "Copied" })).toBeVisible();
  const pasted = await admin.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return Promise.all(["text/plain", "text/html"].map(async (type) => (await item.getType(type)).text()));
  });
  expect(pasted).toEqual([
    variables[1].runs[0].inference.equivalenceTests[0].sentence,
    expect.stringContaining("<i>t</i>(10)"),
  ]);

  await click(admin, "Add tests");
  await click(admin, "Add a contrast");
  await admin.getByRole("group", { name: "Contrast 1" }).getByLabel("Factor").selectOption({ label: "sender" });
  // A colleague gets there first.
  await server.admin.patch(study.path, { analysis: { tests: { accuracy: { within: ["sender", "threshold"] } } } });
  await click(admin, "Run these tests");
  await expect(admin.getByText("Someone else has changed the analysis plan")).toBeVisible();
  await expect(admin.getByText(/cells are empty, so the model cannot be fitted/)).toBeVisible();
  await expectAccessible(admin);
  await click(admin, "Run these tests");
  await expect(card("Contrasts (exploratory)")).toContainText("sender time-space");
  await expect(card("Analysis of variance (exploratory)")).toBeHidden();
  await admin.getByText("Marginal means and coefficients").click();
  const unknown = await server.admin.call("PATCH", study.path, {
    analysis: { tests: { accuracy: { within: ["speed"] } } },
  });
  expect([unknown.status, strFromU8(unknown.bytes)]).toEqual([
    400,
    expect.stringContaining("there is no factor “speed”"),
  ]);

  const files = unzipSync((await server.admin.call("GET", `${study.path}/bundle.zip?figures=false`)).bytes);
  expect(strFromU8(files["documentation/preregistration-v1.md"])).toBe(document);
  expect(strFromU8(files["documentation/methods.md"])).toContain(
    "11 participants were analysed, where 12 were planned. Exploratory tests of Motion Accuracy were added.",
  );
  expect(strFromU8(files["results/tests/accuracy-planned-equivalence-tests.csv"])).toMatch(
    /^first,.*\r\ntime-space 2,spatial 6,.*,planned,live/,
  );

  await click(admin, "Remove them");
  await expect(card("Contrasts (exploratory)")).toBeHidden();
  await admin.getByLabel("Scale").selectOption({ label: "Player Smoothness" });
  await expect(card("Exploratory tests")).toContainText("This model is proposed from the design.");
});
