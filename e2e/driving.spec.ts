import { DEFAULT_WORDS as WORDS } from "../lib/protocol/words";
import { drivingProtocol, openStudy, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, flagsOf, plugInGamepad, setHidden, simulateScreen, test } from "./participant-fixtures";

const [SPATIAL] = drivingProtocol().conditions;
const lasting = (seconds: number, more = {}) => ({ ...SPATIAL.clips[0], seconds, ...more });

async function replayedRows(server, study) {
  await expect
    .poll(async () => (await exported(server, study, "ratings")).some(({ replay }) => replay === "waiting"))
    .toBe(false);
  return exported(server, study, "ratings");
}

async function reachControls(person, url: string) {
  await person.page.goto(url);
  await expect(person.page.getByText(WORDS.needsControls)).toBeVisible();
  await person.button("consent").click();
  await person.heading("instructionsTitle").waitFor();
  await person.button("continue").click();
  await person.heading("controlsTitle").waitFor();
}

test("a participant learns the keys, passes the practice at a second try, is interrupted, and is replayed exactly", async ({
  page,
  person,
  server,
  admin,
}) => {
  const protocol = drivingProtocol({ conditions: [{ ...SPATIAL, clips: [lasting(3)] }], practice: [lasting(6)] });
  const study = await openStudy(server, { protocol });
  await reachControls(person, study.joinUrl);
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByText(`${WORDS.steerLeft} ✓`)).toBeVisible();
  await expectAccessible(page);
  await person.button("continue").click();

  await expect(page.getByText("Follow the blue car, about 40 m behind it.")).toBeVisible();
  await person.button("startDriving").click();
  await expect(page.getByText(WORDS.practiceTooSlow)).toBeVisible();
  await expect(page.getByText("Tries left: 2")).toBeVisible();
  await person.button("tryAgain").click();
  await page.keyboard.down("KeyW");
  await expect(page.getByText(WORDS.tooClose)).toBeVisible();
  await page.keyboard.up("KeyW");
  await expect(page.getByText(WORDS.practicePassed)).toBeVisible();
  await person.rate();

  const driveOff = page.getByText(WORDS.driveOff);
  await person.button("startDriving").click();
  await page.keyboard.down("ArrowLeft");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await person.button("startDriving").click();
  await driveOff.waitFor();
  await setHidden(page, true);
  await setHidden(page, false);
  await expect(page.getByText(WORDS.hiddenNote)).toBeVisible();
  await person.button("startDriving").click();
  await driveOff.waitFor();
  // The left key was never let go, and must not be taken for held.
  await page.keyboard.down("ArrowUp");
  await person.heading("ratingTitle").waitFor();
  await page.keyboard.down("ArrowUp");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.keyboard.up("ArrowUp");
  await person.rate({ ratings: [3] });
  await person.code.waitFor();

  const [practice, tested] = await replayedRows(server, study);
  expect([practice, tested]).toMatchObject(
    Array(2).fill({ replay: "agrees", inputDevice: "keyboard", offRoadSeconds: "0" }),
  );
  expect(flagsOf(tested)).toEqual(["hidden", "replayed"]);
  expect(Number(tested.drivenMetres)).toBeGreaterThan(1);
  expect(Number(tested.inputToFrameMs)).toBeGreaterThanOrEqual(0);
  const path = `${study.path}/sessions/${tested.participant}`;
  expect((await server.admin.get(`${path}/drives/1`)).inputs.map((input) => input.slice(1))).toEqual([[0, 1, 0]]);

  await admin.goto(`/admin${path}/0`);
  await expect(admin.getByRole("list", { name: "Cars" })).toContainText(
    "The participant's carBlue carBlue car, where it truly is",
  );
  await expect(admin.getByText("Matches every checksum")).toBeVisible();
});

test("a gamepad drives at 30, 60 and 144 frames a second, each replayed exactly, and unplugging it starts the trial again", async ({
  page,
  person,
  server,
}) => {
  const rates = [30, 60, 144];
  const conditions = rates.map((seed) => ({ name: `seed ${seed}`, clips: [lasting(1, { seed, controlDelayMs: 50 })] }));
  const study = await openStudy(server, { protocol: drivingProtocol({ conditions }) });
  await reachControls(person, study.joinUrl);
  await page.evaluate(plugInGamepad);
  const screen = await page.evaluateHandle(simulateScreen);
  await expect(page.getByText(`${WORDS.accelerate} ✓`)).toBeVisible();
  await person.button("continue").click();
  await screen.evaluate((own) => void Object.assign(own, { hertz: 10_000 }));
  await person.button("startDriving").click();
  await page.getByText(WORDS.driveOff).waitFor();
  await page.evaluate(() => dispatchEvent(new Event("gamepaddisconnected")));
  await expect(page.getByText(WORDS.controlsLostNote)).toBeVisible();
  for (const hertz of rates) {
    await screen.evaluate((own, rate) => void Object.assign(own, { hertz: rate }), hertz);
    await person.button("startDriving").click();
    await person.heading("ratingTitle").waitFor();
    await person.rate();
  }
  await person.code.waitFor();
  const rows = await replayedRows(server, study);
  expect(rows).toMatchObject(
    ["33.3", "16.7", "6.9"].map((frameMs) => ({ replay: "agrees", inputDevice: "gamepad", frameMs })),
  );
  for (const { drivenMetres, steeringReversals } of rows)
    expect([drivenMetres > 1, steeringReversals > 0]).toEqual([true, true]);
});

test("a tablet is warned before consent, three failed tries end kindly, and a study that only watches loads no physics", async ({
  browser,
  server,
}) => {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, hasTouch: true, isMobile: true });
  const scripts = [];
  page.on(
    "response",
    (response) =>
      response.url().endsWith(".js") &&
      scripts.push(
        response.body().then(
          ({ length }) => length,
          () => 0,
        ),
      ),
  );
  const largestScript = async () => Math.max(...(await Promise.all(scripts)));
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  await page.goto((await openStudy(server, { protocol: shortProtocol() })).joinUrl);
  await button(WORDS.consent).click();
  await page.getByRole("heading", { name: WORDS.instructionsTitle }).waitFor();
  expect(await largestScript()).toBeLessThan(1e6);

  const study = await openStudy(server, {
    protocol: drivingProtocol({ practice: [lasting(4, { task: "overtake" })] }),
  });
  await page.goto(study.joinUrl);
  await expect(page.getByText(WORDS.noControls)).toBeVisible();
  await button(WORDS.consent).click();
  await button(WORDS.continue).click();
  await page.getByRole("heading", { name: WORDS.controlsTitle }).waitFor();
  expect(await largestScript()).toBeGreaterThan(1e6);
  await button(WORDS.continue).click();
  for (const name of [WORDS.startDriving, WORDS.tryAgain, WORDS.tryAgain]) await button(name).click();
  await expect(page.getByText(WORDS.practiceFailed)).toBeVisible();
  await page.reload();
  await expect(page.getByText(WORDS.practiceFailed)).toBeVisible();
  expect(await exported(server, study, "participants")).toMatchObject([
    { screenedOut: "failedPractice", trialsStored: "0" },
  ]);
  await page.close();
});
