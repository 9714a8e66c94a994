import { randomUUID } from "node:crypto";
import { fragmentOf } from "../components/workbench/address";
import { shortProtocol } from "../tests/support/studies";
import { click, designPreset, field, goToSection, goToTab, save } from "./design-actions";
import { expect, expectAccessible, OWNER, test } from "./fixtures";

// The workbench's clip then waits for "Play", which leaves the processor to the test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const jsonFile = (name, value) => ({ name, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(value)) });
const goToPage = (page, name) => page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();

async function retype(input, text) {
  await input.selectText();
  await input.pressSequentially(text);
}

test("faulty text applies nothing and blocks saving from any section, and the work outlasts a sign-in", async ({
  admin: page,
  server,
}) => {
  const study = await designPreset(page, server);
  const before = await study.saved();
  const levels = field(page, "Levels (spatial threshold)");
  await retype(field(page, "Latency (ms)"), "1,500");
  await retype(levels, "6, 7.5, 9x, 10.5");
  await retype(field(page, "Loss (fraction)"), "10");
  await expect(field(page, "Loss (fraction)")).toHaveAccessibleDescription(/Still using 0. For 10%, write 0.1 or 10%/);
  await goToSection(page, "Method and scales");
  await click(page, "Save");
  await expect(page.getByText("Not saved: mend the marked field first.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Faulty fields" }).getByRole("listitem")).toHaveCount(3);
  await expectAccessible(page);

  await field(page, "Name").first().fill("Flow");
  await page.getByRole("radio", { name: "Pairs" }).check();
  await expect(page.getByText("it leaves out your scale “Flow”")).toBeVisible();
  await page.getByRole("radio", { name: "Single clip" }).check();
  await click(page, "Keep 200");
  await goToSection(page, "Essentials");
  await expect(levels).toHaveValue("6, 7.5, 9x, 10.5");
  await click(page, "Keep 6, 7.5, 9, 10.5");
  await field(page, "Loss (fraction)").fill("10%");

  await page.context().setOffline(true);
  await click(page, "Save");
  await expect(page.getByText("Not saved: The server cannot be reached.")).toBeVisible();
  await page.context().setOffline(false);
  await page.context().clearCookies();
  await click(page, "Save");
  await page.getByLabel("Password").fill("not the password");
  await click(page, "Sign in");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is wrong");
  await page.getByLabel("Password").fill(OWNER.password);
  await click(page, "Sign in");
  await expect(page.getByText("All changes saved")).toBeVisible();

  const lossy = (clip) => ({ ...clip, network: { ...clip.network, loss: 0.1 } });
  expect(await study.saved()).toEqual({
    ...before,
    conditions: before.conditions.map((condition) => ({ ...condition, clips: condition.clips.map(lossy) })),
    practice: before.practice.map(lossy),
    scales: before.scales.with(0, { ...before.scales[0], name: "Flow" }),
  });
});

test("New study forgets a file once another is refused, names a field by its label, and starts empty", async ({
  admin: page,
}) => {
  await page.goto("/admin/studies/new");
  await page.getByRole("radio", { name: "A protocol file" }).check();
  await field(page, "Title").fill("From nothing");
  const file = page.getByLabel("Protocol file", { exact: true });
  await file.setInputFiles(jsonFile("good.json", shortProtocol()));
  await expect(page.getByText("good.json holds a protocol with 2 conditions")).toBeVisible();
  await file.setInputFiles(jsonFile("bad.json", shortProtocol({ repeats: 51 })));
  await expect(page.getByText("bad.json, line 1: repeats: must be at most 50.")).toBeVisible();
  await click(page, "Create study");
  await expect(page.getByText("Choose a protocol file first.")).toBeVisible();

  await page.getByRole("radio", { name: /^Nothing/ }).check();
  await field(page, "Link name").fill("Not A Link");
  await click(page, "Create study");
  await expect(page.getByText("Link name: use up to 80 small letters")).toBeVisible();
  await expect(field(page, "Link name")).toBeFocused();
  await field(page, "Link name").fill(`empty-${randomUUID()}`);
  await click(page, "Create study");
  await expect(page.getByText("There are none yet.")).toBeVisible();
  await goToTab(page, "Rehearse");
  await expect(page.getByText("This study has no conditions yet.")).toBeVisible();
  await goToTab(page, "Overview");
  await expect(page.getByRole("heading", { name: "Status" })).toBeVisible();
  await expect(page.getByText("This study has no conditions yet.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Open as a pilot" })).toHaveCount(0);
  await goToTab(page, "Design");
  await goToSection(page, "Essentials");
  await goToSection(page, "Conditions");
  await click(page, "Make a grid of factors");
  await page.getByRole("textbox", { name: /^Values/ }).fill("1, 2, 4");
  await click(page, "Make the conditions");
  await save(page);
  await expect(page.getByRole("button", { name: "Watch and edit spatial 4" })).toBeVisible();
});

