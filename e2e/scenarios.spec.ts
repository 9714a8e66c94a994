import { createHash } from "node:crypto";
import { presetProtocol } from "../lib/design/presets";
import { openStudy } from "../tests/support/studies";
import { expect, expectAccessible } from "./fixtures";
import { exported, test } from "./participant-fixtures";

const RATED = [
  ["pursuit", "intercept 1000", "teamwork", { neverCaught: "true", captureSeconds: "", maxJump: "" }],
  ["remote-driver", "replay 200", "driving", { unfinished: "false", lapSeconds: expect.stringMatching(/^40\./) }],
  ["photo-finish", "orange wins, interpolated 120", "winner", { bothClaimWin: "true", packets: "50" }],
] as const;

for (const [preset, stimulus, scale, measures] of RATED) {
  test(`a clip of the ${preset} preset is rated, and exported with its measures`, async ({ person, server }) => {
    const whole = presetProtocol(preset);
    const condition = whole.conditions.find(({ name }) => name === stimulus);
    const conditions = [{ ...condition, clips: [{ ...condition.clips[0], seconds: 1 }] }];
    const study = await openStudy(server, {
      protocol: { ...whole, conditions, practice: [], device: { minFrameRate: 1 } },
    });
    await person.start(study.joinUrl);
    await person.watch();
    await expect(person.questions).toContainText(whole.scales[0].question);
    await person.rate({ ratings: [4] });
    await person.code.waitFor();

    expect(await exported(server, study, "ratings")).toMatchObject([{ stimulus, [scale]: "4", ...measures }]);
    const { scales } = await server.admin.get(`${study.path}/results`);
    expect(scales[scale].stimuli[stimulus]).toMatchObject({ n: 1, mos: 4 });
  });
}

test("a field on a recorded network is rated, and exported with its measures", async ({ person, server, admin }) => {
  const outage = "time,delay_ms\n0,30\n0.5,\n1,30\n";
  await admin.goto("/admin/library");
  await admin.getByRole("button", { name: "Upload a network" }).click();
  await admin
    .getByLabel("Network file")
    .setInputFiles({ name: "outage.csv", mimeType: "text/csv", buffer: Buffer.from(outage) });
  await admin.getByRole("button", { name: "Add to the library" }).click();
  await expect(admin.getByRole("row", { name: /outage/ })).toBeVisible();

  const network = { recorded: { asset: createHash("sha256").update(outage).digest("hex") } };
  const clips = [{ scenario: "field", cars: 4, seconds: 1, budget: 680, network }];
  const whole = presetProtocol("remote-driver");
  const study = await openStudy(server, {
    protocol: {
      ...whole,
      conditions: [{ name: "field", clips }],
      families: [],
      practice: [],
      continuous: "off",
      device: { minFrameRate: 1 },
    },
  });
  await person.start(study.joinUrl);
  await person.watch();
  await person.rate({ ratings: [4] });
  await person.code.waitFor();
  const [row] = await exported(server, study, "ratings");
  expect(row).toMatchObject({ stimulus: "field", driving: "4", bytesPerSecond: "680" });
  expect(Number(row.worstCarError)).toBeGreaterThanOrEqual(Number(row.nearestCarError));
  expect(Number(row.nearestCarError)).toBeGreaterThan(0);
});

test.describe("in the workbench", () => {
  test.use({ viewport: { width: 1100, height: 700 }, contextOptions: { reducedMotion: "reduce" } });

  test("a drive becomes a pursuit, whose ranges are drawn and whose strategies are swept", async ({ admin: page }) => {
    await page.goto("/admin/workbench");
    await page.getByLabel("Example").selectOption("Spatial or time-space threshold");
    await page.getByRole("button", { name: "Drive", exact: true }).click();
    await page.getByLabel("Scenario", { exact: true }).selectOption("pursuit");
    await page.getByRole("button", { name: "Scheme A" }).click();
    await expect(page.getByLabel("Radius scale")).toHaveCount(0);
    await page.getByLabel("Strategy").selectOption("doughnut");
    await expect(page.getByRole("columnheader", { name: "A: doughnut" })).toBeVisible();
    await expect(page.getByRole("columnheader", { name: "B: direct" })).toBeVisible();
    await page.getByLabel("Clip time").fill("100");
    // In each of two plans: three chasers see, and the two that do not see the quarry are told of it 200 ms late.
    await expect(page.locator("[data-zone=sight]")).toHaveCount(6);
    await expect(page.locator("[data-zone=announcement]")).toHaveCount(4);
    await expect(page.locator("[data-zone=radius]").first()).toHaveAttribute("r", "2.8");
    await expectAccessible(page);

    await page.getByRole("link", { name: "Sweep" }).click();
    await page.getByRole("button", { name: "Run sweep" }).click();
    const points = page.getByRole("table", { name: "Every point" });
    await expect(points.getByRole("row", { name: /latency \d+ ms/ })).toHaveCount(10);
    await page.getByLabel("Measure").selectOption("Never caught");
    await expect(page.getByRole("heading", { name: "Never caught against the varied parameter" })).toBeVisible();
    await expect(points.getByRole("columnheader", { name: "Never caught (share of runs)" })).toBeVisible();

    await page.getByRole("button", { name: "Scenario", exact: true }).click();
    await page.getByLabel("Scenario", { exact: true }).selectOption("one car");
    await expect(page.getByRole("list", { name: "Replicas" }).getByText("+ first-order + snap")).toContainText([
      "A: spatial",
      "B: time-space",
    ]);
  });
});
