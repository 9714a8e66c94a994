import { DEFAULT_WORDS } from "../lib/protocol/words";
import { finish, join, openStudy, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";
import { participant, SMALL_WINDOW } from "./take-study";

// This window fails the device check at once, which spares the drawing.
const NARROW = { width: 600, height: 520 };

const wayBack = (page) => page.getByRole("link", { name: DEFAULT_WORDS.returnToService });

test("a link with no id asks for one, consent is to the text shown, and a return is told what is stored", async ({
  page,
  person,
  server,
}) => {
  const withConsent = (consent) => shortProtocol({ pages: { consent } });
  const recruitment = { service: "sona", returnUrl: "https://sona.example.org/credit?survey_code={id}" };
  const study = await openStudy(server, { protocol: withConsent("The first text"), recruitment });
  const main = page.getByRole("main");
  await page.setViewportSize(NARROW);
  await page.goto(`${study.joinUrl}?id=%25SURVEY_CODE%25`);
  await page.getByLabel(DEFAULT_WORDS.idLabel).fill(" 7&8 ");
  await expect(person.button("consent")).toBeHidden();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(main).toContainText(/Your window is 600 × 520.*The first text/);

  await server.admin.patch(study.path, { protocol: withConsent("The second text") });
  await server.admin.post(`${study.path}/open`, { stage: "pilot" });
  await person.button("consent").click();
  await expect(main).toContainText(/The study changed.*The second text/);
  await person.button("noConsent").click();
  await expect(main).toContainText(DEFAULT_WORDS.declined);
  await person.button("backToConsent").click();
  await person.button("consent").click();
  const pseudonym = await person.pseudonym();
  await server.admin.post(`${study.path}/open`, { stage: "live" });
  await page.reload();
  expect(await person.pseudonym()).toBe(pseudonym);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await person.button("noConsent").click();
  await expect(main).toContainText(DEFAULT_WORDS.declinedEarlier);
  await person.button("withdraw").click();
  await person.button("confirmWithdraw").click();
  await expect(main).toContainText(pseudonym + DEFAULT_WORDS.idKept);
  await expect(wayBack(page)).toHaveAttribute("href", "https://sona.example.org/");
  expect(await exported(server, study, "payments", "pilot")).toMatchObject([
    { externalId: "7&8", status: "withdrawn" },
  ]);
  expect(await exported(server, study, "payments")).toEqual([]);
});

test("a phone is turned away before consent, and someone whose place was taken meanwhile gets another or is told", async ({
  browser,
  page,
  person,
  server,
}) => {
  const recruitment = { targetSessions: 1, noConsentUrl: "https://example.org/left" };
  const study = await openStudy(server, { recruitment });
  const phone = participant(
    await browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true }),
  );
  await phone.page.goto(study.joinUrl);
  await expect(phone.page.getByRole("main")).toContainText("Please open your link on a device with a larger screen");
  await expect(phone.button("consent")).toBeHidden();
  await phone.page.close();

  const loseThePlace = async (each) => {
    await page.setViewportSize(NARROW);
    await person.consent(each.joinUrl);
    await expect.poll(() => exported(server, each, "participants")).toMatchObject([{ devicePassed: "false" }]);
    await join(server, each);
    await page.setViewportSize(SMALL_WINDOW);
  };
  await loseThePlace(study);
  await person.heading("fullTitle").waitFor();
  await expect(wayBack(page)).toHaveAttribute("href", recruitment.noConsentUrl);

  const roomy = await openStudy(server);
  await loseThePlace(roomy);
  await person.heading("instructionsTitle").waitFor();
  expect(await exported(server, roomy, "participants")).toMatchObject([
    { place: "1", devicePassed: "true" },
    { place: "0" },
  ]);
});

test("a session that is withdrawn or erased elsewhere stops, and leaves nothing for the lab's next user", async ({
  page,
  person,
  server,
}) => {
  const study = await openStudy(server, { protocol: shortProtocol({}, [1]) });
  const sessionPath = async () => `${study.path}/sessions/${await person.pseudonym()}`;
  await person.start(`${study.joinUrl}?lab=1&id=ann`);
  await server.admin.patch(await sessionPath(), { withdrawn: true });
  await person.trial();
  await person.heading("withdrawnTitle").waitFor();
  await expect(page.getByRole("main")).toContainText(DEFAULT_WORDS.idKept);
  await expect(person.code).toBeHidden();
  expect(await server.admin.get(`${study.path}/ids-to-pay.csv`)).toBe("");

  await person.button("nextParticipant").click();
  await person.button("consent").click();
  await person.prepare();
  const erased = await person.pseudonym();
  await server.admin.delete(await sessionPath());
  await person.trial({ comment: "Something personal" });
  await person.heading("erasedTitle").waitFor();
  await expectAccessible(page);
  await person.button("nextParticipant").click();
  await person.button("consent").waitFor();
  await expect(page.getByText(DEFAULT_WORDS.saveAnswers)).toBeHidden();
  const leftBehind = await page.evaluate(async () => {
    const settled = (request) =>
      new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open("ghostlap"));
    return JSON.stringify([
      await settled(database.transaction("outbox").objectStore("outbox").getAll()),
      localStorage,
      sessionStorage,
    ]);
  });
  expect(leftBehind).not.toMatch(new RegExp(`personal|${erased}`));
});

test("a researcher's pages say who gets in, keep a colleague's settings, and show every answer", async ({
  admin,
  server,
}) => {
  const question = { kind: "text", label: "How tired are you?" };
  const questionnaires = { before: [{ ...question, id: "fresh" }], after: [{ ...question, id: "worn" }] };
  const study = await openStudy(server, { protocol: shortProtocol({ questionnaires }) });
  const click = (name) => admin.getByRole("button", { name, exact: true }).click();
  const main = admin.getByRole("main");
  await admin.goto(`/admin${study.path}/recruit`);
  await server.admin.patch(study.path, { recruitment: { invitationOnly: true } });
  await admin.getByLabel("Target number of sessions").fill("1");
  await click("Save recruitment");
  await expect(main).toContainText("“Admit only people with a single-use link” is on");
  await click("Save recruitment");
  await expect(main).toContainText("Saved. It applies at once");
  await expect(main).toContainText("There is no lab link");
  expect((await server.admin.get(study.path)).recruitment).toMatchObject({ invitationOnly: true, targetSessions: 1 });

  await server.admin.patch(study.path, { protocol: shortProtocol() });
  await admin.goto(`/admin${study.path}`);
  await expect(main).toContainText("Only someone with a single-use link joins version 1");
  const [link] = (await server.admin.post(`${study.path}/invitations`, { count: 1 })).links;
  const session = await join(server, study, { invitation: new URL(link).searchParams.get("invite") });
  await click("Discard the edits");
  await click("Discard for good");
  await expect(main).toContainText("The study is full");
  await expect(main).not.toContainText("has been edited");

  await session.api.put("/session/questionnaires/before", { answers: { fresh: "Not at all" } });
  await session.api.put("/session/questionnaires/after", { answers: { worn: "Very" } });
  await finish(session);
  const path = `${study.path}/sessions/${session.participant}`;
  await server.admin.patch(path, { payment: { status: "refused", reason: "Too fast" } });
  await admin.goto(`/admin${path}`);
  await expect(admin.getByRole("row", { name: question.label })).toHaveText([/Not at all/, /Very/]);
  await click("Mark payment");
  await admin.getByRole("combobox").selectOption("Paid");
  await click("Save");
  await expect.poll(() => server.admin.get(path)).toMatchObject({ payment: "paid", paymentReason: null });
});
