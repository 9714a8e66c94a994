import { randomUUID } from "node:crypto";
import { client } from "../tests/support/client";
import { openStudy, shortProtocol } from "../tests/support/studies";
import { click, designPreset, field, goToSection, goToTab, save } from "./design-actions";
import { expect, expectAccessible, test } from "./fixtures";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

test("the preset's thresholds, track, latency and clip length are changed, and a clip is watched", async ({
  admin,
  server,
}) => {
  const study = await designPreset(admin, server);
  const levels = field(admin.getByRole("group", { name: "Family spatial" }), "Levels (spatial threshold)");
  await expect(levels).toBeEnabled();
  await expect(levels).toHaveValue("6, 7.5, 9, 10.5");
  await expectAccessible(admin);
  await levels.fill("2, 7,5");
  await click(admin, "Save");
  await expect(admin.getByText("Write 7.5 for one number, or 7, 5 for two")).toBeVisible();
  await expect(admin.getByText("Not saved: mend the marked field first.")).toBeVisible();
  await levels.clear();
  await levels.pressSequentially("1.5, 12");
  await expect(admin.getByRole("list", { name: "Warnings" })).toContainText("Fewer than three levels in “spatial”");
  await levels.pressSequentially(", 24");
  await field(admin, "Latency (ms)").fill("120");
  await field(admin, "Clip length (s)").fill("8");
  await admin.getByRole("combobox", { name: "Drive" }).selectOption("stadium");
  await field(admin, "Lap time (s)").fill("14");
  await admin.getByRole("combobox", { name: "Camera" }).selectOption("Chase");
  await click(admin, "Undo");
  await save(admin);

  const { conditions, practice, benchmark, view } = await study.saved();
  expect(conditions.slice(0, 4).map(({ name, level, clips }) => [name, level, clips[1].sender.threshold])).toEqual([
    ["spatial 1.5", 1.5, 1.5],
    ["spatial 12", 12, 12],
    ["spatial 24", 24, 24],
    ["time-space 1", 1, 1],
  ]);
  const driven = { seconds: 8, drive: { kind: "stadium", lapSeconds: 14 } };
  for (const clip of [...conditions.flatMap(({ clips }) => clips), ...practice]) {
    expect(clip).toMatchObject({ ...driven, network: { latencyMs: 120 } });
  }
  expect(benchmark.recipe).toMatchObject(driven);
  expect(view.camera.kind).toBe("fixed");

  await goToSection(admin, "Conditions");
  await click(admin, "Watch and edit spatial 12");
  await expect(admin.getByRole("dialog").getByText("Packet rate")).toBeVisible();
  await expect(admin.getByRole("dialog").locator("canvas").first()).toBeVisible();
  await expectAccessible(admin);
  await field(admin, "Spatial threshold (m)").fill("13");
  await admin.getByRole("combobox", { name: "Scenario" }).selectOption({ index: 1 });
  await admin.getByRole("combobox", { name: "Scenario" }).selectOption("one car");
  await click(admin, "Done");
  await save(admin);
  const clips = Array(2).fill({ sender: { threshold: 13 } });
  expect((await study.saved()).conditions[1]).toMatchObject({ name: "spatial 13", level: 13, clips });
});

test("every section is accessible, shows its errors in place, and keeps markup as text", async ({ admin, server }) => {
  const study = await designPreset(admin, server);
  await field(admin, "Family").first().fill(MARKUP);
  const visit = async (section, edit) => {
    await goToSection(admin, section);
    await edit();
    await expectAccessible(admin);
    await expect(admin.locator("main img, main b")).toHaveCount(0);
  };
  await visit("Conditions", () => expect(admin.getByRole("button", { name: `Copy ${MARKUP}: 6` })).toBeVisible());
  await visit("Session", async () => {
    await field(admin, "Repeats (trials)").fill("30");
    await expect(field(admin, "Repeats (trials)")).toHaveAccessibleDescription(/There are only 20 trials to repeat/);
    await click(admin, "Save");
    await expect(admin.getByText("Not saved: mend the problems listed first.")).toBeVisible();
    await field(admin, "Repeats (trials)").fill("3");
    await field(admin, "Offer a break after every (trials)").fill("10");
  });
  await visit("Method and scales", async () => {
    await admin.getByRole("radio", { name: "Degradation" }).check();
    await field(admin, "Labels").fill(`${MARKUP}\n\nFine\n`);
    await click(admin, "Add: Slider, 0 to 100");
  });
  await visit("Checks", async () => {
    await click(admin, "Add an obviously bad clip");
    await admin.getByLabel("Failed an attention check").check();
  });
  await visit("Pages", async () => {
    await field(admin, "Consent, in Markdown").fill(`**Read** ${MARKUP}`);
    await expect(admin.getByRole("region", { name: "Consent: preview" })).toContainText(`Read ${MARKUP}`);
  });
  await visit("Questionnaires", async () => {
    await admin.getByRole("button", { name: "Ask for free text" }).last().click();
    await expect(field(admin, "Question").last()).toHaveAccessibleDescription("Must not be empty.");
    await field(admin, "Question").last().fill(MARKUP);
  });
  await visit("Words", async () => {
    await admin.getByRole("searchbox").fill("continue");
    await field(admin, "Continue").fill(MARKUP);
  });
  await save(admin);
  const protocol = await study.saved();
  expect(protocol).toMatchObject({
    method: "degradation",
    benchmark: null,
    repeats: 3,
    breakEvery: 10,
    scales: [{ id: "impairment", labels: [MARKUP, "Fine"] }, { kind: "slider" }],
    exclude: ["attention"],
    pages: { consent: `**Read** ${MARKUP}`, instructions: expect.stringContaining("pairs of short clips") },
    questionnaires: { after: [{ kind: "text", label: MARKUP }] },
    words: { continue: MARKUP },
  });
  expect(protocol.conditions.at(-1).role).toBe("attention-low");
});

