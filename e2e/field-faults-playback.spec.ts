import { openStudy, shortProtocol, shortRecipe } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, flagsOf, setHidden, simulateScreen, test } from "./participant-fixtures";

test("a hidden tab, a reload and a lost context each start the clip again, flagged, with the viewings kept apart", async ({
  page,
  person,
  server,
}) => {
  const study = await openStudy(server);
  const press = (key: string) => page.keyboard.press(key);
  await person.start(study.joinUrl);
  const pseudonym = await person.pseudonym();
  const readTrials = async () => (await server.admin.get(`${study.path}/sessions/${pseudonym}`)).trials;
  const order = (await readTrials()).map(({ stimulus }) => stimulus);

  await person.midClip(async () => {
    await press("1");
    await setHidden(page, true);
    await setHidden(page, false);
  });
  await expect(page.getByRole("main")).toContainText("The picture was out of sight");
  await expectAccessible(page);
  await person.midClip(async () => {
    await expect(page.getByRole("button", { pressed: true })).toHaveCount(0);
    await press("3");
    await setHidden(page, true);
    await setHidden(page, false);
  });
  await person.heading("ratingTitle").waitFor();
  await person.rate();

  // The reloaded session keeps the version that it began on.
  await server.admin.patch(study.path, { protocol: shortProtocol({}, [8, 9]) });
  await server.admin.post(`${study.path}/open`, { stage: "live", waitSeconds: 50 });
  await person.midClip(async () => {
    await press("2");
    await page.reload();
  });
  await expect(page.getByRole("heading")).toHaveText("2 of 2");
  await expect(page.getByRole("main")).toContainText("This was interrupted");
  await person.midClip(async () => {
    await page.evaluate(() =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    );
    await person.heading("pictureLost").waitFor();
  });
  await expect(person.button("play").or(person.button("next"))).toHaveCount(0);
  await expectAccessible(page);
  await person.button("tryAgain").click();
  await person.finish();

  const ratings = await exported(server, study, "ratings");
  expect(ratings.map(({ stimulus }) => stimulus)).toEqual(order);
  expect(ratings).toMatchObject([{ viewings: "2" }, { viewings: "3", version: "1" }]);
  expect(ratings.map(flagsOf)).toEqual([["hidden", "replayed"], ["replayed"]]);
  const reasons = (await readTrials()).map(({ answer }) => answer.earlierViewings.map(({ reason }) => reason));
  expect(reasons).toEqual([["hidden"], ["reload", "context-lost"]]);
  expect(await exported(server, study, "continuous")).toMatchObject([
    { trial: "0", viewing: "1", level: "poor", final: "false" },
    { trial: "0", viewing: "2", level: "good", final: "true" },
    { trial: "0", viewing: "2", level: "unanswered", final: "true" },
    { trial: "1", viewing: "1", level: "ok", final: "false" },
  ]);
});

test("any layout and the number pad give the same values, a held key answers nothing more, and any text is kept", async ({
  context,
  page,
  person,
  server,
}) => {
  const id = "=1+1 <b>é</b>";
  const study = await openStudy(server);
  await person.start(`${study.joinUrl}?id=${encodeURIComponent(id)}`);
  const keyboard = await context.newCDPSession(page);
  const pressOnAzerty = async (code: string, key: string) => {
    for (const type of ["keyDown", "keyUp"] as const)
      await keyboard.send("Input.dispatchKeyEvent", { type, code, key });
  };
  await expect(person.button("next")).toHaveCount(0);
  await person.midClip(async () => {
    await pressOnAzerty("Digit1", "&");
    await page.keyboard.press("Numpad2");
    await page.keyboard.down("3");
  });
  await person.heading("ratingTitle").waitFor();
  await page.keyboard.down("3");
  await page.keyboard.up("3");
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);

  await pressOnAzerty("Digit2", "é");
  await person.button("next").click();
  await expect(person.questions.last()).toContainText("Please answer this question.");
  // Without Num Lock, this key is also an arrow.
  await page.keyboard.press("Numpad6");
  const comment = '=HYPERLINK("x"), 7\n<script>😀\u0000';
  await page.getByRole("textbox").fill(comment);
  await person.button("next").focus();
  await page.keyboard.down("Enter");
  await expect(person.button("play")).toBeFocused();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await expect(person.button("play")).toBeVisible();

  await expect.poll(() => exported(server, study, "ratings")).toMatchObject([{ smoothness: "2", accuracy: "6" }]);
  expect((await exported(server, study, "ratings"))[0].comment).toContain(`'${comment.slice(0, -1)}`);
  expect((await exported(server, study, "continuous")).map(({ level }) => level)).toEqual(["poor", "ok", "good"]);
  expect(await exported(server, study, "payments")).toMatchObject([{ externalId: `'${id}` }]);
});

test("screens of 30, 60 and 144 Hz are each timed afresh, play for as long, and show the same picture at the same time", async ({
  page,
  person,
  server,
}) => {
  const seconds = 0.5;
  const study = await openStudy(server, { protocol: shortProtocol({ practice: [shortRecipe(2, seconds)] }, [1]) });
  await person.start(study.joinUrl);
  const screen = await page.evaluateHandle(simulateScreen);
  const rates = [144, 60, 30];
  const pictures = [];
  for (const hertz of rates) {
    await screen.evaluate((simulated, rate) => void Object.assign(simulated, { hertz: rate, pictures: [] }), hertz);
    await person.button(hertz === 144 ? "play" : "watchAgain").click();
    await person.heading("ratingTitle").waitFor();
    pictures.push(await screen.evaluate((simulated) => [...new Set(simulated.pictures)]));
  }
  // A sixth of a second is a whole number of frames on all three.
  const atSixths = rates.map((hertz, index) => [0, 1, 2, 3].map((sixths) => pictures[index][(sixths * hertz) / 6]));
  expect(new Set(atSixths[0]).size).toBe(4);
  expect(atSixths).toEqual([atSixths[0], atSixths[0], atSixths[0]]);
  expect(pictures.map(({ length }) => length - 1)).toEqual(rates.map((hertz) => hertz * seconds));

  await person.rate();
  const path = `${study.path}/sessions/${await person.pseudonym()}`;
  const readAnswer = async () => (await server.admin.get(path)).trials[0].answer;
  await expect.poll(readAnswer).toBeTruthy();
  const answer = await readAnswer();
  // At 30 Hz every other frame of 60 is missing. Rounding can leave the last just short of the end, and so add one.
  const everyOther = expect.closeTo(15.5, -0.1);
  expect([...answer.earlierViewings, answer].map(({ playback }) => playback)).toMatchObject([
    { refreshMs: 6.94, droppedFrames: 0 },
    { refreshMs: 16.67, droppedFrames: 0 },
    { refreshMs: 33.33, droppedFrames: everyOther },
  ]);
});
