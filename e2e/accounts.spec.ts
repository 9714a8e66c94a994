import { newResearcher, PASSWORD } from "../tests/support/accounts";
import { finish, join, openStudy } from "../tests/support/studies";
import { expect, expectAccessible, test } from "./fixtures";

const click = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("an owner follows a link through signing in, deletes a study, hands over and leaves", async ({ page, server }) => {
  const [owner, heir] = [await newResearcher(server, "owner", "Ana"), await newResearcher(server, "researcher", "Ben")];
  const study = await openStudy(server);
  await finish(await join(server, study));
  await join(server, study);
  const signIn = async () => {
    await page.getByLabel("Email address").fill(owner.email);
    await page.getByLabel("Password").fill(PASSWORD);
    await click(page, "Sign in");
  };

  // A damaged fragment, because the workbench leaves such a one as it is.
  await page.goto("/admin/workbench?from=mail#abcz");
  await signIn();
  await expect(page.getByText("This address is damaged")).toBeVisible();
  await expect(page).toHaveURL(`${server.url}/admin/workbench?from=mail#abcz`);
  await page.context().clearCookies();
  await page.evaluate("next.router.push('/admin/library?page=1#kept')");
  await signIn();
  await expect(page).toHaveURL(`${server.url}/admin/library?page=1#kept`);

  await page.goto(`/admin/studies/${study.id}/settings`);
  await expect(page.getByRole("button", { name: "Delete this study" })).toBeDisabled();
  await server.admin.post(`${study.path}/close`);
  await page.reload();
  await server.admin.post(`${study.path}/invitations`, { count: 3 });
  await click(page, "Delete this study");
  await expect(page.getByRole("dialog")).toContainText(/2 live sessions.*3 single-use links.*1 participant may still/);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("The live data set").click()]);
  expect([await download.failure(), download.suggestedFilename()]).toEqual([null, `${study.slug}-live.zip`]);
  await page.getByLabel("to confirm").fill("yes");
  await click(page, "Delete for good");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(study.slug);
  await page.getByLabel("to confirm").fill(study.slug);
  await click(page, "Delete for good");
  await expect(page).toHaveURL(`${server.url}/admin`);
  await page.goto("/admin/log");
  await expect(page.getByRole("row", { name: `"${study.slug}", and its 2 sessions` })).toContainText("(deleted)");

  await page.goto("/admin/people");
  await click(page, "Invite an owner");
  await click(page, "Make the link");
  await click(page.getByRole("dialog", { name: "Invitation for an owner" }), "Close");
  await click(page.getByRole("row", { name: `Ben ${heir.email}` }), "Make owner");
  await click(page, "Make them an owner");
  await expect(page.getByRole("row", { name: `Ben ${heir.email} owner` })).toBeVisible();
  await expectAccessible(page);
  const link = page.getByRole("row", { name: `Creates an owner's account ${owner.email}` });
  await click(link, "Revoke");
  await expect(link).toBeHidden();
  await click(page.getByRole("row", { name: `Ana You ${owner.email}` }), "Remove");
  await page.getByLabel("to confirm").fill(owner.email);
  await click(page, "Remove my account");
  await expect(page).toHaveURL(`${server.url}/sign-in`);
});
