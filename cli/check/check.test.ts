import { readFileSync, rmSync } from "node:fs";
import { Parser } from "saxen";
import { expect, test } from "vitest";
import {
  circle,
  csvOf,
  displaced,
  filmed,
  footageOf,
  frameTimes,
  PLANTED,
} from "@/lib/replication/artefacts/testing/motions";
import { check, scratchFolder } from "./testing/checking";

const { at, saved } = scratchFolder();

function elementsOf(path) {
  const elements = [];
  const parser = new Parser();
  parser.on("error", (error) => expect.unreachable(String(error)));
  parser.on("openTag", (tag, attributes, decode) => {
    elements.push({ tag, ...Object.fromEntries(Object.entries(attributes()).map(([key, raw]) => [key, decode(raw)])) });
  });
  parser.parse(readFileSync(path, "utf8"));
  return elements;
}

const NAME = "<b>&'</script>";
const time = frameTimes(20, 30);
const lap = (car) => (when) => circle()(when - car);
const late = (car) => PLANTED.lag(lap(car), 0.1);
const race = (second) => csvOf(footageOf(filmed(time, lap(0), late(0), "a"), filmed(time, lap(1), second, NAME)));
const oldText = race(late(1));
const baseline = saved("old.csv", oldText);
const snapping = saved(
  "new.csv",
  race(displaced(late(1), (when) => ({ left: when >= 12 ? Math.max(0, 14 - when) : 0 }))),
);

test("a snap fails with its car, time and line, in JSON, text, JUnit and the report", async () => {
  const outputs = { junit: at("out/check.xml"), report: at("out/check.html") };
  const { passed, exitCode, regressions } = await check(snapping, { baseline, ...outputs });
  expect({ passed, exitCode }).toEqual({ passed: false, exitCode: 1 });
  expect(regressions[0]).toMatchObject({ artefact: "snaps", car: NAME, seconds: 12, line: 2 + 2 * 360 + 1 });
  expect(regressions.every(({ car }) => car === NAME)).toBe(true);

  const elements = elementsOf(outputs.junit);
  expect(elements[0]).toMatchObject({ tests: "24", failures: String(regressions.length), errors: "0" });
  expect(elements.filter(({ tag }) => tag === "failure").map(({ message }) => message)).toEqual(
    regressions.map(({ message }) => message),
  );
  const html = readFileSync(outputs.report, "utf8");
  expect(html).not.toContain("<b>");
  const [shown] = JSON.parse(/<script type="application\/json">(.*?)<\/script>/s.exec(html)[1]);
  expect(shown).toMatchObject({ title: `Snaps, car ${NAME}`, before: [{ label: "the same place" }] });

  const { text } = await check(snapping, { baseline, json: false });
  expect(text).toMatch(/^Snaps, car .*: [\d.]+ m at 12.00 s, line 723\. The baseline has none\.$/m);
  expect(text).toMatch(/^Failed\. Worse than the baseline: snaps/m);
});

test("an improvement passes, and a log alone is measured and says that it was not judged", async () => {
  expect(await check(baseline, { baseline: snapping })).toMatchObject({ passed: true, exitCode: 0, regressions: [] });
  expect((await check(snapping, { json: false })).text).toMatch(/^Mean lag +\S+ +0.1 s +not judged.*only measured/ms);
  expect((await check(snapping, { baseline, to: 11 })).passed).toBe(true);
});

test("a car is the same in both logs, however its accent is stored", async () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) =>
    saved(`${form}.csv`, oldText.replaceAll(NAME, "Zoë".normalize(form))),
  );
  expect((await check(composed, { baseline: decomposed })).passed).toBe(true);
});

test("limits set a ceiling, loosen or ignore an artefact, and are refused with their line", async () => {
  const limits = (artefacts) => saved("limits.json", { artefacts });
  const { regressions } = await check(baseline, { limits: limits({ lag: { most: 0.05 } }) });
  expect(regressions).toMatchObject([{ artefact: "lag", reason: "limit" }, { artefact: "lag" }]);
  for (const snaps of [{ ignore: true }, { moment: 3 }]) {
    const found = (await check(snapping, { baseline, limits: limits({ snaps }) })).regressions;
    expect(found.map(({ artefact }) => artefact)).not.toContain("snaps");
  }
  await expect(check(baseline, { limits: limits({ snap: {} }) })).rejects.toThrow(/limits.json, line 3: .*snap/);
  const alone = { car: "a", limits: limits({ passingThrough: { most: 0 } }) };
  await expect(check(baseline, alone)).rejects.toThrow("needs two cars or more");
});

test("folders pair their logs and recipes by name, and none may go unchecked", async () => {
  const recipe = (intervalMs) => ({ drive: { kind: "ellipse" }, sender: { kind: "periodic", intervalMs } });
  for (const [side, intervalMs] of Object.entries({ before: 100, now: 300 })) {
    saved(`${side}/race.csv`, oldText);
    saved(`${side}/lap.json`, recipe(intervalMs));
  }
  const flags = { baseline: at("before"), limits: saved("now/limits.json", {}) };
  const { files, regressions } = await check(at("now"), flags);
  expect(files.map(({ regressions: own }) => own.length > 0)).toEqual([true, false]);
  expect(regressions[0]).toMatchObject({ file: at("now/lap.json"), artefact: "snaps", line: null });
  rmSync(at("now/lap.json"));
  await expect(check(at("now"), flags)).rejects.toThrow(/lap.json has nothing to be compared with/);
});

const lines = oldText.trimEnd().split("\n");
const keeping = (test) => `${lines.filter((line, index) => index === 0 || test(line, index)).join("\n")}\n`;

test.each([
  ["an empty file", "", /empty/],
  ["only a header", `${lines[0]}\n`, /line 1: the log is empty/],
  ["a missing car", keeping((line) => !line.includes(NAME)), /old.csv, line 3: car .* is missing from .*bad.csv/],
  [
    "a car that vanishes",
    keeping((line, index) => index < 600 || !line.includes(NAME)),
    /line 599: car .* is missing for 10/,
  ],
  [
    "a clock that goes back",
    lines.with(101, lines[101].replace(/^[\d.]+/, "0.5")).join("\n"),
    /line 102: the time goes back/,
  ],
  ["a cut-off row", oldText.slice(0, -30), /line 1203/],
  ["a second of frames", keeping((_, index) => index <= 60), /line 60: only 0.9 s/],
  [
    "a race that never starts",
    csvOf(footageOf(filmed(time, circle(80, 0.5), circle(80, 0.5)))),
    /no true car ever reaches/,
  ],
])("%s is bad input, and replaces the outputs of a run that passed", async (_, content, cause) => {
  const outputs = { junit: saved("bad.xml", "passed"), report: saved("bad.html", "passed") };
  const failure = await check(saved("bad.csv", content), { baseline, ...outputs }).catch((error) => error);
  expect(failure).toMatchObject({ name: "InputError", message: expect.stringMatching(cause) });
  expect(elementsOf(outputs.junit).at(-1)).toEqual({ tag: "error", message: failure.message });
  expect(readFileSync(outputs.report, "utf8")).toContain("<h1>Not checked</h1>");
});

test("a car may leave if that is allowed, and no output replaces a log", async () => {
  const leaving = saved(
    "leaving.csv",
    keeping((line, index) => index < 600 || !line.includes(NAME)),
  );
  expect((await check(leaving, { baseline, carsMayLeave: true })).passed).toBe(true);
  await expect(check(snapping, { report: baseline })).rejects.toThrow("a name of its own");
  expect(readFileSync(baseline, "utf8")).toBe(oldText);
});
