import { startServer } from "../tests/support/server";
import { answer, finish, join, openStudy, PLAYBACK, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible, OWNER, test, waitingForApp } from "./fixtures";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const goToTab = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("a newcomer follows the printed link, makes a study, opens it, copies its link and closes it", async ({
  page,
  context,
}) => {
  const server = await startServer();
  try {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(server.setupUrl);
    await expectAccessible(page);
    await page.getByLabel("Name").fill(OWNER.name);
    await page.getByLabel("Email address").fill(OWNER.email);
    await page.getByLabel("Password").fill(OWNER.password);
    await click(page, "Create account");
    await expect(page.getByRole("row", { name: /Demo.*Open: live/ })).toBeVisible();
    await expectAccessible(page);

    await goToTab(page, "New study");
    await expect(page.getByRole("textbox")).toHaveCount(2);
    await page.getByLabel("Title").fill("Café racers");
    await expectAccessible(page);
    await click(page, "Create study");
    await click(page, "Open as a pilot");
    await expect(page.getByText("Open: pilot")).toBeVisible({ timeout: 120_000 });
    await click(page, "Copy: Link for participants");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${server.url}/s/cafe-racers`);
    await expectAccessible(page);
    await click(page, "Close to new participants");
    await expect(page.getByText("Nobody new can join")).toBeVisible();

    await click(page, "Sign out");
    await page.getByLabel("Email address").fill(OWNER.email);
    await page.getByLabel("Password").fill("not the password");
    await click(page, "Sign in");
    await expect(page.getByText("the password is wrong")).toBeVisible();
    await expectAccessible(page);
    await page.goto(server.setupUrl);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  } finally {
    await server.stop();
  }
});

test("a researcher finds a session, replays a trial, excludes it, pays it and erases it, and markup stays text", async ({
  admin,
  server,
}) => {
  const questionnaires = { before: [{ kind: "text", id: "job", label: MARKUP }] };
  const protocol = shortProtocol({ questionnaires }, [1]);
  protocol.conditions[0].name = MARKUP;
  const study = await openStudy(server, { protocol });
  await server.admin.patch(study.path, { title: MARKUP });
  await admin.goto(`/admin/studies/${study.id}/sessions`);
  await expect(admin.getByText("Nobody has joined this stage")).toBeVisible();

  const session = await join(server, study, { externalId: MARKUP });
  await session.api.put("/session/questionnaires/before", { answers: { job: MARKUP } });
  const playback = { ...PLAYBACK, gaps: [{ t: 0.2, ms: 80 }] };
  await finish(session, () => answer(2, 6, { comment: MARKUP, playback, continuous: [{ t: 0.5, level: "poor" }] }));
  const other = await join(server, study);
  await expect(admin.getByRole("link", { name: other.participant })).toBeVisible();
  await admin.getByRole("searchbox").fill(MARKUP);
  await click(admin, "Find");
  await expect(admin.getByRole("link", { name: other.participant })).toBeHidden();
  await expectAccessible(admin);

  await goToTab(admin, session.participant);
  await expect(admin.getByRole("row", { name: `0 ${MARKUP} 2 Very Poor 6 Very Good ${MARKUP}` })).toBeVisible();
  await expect(admin.locator("main img, main b")).toHaveCount(0);
  await expectAccessible(admin);
  await goToTab(admin, "Replay trial 0");
  await expect(admin.getByRole("img", { name: /Error, packets, dropped frames/ })).toContainText("Poor");
  await expect(admin.locator("canvas")).toBeVisible();
  await expectAccessible(admin);
  await admin.goBack();

  await click(admin, "Exclude");
  await admin.getByLabel("Reason").fill("careless");
  await expectAccessible(admin);
  await click(admin, "Exclude from the results");
  await click(admin, "Mark payment");
  await admin.getByRole("combobox").selectOption("To pay");
  await click(admin, "Save");
  await expect(admin.getByRole("dialog")).toBeHidden();
  expect((await server.admin.csv(`${study.path}/payments.csv`))[0]).toMatchObject({
    payment: "approved",
    exclusionReason: "careless",
  });

  await click(admin, "Erase");
  await admin.getByLabel("to confirm").fill(session.participant);
  await click(admin, "Erase for good");
  await expect(admin.getByRole("link", { name: other.participant })).toBeVisible();
  expect(await server.admin.csv(`${study.path}/participants.csv`)).toMatchObject([{ participant: other.participant }]);
});

test("recruitment gives Prolific's link, a lab code and single-use links", async ({ admin, server }) => {
  const study = await openStudy(server);
  await admin.goto(`/admin/studies/${study.id}/recruit`);
  await admin.getByLabel("Service").selectOption("Prolific");
  await admin.getByLabel("Completion code", { exact: true }).fill("C0FFEE");
  await admin.getByLabel("Target number of sessions").fill("40");
  await click(admin, "Save recruitment");
  await expect(admin.getByRole("textbox", { name: "Link for participants" })).toHaveValue(
    /\?PROLIFIC_PID=\{\{%PROLIFIC_PID%\}\}&STUDY_ID=/,
  );
  await expect(admin.getByRole("img", { name: `QR code for ${study.joinUrl}?lab=1` })).toBeVisible();
  await click(admin, "Make links");
  await expect(admin.getByText("0 of 10 have been used")).toBeVisible();
  await expectAccessible(admin);
  expect(await finish(await join(server, study))).toEqual({
    completionCode: "C0FFEE",
    returnUrl: "https://app.prolific.com/submissions/complete?cc=C0FFEE",
  });
});

test("an owner invites a colleague as a viewer, makes and revokes a token, and finds it all in the log", async ({
  admin,
  server,
  browser,
}) => {
  const study = await openStudy(server);
  await admin.goto("/admin/people");
  await click(admin, "Invite a researcher");
  const link = await admin.getByRole("textbox", { name: "One-time link" }).inputValue();
  await expectAccessible(admin);
  const colleague = waitingForApp(await browser.newPage());
  await colleague.goto(link);
  await colleague.getByLabel("Name").fill(MARKUP);
  await colleague.getByLabel("Email address").fill("colleague@example.org");
  await colleague.getByLabel("Password").fill(OWNER.password);
  await click(colleague, "Create account");
  await expect(colleague.getByText("You have no studies yet")).toBeVisible();

  await admin.goto(`/admin/studies/${study.id}/settings`);
  await click(admin, "Add or change a member");
  await admin.getByLabel("Email address").fill("colleague@example.org");
  await click(admin, "Save");
  await expect(admin.getByRole("row", { name: `${MARKUP} colleague@example.org viewer` })).toBeVisible();
  await expectAccessible(admin);
  await colleague.goto(`${server.url}/admin/studies/${study.id}`);
  await expect(colleague.getByText("View only")).toBeVisible();
  await expect(colleague.getByRole("button", { name: "Close to new participants" })).toBeHidden();
  await colleague.close();

  await goToTab(admin, "Account");
  await click(admin, "New token");
  await admin.getByLabel("Name").fill(MARKUP);
  await click(admin, "Make the token");
  await expect(admin.getByRole("textbox", { name: "New token" })).toHaveValue(/^ghostlap_/);
  await expectAccessible(admin);
  await click(admin, "Revoke");
  await expect(admin.getByRole("textbox", { name: "New token" })).toBeHidden();
  await goToTab(admin, "Audit log");
  await expect(admin.getByRole("row", { name: `Revoked the API token "${MARKUP}"` })).toBeVisible();
  await expectAccessible(admin);
});

/** Runs in the page: what is wider than the screen, be it the page or a table that should have stacked its rows. */
function tooWide() {
  const boxes = [...document.querySelectorAll("div:has(> table [data-header])"), document.documentElement];
  return boxes
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => box.querySelector("caption, title").textContent);
}

test("at a phone's width no page scrolls sideways, however long the names", async ({ admin, server }) => {
  const long = "W".repeat(40);
  const protocol = shortProtocol(
    {
      groups: [{ name: long }, { name: "other" }],
      questionnaires: { before: [{ kind: "text", id: "job", label: long }] },
    },
    [1],
  );
  Object.assign(protocol.conditions[0], { name: long, family: long });
  const study = await openStudy(server, { protocol });
  await server.admin.patch(study.path, { title: long });
  const session = await join(server, study, { externalId: long });
  await session.api.put("/session/questionnaires/before", { answers: { job: long } });
  await finish(session, () => answer(2, 6, { comment: long }));

  await admin.setViewportSize({ width: 390, height: 844 });
  const one = `/sessions/${session.participant}`;
  const ofStudy = ["", "/recruit", "/rehearse", "/sessions", one, `${one}/0`, "/results", "/settings", "/design"];
  const others = [
    "",
    "/studies/new",
    "/studies/none",
    "/workbench",
    "/library",
    "/analyse",
    "/manual",
    "/account",
    "/people",
    "/log",
  ];
  for (const path of [...others, ...ofStudy.map((page) => study.path + page)]) {
    await admin.goto(`/admin${path}`);
    expect.soft(await admin.evaluate(tooWide), path).toEqual([]);
  }
  for (const section of await admin
    .getByRole("navigation", { name: "Sections of the design" })
    .getByRole("button")
    .all()) {
    await section.click();
    expect.soft(await admin.evaluate(tooWide), await section.innerText()).toEqual([]);
  }
});

/** Runs in the page: the title's part of each answer from the server comes late, and every title shown is noted. */
function delayTitles() {
  const { fetch } = window;
  window.fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.headers.get("content-type") !== "text/x-component") return response;
    const rows = (await response.text()).split(/(?<=\n)/);
    const isTitle = (row) => row.includes('["$","title"');
    const body = new ReadableStream({
      async start(stream) {
        stream.enqueue(rows.filter((row) => !isTitle(row)).join(""));
        await new Promise((resolve) => setTimeout(resolve, 300));
        stream.enqueue(rows.filter(isTitle).join(""));
        stream.close();
      },
    });
    const late = new Response(body.pipeThrough(new TextEncoderStream()), response);
    return Object.defineProperty(late, "url", { value: response.url });
  };
  const titles = new Set([document.title]);
  new MutationObserver(() => titles.add(document.title)).observe(document, { subtree: true, childList: true });
  return titles;
}

test("a page always has its title, while it is refreshed and on the way to the next", async ({ admin, server }) => {
  const study = await openStudy(server);
  await admin.goto(`/admin/studies/${study.id}/recruit`);
  const titles = await admin.evaluateHandle(delayTitles);
  await click(admin, "Make links");
  await expect(admin.getByText("0 of 10 have been used")).toBeVisible();
  await goToTab(admin, "Results");
  await expect(admin.getByText("There are no live ratings yet")).toBeVisible();
  await goToTab(admin, "Account");
  await expect(admin).toHaveTitle("Account · Ghostlap");
  expect(await titles.evaluate((seen) => [...seen])).toEqual(["A short study · Ghostlap", "Account · Ghostlap"]);
});
