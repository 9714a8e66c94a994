import { shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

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
  await expect(admin.getByRole("link", { name: "Preview as slow" })).toBeVisible();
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
