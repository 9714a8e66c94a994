import { adaptiveProtocol } from "../tests/support/adaptive";
import { freePort } from "../tests/support/ports";
import { startedStore, startServer } from "../tests/support/server";
import { openStudy, shortRecipe } from "../tests/support/studies";
import { click, field, goToSection, goToTab, save } from "./design-actions";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";

test("an adaptive study goes on through a reload and a restart of the server", async ({ page, person }) => {
  test.slow();
  const [store, port] = [await startedStore(), await freePort()];
  const start = () => startServer({ store, args: ["--port", String(port)] });
  let server = await start();
  try {
    const adaptive = { procedure: "up-down", trials: 5 };
    const protocol = adaptiveProtocol("detection", adaptive, undefined, { practice: [shortRecipe(8)] });
    const study = await openStudy(server, { protocol });
    await person.start(study.joinUrl);
    const path = `${study.path}/sessions/${await person.pseudonym()}`;
    const rightAnswer = async (index: number) => {
      await person.button("play").waitFor();
      return (await server.admin.get(path)).trials[index].disturbedPart + 1;
    };
    const answerRightly = async (index: number) => person.trial({ ratings: [await rightAnswer(index)] });
    await person.trial();
    await answerRightly(1);

    await person.button("play").waitFor();
    await page.reload();
    await expect(page.getByRole("heading", { name: "2 of 5" })).toBeVisible();
    await answerRightly(2);

    const wrong = 3 - (await rightAnswer(3));
    await person.watch();
    await server.stop("SIGKILL");
    await person.rate({ ratings: [wrong] });
    await expect(page.getByRole("main")).toContainText("The server cannot be reached");
    await expect(page.getByRole("main")).toContainText("your answers are kept");
    await expect(person.button("play")).toHaveCount(0);
    await expectAccessible(page);
    server = await start();
    await expect(page.getByRole("heading", { name: "4 of 5" })).toBeVisible({ timeout: 30_000 });
    await answerRightly(4);
    await answerRightly(5);
    await person.code.waitFor();

    const rows = await exported(server, study, "ratings");
    expect(rows.map(({ level }) => level)).toEqual(["", "16", "8", "4", "8", "8"]);
    expect(await exported(server, study, "thresholds")).toMatchObject([{ trials: "5", finished: "true" }]);
  } finally {
    await server.stop();
    await store.remove();
  }
});

test("the preview follows the answers that it is given", async ({ admin, person, server }) => {
  const protocol = adaptiveProtocol(
    "pair",
    { procedure: "up-down", trials: 3, standards: ["spatial 6"] },
    { spatial: [6], "time-space": [1, 2, 4] },
  );
  const { id } = await server.admin.post("/studies", { title: "Matching", slug: "matching", protocol });
  const asked = new Set();
  admin.on("request", (request) => asked.add(new URL(request.url()).searchParams.get("choices")));
  await person.start(`/preview/${id}`);
  await person.trial({ ratings: [2] });
  await person.button("play").waitFor();
  await click(admin, "Skip trial");
  await expect(admin.getByRole("heading", { name: "3 of 3" })).toBeVisible();
  expect([...asked].filter(Boolean)).toEqual(["2", "20"]);
});

test.describe("the researcher", () => {
  test.use({ viewport: { width: 1360, height: 900 } });

  test("makes a ladder, rehearses it and reads the tracks", async ({ admin, server }) => {
    test.slow();
    const protocol = adaptiveProtocol("detection", undefined, { spatial: [0.5, 8], "time-space": [0.25, 1, 4, 16] });
    const { id } = await server.admin.post("/studies", { title: "Tracks", slug: "tracks", protocol });
    await admin.goto(`/admin/studies/${id}/design`);
    await goToSection(admin, "Method and scales");
    const offer = admin.getByLabel("Choose each level from the participant's answers");
    await expect(offer).toBeHidden();
    await admin.getByText("Adaptive thresholds").click();
    await offer.check();
    await field(admin, "Trials in each track").fill("20");
    const ladder = admin.getByRole("group", { name: "Ladder of spatial" });
    await field(ladder, "Levels").fill("9");
    await field(ladder, "Clips at each").fill("1");
    await click(ladder, "Make this ladder");
    await expect(ladder).toContainText("9 levels (0.5 to 8), with 1 clip at each");
    await expect(admin.getByRole("list", { name: "Sample order" }).getByRole("listitem")).toHaveCount(40);
    await expectAccessible(admin);
    await admin.getByRole("radio", { name: /^Pairs/ }).check();
    await admin.getByLabel("Match other families to a condition that stays fixed").check();
    await expect(admin.getByLabel("Standard, which stays fixed")).toHaveValue("spatial 2");
    await expect(ladder).toContainText("only its standards are shown");
    await admin.getByRole("radio", { name: /^Detection/ }).check();
    await expect(field(admin, "Trials in each track")).toHaveValue("20");
    await save(admin);

    await goToTab(admin, "Rehearse");
    await admin.getByLabel("Studies of each size").fill("5");
    await click(admin, "Rehearse");
    await expect(admin.getByText(/fixed levels would need .* minutes/)).toBeVisible({ timeout: 90_000 });
    await click(admin, "Fill with 24 simulated raters");
    const status = () => server.admin.get(`/studies/${id}/simulated-sessions`);
    await expect.poll(status, { timeout: 90_000 }).toMatchObject({ sessions: 24, progress: null });

    await admin.goto(`/admin/studies/${id}/results?stage=simulated`);
    await expect(admin.getByText("time-space is picked out three times in four")).toBeVisible();
    await admin.getByLabel("Track", { exact: true }).selectOption("time-space");
    await expect(admin.getByRole("img", { name: "Each person's level: time-space" })).toBeVisible();
    await expect(admin.getByRole("link", { name: "thresholds.csv" })).toBeVisible();
    await expectAccessible(admin);
    await admin.goto(`/admin/studies/${id}/results/publish?stage=simulated`);
    await expect(admin.getByText(/adaptive track of 20 trials.*QUEST\+.*trimmed mean/)).toBeVisible();
  });
});
