import { methodOf } from "../lib/methods";
import { finish, join, openStudy, PLAYBACK, shortProtocol } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { expectPictureToFill, exported, test } from "./participant-fixtures";
import { SMALL_WINDOW } from "./take-study";

// The single method is in participant.spec.ts.

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });

  test("benchmark then clip, by touch: sliders start blank, and only the second clip takes feedback", async ({
    page,
    person,
    server,
  }) => {
    const slider = { kind: "slider", id: "quality", name: "Quality", question: "How good?", low: "Bad", high: "Fine" };
    const scales = [...methodOf({ method: "degradation" }).scales.usual, slider];
    const protocol = shortProtocol({ method: "degradation", continuous: "slider", scales }, [2]);
    const study = await openStudy(server, { protocol });
    await page.goto(study.joinUrl);
    await person.button("consent").tap();
    await person.heading("instructionsTitle").waitFor();
    await expect(page.getByRole("main")).toContainText("The first of each pair is the benchmark");
    await person.button("continue").tap();
    await expectPictureToFill(page);
    await expect(page.getByRole("slider")).toHaveCount(0);

    const feedback = page.getByRole("slider");
    await person.midClip(
      async () => {
        await expect(page.getByText("Clip to rate")).toBeVisible();
        await expect(feedback).toHaveAttribute("aria-valuetext", "Not answered");
        await expectPictureToFill(page);
        await expectAccessible(page);
        const { x, y, width, height } = await feedback.boundingBox();
        await page.touchscreen.tap(x + width - 5, y + height / 2);
        await expect(feedback).toHaveValue("100");
      },
      () => person.button("play").tap(),
    );
    await page.getByLabel("Slightly annoying").tap();
    await person.button("next").tap();
    await expect(person.questions.last()).toContainText("Please answer this question.");
    // The very middle is where the unseen thumb already is.
    await page.getByRole("slider").tap();
    await person.button("next").tap();
    await person.code.waitFor();

    expect(await exported(server, study, "ratings")).toMatchObject([
      { method: "degradation", stimulus: "spatial 2", side: "2", impairment: "3", quality: "50", pictureWidth: "752" },
    ]);
    const changes = await exported(server, study, "continuous");
    expect(changes).toMatchObject([{ level: "100" }]);
    expect(Number(changes[0].t)).toBeLessThanOrEqual(1);
    expect(await exported(server, study, "participants")).toMatchObject([{ touch: "true" }]);
  });
});

for (const [method, levels] of [
  ["pair", [1, 2]],
  ["detection", [2]],
] as const) {
  test(`${method}: two clips that are named only by their order, and a choice between them`, async ({
    page,
    person,
    server,
  }) => {
    const [scale] = methodOf({ method }).scales.usual;
    const protocol = shortProtocol({ method, continuous: "off", comments: false, scales: [scale] }, [...levels]);
    const study = await openStudy(server, { protocol });
    await person.start(study.joinUrl);
    await page.setViewportSize(method === "pair" ? { width: 1366, height: 650 } : { width: 1024, height: 768 });
    await expectPictureToFill(page);
    await page.setViewportSize(SMALL_WINDOW);

    const screens = await page.evaluateHandle(() => {
      const seen = new Set<string>();
      const main = document.querySelector("main");
      // biome-ignore lint/performance/useDomNodeTextContent: only the text on show counts
      const note = () => seen.add(main.innerText.split("\n")[0]);
      new MutationObserver(note).observe(main, { subtree: true, childList: true, characterData: true });
      return seen;
    });
    await person.watch();
    const shown = await screens.evaluate((seen) => [...seen]);
    expect(shown.filter((text) => text !== "1 of 1")).toEqual(["First clip", "Second clip", "How did that look?"]);
    await expect(page.getByRole("textbox")).toHaveCount(0);
    await expectAccessible(page);
    await person.rate({ ratings: [2] });
    await person.code.waitFor();

    const [row] = await exported(server, study, "ratings");
    expect(row).toMatchObject({ method, [scale.id]: "2", viewings: "1" });
    expect([row.stimulus, row.otherStimulus].sort()).toEqual([method === "pair" ? "spatial 1" : "", "spatial 2"]);
    const { trials } = await server.admin.get(`${study.path}/sessions/${row.participant}`);
    expect(trials[0].answer.playback.playedSeconds).toBe(2);
  });
}

test("comparison: two people type the same answer from opposite sides, and the results turn one's sign", async ({
  page,
  person,
  server,
}) => {
  const { usual: scales } = methodOf({ method: "comparison" }).scales;
  const protocol = shortProtocol({ method: "comparison", continuous: "off", comments: false, scales }, [2]);
  const study = await openStudy(server, { protocol });
  await person.start(study.joinUrl);
  await person.watch();
  await expect(person.questions.first()).toContainText(/Much worse\s*-3.*About the same\s*0.*Much better\s*3/);
  await expectAccessible(page);
  await page.keyboard.type("-2");
  await expect(page.getByRole("radio", { name: "Worse", exact: true })).toBeChecked();
  await page.keyboard.press("Enter");
  await person.code.waitFor();

  await finish(await join(server, study), () => ({ ratings: { comparison: -2 }, playback: PLAYBACK }));
  const rows = await exported(server, study, "ratings");
  expect(
    rows.map(({ side, comparison, comparisonAsAnswered }) => [side, comparison, comparisonAsAnswered]).sort(),
  ).toEqual([
    ["1", "2", "-2"],
    ["2", "-2", "-2"],
  ]);
  const results = await server.admin.get(`${study.path}/results`);
  expect(results.scales.comparison.stimuli["spatial 2"]).toMatchObject({ n: 2, mos: 0, label: "About the same" });
});
