import { join, openStudy, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";
import { SMALL_WINDOW } from "./take-study";

// This window fails the device check at once, which spares these tests the drawing.
test.use({ viewport: { width: 600, height: 520 } });

test("a landing page that is left or declined uses no place, runs no markup and calls no third party", async ({
  page,
  person,
  server,
  service,
}) => {
  const consent = `# Read **this**\n\n<img src=x onerror="document.title='ran'">\n\n![A logo](${service.url}/logo.png) [More](javascript:alert(1))`;
  const study = await openStudy(server, {
    protocol: shortProtocol({ pages: { consent } }),
    recruitment: { invitationOnly: true, idParameter: "code", noConsentUrl: `${service.url}/declined?who={id}` },
  });
  await page.goto(study.joinUrl);
  await person.heading("notInvitedTitle").waitFor();
  await expectAccessible(page);

  const [link] = (await server.admin.post(`${study.path}/invitations`, { count: 1 })).links;
  await page.goto(`${link}&code=a%26b`);
  await expect(page.getByRole("heading", { name: "Read this" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(`<img src=x onerror="document.title='ran'">`);
  await expect(page.getByText("A logo")).toBeVisible();
  await expect(page.locator("main img, a[href^=javascript]")).toHaveCount(0);
  await person.button("noConsent").click();
  await expectAccessible(page);
  await page.getByRole("link").click();
  await expect.poll(() => service.visits).toEqual(["/declined?who=a%26b"]);
  expect(await exported(server, study, "participants")).toEqual([]);

  await person.consent(link);
  await person.pseudonym();
  await page.goto(link.replace(/invite=.*/, "invite=unknown"));
  await person.heading("notInvitedTitle").waitFor();
  expect(await exported(server, study, "participants")).toMatchObject([{ place: "0", status: "unfinished" }]);
});

test("each id has its own session, a lost reply makes no second one, and closing stops only newcomers", async ({
  page,
  person,
  server,
}) => {
  const study = await openStudy(server, { recruitment: { idParameter: "PROLIFIC_PID" } });
  const linkOf = (id: string) => `${study.joinUrl}?PROLIFIC_PID=${encodeURIComponent(id)}&STUDY_ID=s1&SESSION_ID=x1`;
  const joins = [];
  await page.route("**/join/*", async (route) => {
    joins.push(route.request().postDataJSON());
    const response = await route.fetch();
    await (joins.length === 1 ? route.abort() : route.fulfill({ response }));
  });
  const pseudonyms = [];
  for (const id of ["{{%PROLIFIC_PID%}}", "ann", "bob"]) {
    await person.consent(linkOf(id));
    pseudonyms.push(await person.pseudonym());
  }
  expect(joins).toHaveLength(4);
  expect(joins[2]).toMatchObject({ externalId: "ann", recruitment: { STUDY_ID: "s1", SESSION_ID: "x1" } });
  expect(await exported(server, study, "payments")).toMatchObject(
    ["", "ann", "bob"].map((externalId, index) => ({ externalId, participant: pseudonyms[index] })),
  );

  await server.admin.post(`${study.path}/close`);
  await page.goto(linkOf("ann"));
  expect(await person.pseudonym()).toBe(pseudonyms[1]);
  await page.evaluate(() => localStorage.clear());
  await page.goto(linkOf("cy"));
  await person.heading("closedTitle").waitFor();
  await expectAccessible(page);
  await person.consent(linkOf("bob"));
  expect(await person.pseudonym()).toBe(pseudonyms[2]);

  await person.button("withdraw").click();
  await person.button("confirmWithdraw").click();
  await person.heading("withdrawnTitle").waitFor();
  await expect(person.code).toBeHidden();
  const statuses = (await exported(server, study, "participants")).map(({ status }) => status);
  expect(statuses).toEqual(["unfinished", "unfinished", "withdrawn"]);
});

test("a damaged clip is fetched again before the study goes on", async ({ page, person, server }) => {
  const study = await openStudy(server);
  await page.route("**/session/clips/1*", (route) => route.fulfill({ body: "half a clip" }));
  await person.consent(study.joinUrl);
  await expect(page.getByRole("main")).toContainText(/1 of 2 loaded.*Trying again/);
  await expectAccessible(page);
  await page.unrouteAll();
  await person.heading("unsuitableTitle").waitFor();
});

test("a full study says so before consent", async ({ page, person, server }) => {
  const study = await openStudy(server, { recruitment: { targetSessions: 1 } });
  await join(server, study);
  await page.goto(study.joinUrl);
  await person.heading("fullTitle").waitFor();
  await expectAccessible(page);
});

test("a small window, missing WebGL and a low frame rate are each explained, and nobody goes on to rate", async ({
  page,
  person,
  server,
  service,
}) => {
  const study = await openStudy(server, {
    protocol: shortProtocol({ device: { minFrameRate: 240 } }),
    recruitment: { unsuitableDeviceUrl: `${service.url}/unsuitable?who={id}` },
  });
  // With its renderer's name withheld, the browser tries the high quality first, as one with a graphics card does.
  await page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
    };
  });
  await person.consent(`${study.joinUrl}?id=ann`);
  await expect(page.getByRole("main")).toContainText("Your window is 600 × 520 pixels, and the study needs 768 × 520.");
  await expectAccessible(page);

  const restoreWebgl = await page.evaluateHandle(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = () => null;
    return () => Object.assign(HTMLCanvasElement.prototype, { getContext }) && null;
  });
  await page.setViewportSize(SMALL_WINDOW);
  await expect(page.getByRole("main")).toContainText("Your browser cannot draw 3D pictures");

  await restoreWebgl.evaluate((restore) => restore());
  await person.button("tryAgain").click();
  await person.heading("checkingDevice").waitFor();
  await expectAccessible(page);
  await person.heading("unsuitableTitle").waitFor();
  await expect(page.getByRole("main")).toContainText(/drew [\d.]+ frames a second, and the study needs 240/);
  await expect
    .poll(async () => (await exported(server, study, "participants"))[0])
    .toMatchObject({ devicePassed: "false", quality: "low", windowWidth: "768" });
  await page.getByRole("link").click();
  await expect.poll(() => service.visits).toEqual(["/unsuitable?who=ann"]);
});