test("unsaved work survives a link, the Back button and someone else's edit", async ({ admin, server }) => {
  const study = await openStudy(server);
  await admin.goto(`/admin/studies/${study.id}`);
  await goToTab(admin, "Design");
  await field(admin, "Latency (ms)").fill("90");
  await expect(admin.getByText("Saving makes a new version, number 2")).toContainText("until then they get version 1");

  const asked = [];
  admin.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await goToTab(admin, "Sessions");
  await admin.evaluate("location.reload()");
  await expect.poll(() => asked).toEqual(["confirm", "beforeunload"]);
  await admin.goBack();
  await expect(admin.getByLabel("Link for participants", { exact: true })).toBeVisible();
  await goToTab(admin, "Design");
  await expect(field(admin, "Latency (ms)")).toHaveValue("90");

  await server.admin.patch(study.path, { protocol: shortProtocol({ repeats: 1 }) });
  await click(admin, "Save");
  await expect(admin.getByRole("dialog")).toContainText("they have changed: Repeats");
  await expectAccessible(admin);
  await click(admin, "Combine the two");
  await save(admin);
  const { protocol } = await server.admin.get(study.path);
  expect([protocol.repeats, protocol.conditions[0].clips[0].network.latencyMs]).toEqual([1, 90]);
  await expect(admin.getByText("The saved design is a new version, number 2")).toBeVisible();
});

test("a design is exported, and imported into another study", async ({ admin, server }) => {
  const source = await openStudy(server);
  await admin.goto(`/admin/studies/${source.id}/design`);
  const [download] = await Promise.all([
    admin.waitForEvent("download"),
    admin.getByRole("link", { name: "Export" }).click(),
  ]);
  const target = await designPreset(admin, server);
  await click(admin, "Import");
  const bad = { name: "bad.json", mimeType: "application/json", buffer: Buffer.from('{\n"conditions": 3}') };
  await admin.getByLabel("Protocol file").setInputFiles(bad);
  await expect(admin.getByRole("dialog")).toContainText("bad.json, line 2: conditions");
  await expectAccessible(admin);
  await admin.getByLabel("Protocol file").setInputFiles(await download.path());
  await expect(field(admin, "Levels (spatial threshold)")).toHaveValue("1, 2");
  await save(admin);
  expect(await target.saved()).toEqual((await server.admin.get(source.path)).protocol);
});

test("a viewer sees the design, and can change none of it", async ({ page, server }) => {
  const person = { name: "Viewer", email: `${randomUUID()}@example.org`, password: "a long enough password" };
  const { url } = await server.admin.post("/people/invitations", { role: "researcher" });
  const { headers } = await client(server.url).call("POST", `/account-links/${url.split("/").pop()}`, person);
  const [, name, value] = /^([^=]+)=([^;]+)/.exec(headers.getSetCookie()[0]);
  await page.context().addCookies([{ name, value, url: server.url }]);
  const study = await designPreset(page, server);
  await server.admin.put(`${study.path}/members`, { email: person.email, role: "viewer" });
  await page.reload();
  await expect(page.getByText("You can view this design, but not change it.")).toBeVisible();
  for (const section of await page
    .getByRole("navigation", { name: "Sections of the design" })
    .getByRole("button")
    .all()) {
    await section.click();
    await expect(section).toHaveAttribute("aria-current");
    await expect(page.locator("main :is(input:not([type=search]), select, textarea):enabled")).toHaveCount(0);
    await expect(page.getByRole("button", { name: /^(Save|Import|Add|Remove|Copy|Make)/ })).toHaveCount(0);
  }
});