test("the workbench keeps its setup, and sends a study only what can be simulated", async ({ admin: page, server }) => {
  const driven = { seconds: 2, drive: { kind: "circle" } };
  const replicas = [
    { name: "mine", recipe: { ...driven, sender: { kind: "spatial", threshold: 2 } } },
    { recipe: { ...driven, sender: { kind: "periodic", intervalMs: 321 } } },
    { recipe: { ...driven, sender: { kind: "logged" } }, shown: false },
  ];
  await page.goto(`/admin/workbench${fragmentOf({ replicas, sampling: { seeds: 1 } })}`);
  const measures = page.getByRole("table", { name: "Measures" });
  await expect(measures).toContainText("B: periodic");
  await page.getByLabel("Include C").check();
  await expect(page.getByText("“C: as logged” cannot be simulated yet")).toBeVisible();
  await expect(measures).toContainText("B: periodic");

  await retype(field(page, "Loss (fraction)"), "10");
  await click(page, "Drive");
  await expect(page.getByRole("button", { name: "Add to study" })).toBeDisabled();
  await click(page, "Keep 0");
  const scenario = page.getByRole("combobox", { name: "Scenario" });
  await scenario.selectOption({ index: 1 });
  await scenario.selectOption("one car");
  await page.getByLabel("Example").selectOption({ index: 2 });
  await goToPage(page, "Library");
  await expect(page.getByRole("heading", { name: "Library" })).toBeVisible();
  await goToPage(page, "Workbench");
  await click(page, "Return to your earlier settings");
  await click(page, "B: periodic + first-order + snap");
  await expect(field(page, "Interval (ms)")).toHaveValue("321");

  await page.getByRole("link", { name: "Sweep" }).click();
  await click(page, "Run sweep");
  await click(page, "Add points to a study");
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("checkbox", { name: /^0.5 / }).uncheck();
  for (const instead of await dialog.getByLabel("Start a new study instead").all()) await instead.check();
  const title = `Swept ${randomUUID()}`;
  await field(dialog, "Title").fill(title);
  await click(page, "Add as a family");
  await expect(dialog.getByText("4 conditions are now in")).toBeVisible();
  await expect(dialog.getByLabel("Study", { exact: true }).locator(":checked")).toHaveText(title);
  await expectAccessible(page);
  const id = await dialog.getByLabel("Study", { exact: true }).inputValue();
  await click(dialog, "Close");

  await click(page, "Add to study");
  await dialog.getByLabel("Study", { exact: true }).selectOption(id);
  await dialog.getByLabel("Level").fill("321");
  await dialog.getByLabel("Replica").selectOption("C: as logged");
  await expect(dialog.getByLabel("Level")).toHaveValue("");
  await click(page, "Add condition");
  await expect(dialog.getByRole("alert")).toContainText("cannot be simulated, so nothing was added");

  const { conditions, families } = (await server.admin.get(`/studies/${id}`)).protocol;
  expect(conditions.map(({ name, clips }) => [name, clips[0].sender.threshold])).toEqual(
    [1, 2, 4, 8].map((level) => [`mine ${level}`, level]),
  );
  expect(families).toEqual([{ name: "mine", unit: "m", direction: "falling" }]);
});
