import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { simulatedStudy } from "@/lib/analysis/testing/studies";
import { quickProtocol } from "@/lib/rehearsal/testing/protocols";
import { rehearseCommand } from "./rehearse";

const folder = mkdtempSync(join(tmpdir(), "ghostlap-rehearse-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function run(source, flags) {
  const printed = vi.spyOn(console, "log").mockReturnValue();
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await rehearseCommand(source, { largest: "6", studies: "5", ...flags });
  return printed.mock.calls.join("\n");
}

test("rehearses a protocol's file, under the model that it is given", async () => {
  const out = await run(saved("protocol.json", JSON.stringify(quickProtocol())), { model: ["noisePercent=20"] });
  expect(out).toMatch(/^5 simulated studies.*noise 20% of the scale/);
  expect(out).toMatch(/Acceptability thresholds[\s\S]*outside the tested range[\s\S]*need two families/);
});

test("starts a preset from a pilot that names only participants, stimuli and ratings", async () => {
  const rows = simulatedStudy({ participants: 12, noise: 0.3 }).filter(({ family }) => family);
  const lines = rows.map(({ participant, stimulus, rating }) => `${participant};${stimulus};${rating}`);
  const pilot = saved("pilot.csv", ["Participant;Stimulus;Rating", ...lines].join("\r\n"));
  const report = JSON.parse(await run("thresholds", { json: true, pilot }));
  expect(report.pilot.conditions).toHaveLength(10);
  expect(Math.abs(report.model.noisePercent - 5)).toBeLessThan(1.5);
  expect(report.suggestions.map(({ family }) => family)).toEqual(["spatial", "spatial"]);
});

test("gives the power for a difference and for a margin, of a stated pair or of a typical one", async () => {
  const file = saved("power.json", JSON.stringify(quickProtocol()));
  const { power } = JSON.parse(await run(file, { json: true, margin: "0.5", contrast: "spatial 1 vs spatial 4" }));
  expect(power).toMatchObject({
    basis: expect.stringContaining("spatial 1 against spatial 4,"),
    answers: [{ test: "equivalence" }],
  });
  expect(await run(file, { difference: "1" })).toMatch(
    /typical precision[\s\S]*difference of 1 point, you need \d+ participants/,
  );
});

test.each([
  ["thresholds", { margin: "7" }, "--margin: Too big"],
  ["thresholds", { contrast: "a vs b" }, "--contrast needs --difference or --margin"],
  ["thresholds", { contrast: "a vs b", margin: "1" }, 'no condition "a"'],
  ["threshold", {}, "neither a file nor a preset (thresholds,"],
  ["thresholds", { studies: "" }, "--studies: expected a number"],
  ["thresholds", { largest: "3" }, "--largest: Too small"],
  ["thresholds", { model: ["noise=3"] }, "one of lurchWeight"],
  ["thresholds", { scale: "fun" }, "it has smoothness, accuracy"],
])("refuses %s with %o", (source, flags, message) => expect(run(source, flags)).rejects.toThrow(message));
