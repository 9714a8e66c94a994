import { COMPREHENSION, ELIGIBILITY, FOLLOW_UPS } from "../tests/support/clearance";
import { join, openStudy, shortProtocol } from "../tests/support/studies";
import { click, designPreset, field, goToSection, save } from "./design-actions";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";
import { SMALL_WINDOW } from "./take-study";

const choose = (scope, name) => scope.getByRole("radio", { name, exact: true }).check();
const group = (scope, name) => scope.getByRole("group", { name, exact: true });

test("one person is screened out for good, and the next gets in at their second try", async ({
  server,
  person,
  service,
  admin,
}) => {
  const { page, button, heading } = person;
  const fields = { eligibility: ELIGIBILITY, comprehension: COMPREHENSION, questionnaires: { before: FOLLOW_UPS } };
  const study = await openStudy(server, {
    protocol: shortProtocol(fields, [1]),
    recruitment: { service: "other", screenedOutUrl: `${service.url}/out?id={id}` },
  });
  const clips = [];
  page.on("request", (request) => request.url().includes("/clips/") && clips.push(request.url()));

  await person.consent(`/s/${study.slug}?id=ann`);
  await choose(page, "Yes");
  await field(page, "For how many years?").fill("1");
  await expectAccessible(page);
  await button("continue").click();
  await heading("screenedOutTitle").waitFor();
  await page.reload();
  await heading("screenedOutTitle").waitFor();
  await page.getByRole("link", { name: "Return to the site that sent you" }).click();
  await expect.poll(() => service.visits).toEqual(["/out?id=ann"]);

  await person.consent(`/s/${study.slug}?id=bob`);
  // What was typed for a follow-up that has closed again is not sent.
  await choose(page, "Yes");
  await field(page, "For how many years?").fill("1");
  await choose(page, "No");
  await button("continue").click();
  await heading("instructionsTitle").waitFor();
  await button("continue").click();
  await choose(page, "The speed");
  await button("continue").click();
  await page.getByText("You have one more try").waitFor();
  await page.reload();
  await page.getByText("You have one more try").waitFor();
  await button("continue").click();
  await choose(page, "The movement");
  expect(clips).toEqual([]);
  await button("continue").click();

  await choose(page, "Often");
  await choose(group(page, "I like to race online"), "Agree");
  await button("continue").click();
  await expect(group(page, "I like to race alone").getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await choose(group(page, "I like to race alone"), "Disagree");
  await button("continue").click();
  await button("play").waitFor();
  await person.finish();
  const people = await exported(server, study, "participants");
  expect(people).toMatchObject([
    { status: "screened-out", eligibility_years: "1" },
    { status: "finished", eligibility_years: "", comprehension: "second try", before_likes_alone: "Disagree" },
  ]);

  await admin.setViewportSize({ width: 1280, height: 800 });
  await admin.goto(`/admin${study.path}/sessions`);
  await expect(admin.getByRole("table", { name: "Quotas" }).getByRole("row").last()).toContainText("full");
  await expect(admin.getByRole("table", { name: "Sessions" })).toContainText("Not eligible");
  await admin.goto(`/admin${study.path}/sessions/${people[1].participant}`);
  await expect(admin.getByRole("table", { name: "Questionnaires" })).toContainText("The speed wrong");
  await admin.goto(`/admin${study.path}/recruit`);
  await field(admin, "Return address for those screened out").fill("");
  for (const target of ["5", "6"]) {
    await field(admin, "Target number of sessions").fill(target);
    await click(admin, "Save recruitment");
    await admin.getByText("Saved. It applies at once").waitFor();
  }
  expect((await server.admin.get(study.path)).recruitment).not.toHaveProperty("screenedOutUrl");
});

test("a researcher writes the questions, tries them in the preview, and takes them out again", async ({
  server,
  admin,
}) => {
  await admin.setViewportSize({ width: 1280, height: 800 });
  const design = await designPreset(admin, server);
  const original = await design.saved();
  await goToSection(admin, "Questionnaires");
  await admin.getByText("Screen people out, fill quotas or check comprehension").click();
  await click(admin, "Admit by a choice");
  const drives = group(admin, "Eligibility question 1");
  await field(drives, "Question").fill("Do you drive?");
  await group(drives, "Option 1").getByLabel("Outcome").selectOption("Admit up to a quota");
  await group(drives, "Option 2").getByLabel("Outcome").selectOption("Screen out");
  await click(admin, "Add a comprehension question");
  const task = group(admin, "Comprehension question 1");
  await field(task, "Question").fill("What will you judge?");
  for (const number of [1, 2, 3]) await field(task, `Option ${number}`).fill(`Thing ${number}`);
  await expect(task.getByRole("alert")).toHaveText("Mark one option as the right answer.");
  await choose(group(task, "Option 2"), "Right answer");
  await expectAccessible(admin);
  await save(admin);
  expect((await design.saved()).eligibility[0].options).toEqual([
    { label: "Yes", quota: 10 },
    { label: "No", screensOut: true },
  ]);

  const preview = await admin.context().newPage();
  await preview.goto(`/preview/${design.path.split("/").pop()}`);
  await click(preview, "I consent");
  await choose(preview, "Yes");
  await click(preview, "Continue");
  for (const wrong of ["Thing 1", "Thing 3"]) {
    await preview.getByRole("heading", { name: "What to do" }).waitFor();
    await click(preview, "Continue");
    await choose(preview, wrong);
    await click(preview, "Continue");
  }
  await expect(preview.getByText("Your answers did not match the instructions")).toBeVisible();
  await preview.close();

  await click(drives, "Remove");
  await click(task, "Remove");
  await save(admin);
  expect(await design.saved()).toEqual(original);
});

test("a quota that fills while a device is unsuitable ends that session kindly", async ({ server, person }) => {
  const { page, button, heading } = person;
  const study = await openStudy(server, { protocol: shortProtocol({ eligibility: ELIGIBILITY }, [1]) });
  await person.consent(`/s/${study.slug}`);
  await choose(page, "No");
  await page.setViewportSize({ width: 500, height: 520 });
  await button("continue").click();
  await expect.poll(() => exported(server, study, "participants")).toMatchObject([{ devicePassed: "false" }]);
  await (await join(server, study)).api.put("/session/clearance", { step: "eligibility", answers: { drives: "No" } });
  await page.setViewportSize(SMALL_WINDOW);
  await heading("screenedOutTitle").waitFor();
  await button("withdraw").click();
  await button("confirmWithdraw").click();
  await heading("withdrawnTitle").waitFor();
});
