import { answer, finish, join, openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

const LEVELS = [1, 2, 4];

test("a researcher rehearses from a pilot, cancels a long run, and fills and clears the simulated stage", async ({
  server,
  admin,
}) => {
  const conditions = LEVELS.map((level) => ({
    name: `spatial ${level}`,
    family: "spatial",
    level,
    clips: [shortRecipe(level, 4)],
  }));
  const study = await openStudy(server, { protocol: shortProtocol({ conditions }), stage: "pilot" });
  for (let person = 0; person < 4; person++) {
    const session = await join(server, study);
    const { trials } = await server.admin.get(`${study.path}/sessions/${session.participant}`);
    await finish(session, ({ index }) => answer(7 - LEVELS.indexOf(trials[index].level) - Number(index === person)));
  }
  await admin.goto(`/admin${study.path}/rehearse`);
  await expect(admin.getByLabel("Start from the pilot (4 participants)")).toBeChecked();
  await admin.getByLabel("Studies of each size").fill("1000");
  await admin.getByRole("button", { name: "Rehearse", exact: true }).click();
  await admin.getByRole("button", { name: "Cancel" }).click();

  await admin.getByLabel("Studies of each size").fill("5");
  await admin.getByRole("button", { name: "Rehearse", exact: true }).click();
  const needed = admin.getByRole("table", { name: "Participants needed" });
  await expect(needed.getByRole("row", { name: /Acceptability thresholds/ })).toContainText("0 of 1");
  await expect(admin.getByRole("table", { name: "Levels to add" })).toContainText("threshold lies beyond");
  await admin.getByLabel(/Scores to within/).fill("0.01");
  await expect(needed.getByRole("row", { name: /Mean scores/ })).toContainText("over 100");
  await admin.getByText("Power of a test").click();
  await admin.getByLabel(/Difference to find/).fill("0.25");
  await admin.getByLabel(/Equivalence margin/).fill("0.3");
  await expect(admin.getByText(/true difference of 0.25 points, you need \d+ participants/)).toBeVisible();
  await expect(admin.getByRole("table", { name: "Power" })).toContainText("Equivalence within ±0.3 points");
  await admin.getByRole("combobox", { name: "Compare" }).selectOption("spatial 4");
  await expect(admin.getByText("The figures below are for earlier settings.")).toBeVisible();
  await admin.getByRole("button", { name: "Rehearse again" }).click();
  await expect(admin.getByText(/Paired t tests of spatial 4 against spatial 1, at the 5% level/)).toBeVisible();
  await admin.getByText("How simulated raters rate").click();
  await expectAccessible(admin);

  await admin.getByRole("button", { name: "Fill with 24 simulated raters" }).click();
  await expect(admin.getByRole("link", { name: "See the simulated results" })).toHaveAttribute(
    "href",
    /results\?stage=simulated$/,
  );
  await expect(admin.getByText("24 simulated sessions")).toBeVisible();
  await admin.getByRole("button", { name: "Clear" }).click();
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Delete simulated sessions" }).click();
  await expect(admin.getByRole("button", { name: "Fill with 24 simulated raters" })).toBeVisible();
});