test("a session keeps the quality that its first device check chose, in any browser", async ({
  page,
  person,
  server,
}) => {
  const study = await openStudy(server, { protocol: shortProtocol({}, [1]) });
  const { api } = await join(server, study, { externalId: "ann" });
  const found = { passed: true, webgl: true, frameRate: 60, quality: "high" };
  await api.put("/session/device", {
    ...found,
    ...SMALL_WINDOW,
    pixelRatio: 1,
    touch: false,
    browser: "other on other",
  });
  // Left to itself, this browser would choose the low quality, which has no antialiasing.
  await page.setViewportSize(SMALL_WINDOW);
  const isAntialiased = () =>
    page.locator("canvas").evaluate((canvas) => canvas.getContext("webgl2").getContextAttributes().antialias);
  await person.start(`${study.joinUrl}?id=ann`);
  await person.midClip(async () => expect(await isAntialiased()).toBe(true));
  expect(await exported(server, study, "participants")).toMatchObject([{ quality: "high" }]);
});

test("a researcher whom their own pilot turned away can start again on the edited design", async ({
  page,
  person,
  server,
}) => {
  const study = await openStudy(server, { stage: "pilot", protocol: shortProtocol({ device: { minFrameRate: 240 } }) });
  await page.setViewportSize(SMALL_WINDOW);
  await person.consent(study.joinUrl);
  await person.heading("unsuitableTitle").waitFor();
  const turnedAway = await person.pseudonym();
  await server.admin.patch(study.path, { protocol: shortProtocol() });
  await server.admin.post(`${study.path}/open`, { stage: "pilot", waitSeconds: 50 });
  await person.button("nextParticipant").click();
  await page.getByRole("dialog").getByRole("button", { name: "Next participant" }).click();
  await person.button("consent").click();
  await person.prepare();
  expect(await person.pseudonym()).not.toBe(turnedAway);
});
