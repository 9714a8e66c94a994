import { inLanguage } from "../lib/protocol/languages/in-language";
import { openStudy, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible, waitingForApp } from "./fixtures";
import { exported, test } from "./participant-fixtures";
import { participant, SMALL_WINDOW } from "./take-study";

test.use({ viewport: { width: 1280, height: 800 } });

test("a researcher makes a grid, gives each latency its own group, shows cameras in blocks, and reads simulated results", async ({
  admin,
  server,
}) => {
  const study = await server.admin.post("/studies", { title: "Two arms", slug: "two-arms", protocol: shortProtocol() });
  const path = `/studies/${study.id}`;
  await admin.goto(`/admin${path}/design`);
  await admin.getByRole("button", { name: "Conditions", exact: true }).click();
  await expect(admin.getByRole("heading", { name: "Groups" })).toBeHidden();
  await admin.getByRole("button", { name: "Make a grid of factors" }).click();
  const factor = (number) => admin.getByRole("group", { name: `Factor ${number}` });
  await factor(1).getByLabel("Values").fill("1, 2");
  await admin.getByRole("button", { name: "Add a factor" }).click();
  await factor(2).getByLabel("Values").fill("50, 300");
  await admin.getByRole("button", { name: "Add a factor" }).click();
  await factor(3).getByLabel("Setting").selectOption({ label: "Camera" });
  await factor(3).getByLabel("chase").check();
  await admin.getByRole("button", { name: "Make the conditions" }).click();

  await admin.getByText("Groups of participants, blocks and factors").click();
  await admin.getByRole("button", { name: "A group for each latencyMs" }).click();
  await admin.getByRole("group", { name: "Group 2" }).getByLabel("Name of the group").fill("slow");
  await admin.getByLabel("Show in blocks by").selectOption("camera");
  await admin.getByLabel("Page before the block “chase”").fill("Now you follow the car.");
  // Changing one's mind: a condition goes, and a factor is renamed.
  await admin.getByRole("button", { name: /^Remove spatial, latency 300 ms, chase: 2$/ }).click();
  await admin.getByLabel("Factor 2", { exact: true }).fill("viewpoint");
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Save", exact: true }).click();
  await expect(admin.getByText("All changes saved")).toBeVisible();
  await admin.getByRole("button", { name: "Preview as a participant" }).click();
  await expect(admin.getByRole("link", { name: "Preview as slow" })).toBeVisible();
  await admin.keyboard.press("Escape");
  const { protocol } = await server.admin.get(path);
  expect(protocol.groups.map(({ name, conditions }) => [name, conditions.length])).toEqual([
    ["latencyMs 50", 4],
    ["slow", 3],
  ]);
  expect(protocol.blocks).toEqual({ by: "viewpoint", pages: [{ value: "chase", text: "Now you follow the car." }] });

  await admin.goto(`/admin${path}/rehearse`);
  await admin.getByLabel("Studies of each size").fill("5");
  await admin.getByRole("button", { name: "Rehearse", exact: true }).click();
  await expect(admin.getByText("for all 2 groups together")).toBeVisible();
  await admin.getByRole("button", { name: "Fill with 24 simulated raters" }).click();
  await expect(admin.getByText("24 simulated sessions")).toBeVisible();
  await admin.goto(`/admin${path}/results/groups?stage=simulated`);
  await expect(admin.getByRole("table", { name: "Differences between groups" })).toContainText(
    "in slow (n\u00a0=\u00a012)",
  );
  await expectAccessible(admin);
  await admin.goto(`/admin${path}/results/publish?stage=simulated`);
  await expect(admin.getByRole("main")).toContainText("12 were in “latencyMs 50” and 12 were in “slow”");
  await expect(admin.getByRole("main")).toContainText("A session had 4 or 3 test trials");
  await admin.goto(`/admin${path}/sessions?stage=simulated`);
  await expect(admin.getByRole("columnheader", { name: "Group" })).toBeVisible();
});

test("a study of two groups and two languages screens one person out, and the export says who saw what", async ({
  browser,
  server,
  service,
}) => {
  const [fine, coarse, shared] = shortProtocol({}, [1, 2, 3]).conditions;
  const protocol = shortProtocol({
    conditions: [fine, coarse, shared].map((condition) => ({
      ...condition,
      factors: { part: condition === shared ? "shared" : "own" },
    })),
    groups: [
      { name: "arm-fine", conditions: [fine.name, shared.name] },
      { name: "arm-coarse", conditions: [coarse.name, shared.name] },
    ],
    blocks: { by: "part", pages: [{ value: "own", text: "Look closely." }] },
    languages: ["en", "de"],
    translations: { de: { "blocks/pages/0/text": { original: "Look closely.", text: "Sehen Sie genau hin." } } },
    eligibility: [
      {
        kind: "choice",
        id: "drives",
        label: "Do you drive?",
        options: [{ label: "Yes" }, { label: "No", screensOut: true }],
      },
    ],
  });
  const recruitment = { service: "other", screenedOutUrl: `${service.url}/out?id={id}` };
  const study = await openStudy(server, { protocol, recruitment });
  const stored = (await server.admin.get(study.path)).protocol;
  const received = [];
  const arrive = async (id, language, answer) => {
    const page = await browser.newPage({ viewport: SMALL_WINDOW, locale: language });
    page.on(
      "response",
      (response) =>
        /json|html/.test(response.headers()["content-type"]) && received.push(response.text().catch(() => "")),
    );
    const person = participant(waitingForApp(page), inLanguage(stored, language).words);
    await person.consent(`${study.joinUrl}?id=${id}`);
    await page.getByRole("radio", { name: answer, exact: true }).check();
    await person.button("continue").click();
    return person;
  };

  const turnedAway = await arrive("out", "de", "Nein");
  await turnedAway.heading("screenedOutTitle").waitFor();
  await turnedAway.page.getByRole("link").click();
  await expect.poll(() => service.visits).toEqual(["/out?id=out"]);
  await turnedAway.page.close();
  for (const [language, yes, rating, blockPage] of [
    ["de", "Ja", 6, /Teil 1 von 2\s*Sehen Sie genau hin/],
    ["en", "Yes", 2, /Part 1 of 2\s*Look closely/],
  ]) {
    const person = await arrive(language, language, yes);
    await person.heading("instructionsTitle").waitFor();
    await person.button("continue").click();
    await expect(person.page.getByRole("main")).toContainText(blockPage);
    await person.finish(() => ({ ratings: [rating, rating] }));
    await person.page.close();
  }

  expect((await Promise.all(received)).join()).not.toMatch(/arm-|spatial|screensOut/);
  const people = await exported(server, study, "participants");
  expect(people.map(({ status, language }) => [status, language])).toEqual([
    ["screened-out", "de"],
    ["finished", "de"],
    ["finished", "en"],
  ]);
  expect(people.map(({ group }) => group).sort()).toEqual(["", "arm-coarse", "arm-fine"]);
  const rows = await exported(server, study, "ratings");
  expect(rows.map((row) => [row.group, row.language, row.stimulus, row.part, row.blockPosition, row.accuracy])).toEqual(
    people.slice(1).flatMap(({ group, language }) => {
      const rating = language === "de" ? "6" : "2";
      return [
        [group, language, group === "arm-fine" ? fine.name : coarse.name, "own", "1", rating],
        [group, language, shared.name, "shared", "2", rating],
      ];
    }),
  );
  const { scales } = await server.admin.get(`${study.path}/results`);
  expect(scales.accuracy.stimuli[shared.name]).toMatchObject({ n: 2, mos: 4 });
});
