import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { circle, csvOf, filmed, footageOf, frameTimes, PLANTED } from "@/lib/replication/artefacts/testing/motions";
import { simulatedModel, trueRating } from "@/lib/replication/rating/testing/models";
import { check as checkWithoutModel, scratchFolder } from "./testing/checking";

const { at, saved } = scratchFolder();
const [junit, report] = [at("out.xml"), at("out.html")];

const fitted = simulatedModel();
const model = saved("logs/model.json", fitted);

const check = (path, flags = {}) => checkWithoutModel(path, { model, ...flags });

/** Cars that are `apart` seconds apart on a circle, each drawn late by its own lag. */
function race(lags, apart = 2) {
  const lap = (car) => (when) => circle()(when + car * apart);
  const cars = lags.map((lag, car) => filmed(frameTimes(8, 30), lap(car), PLANTED.lag(lap(car), lag), "ab"[car]));
  return csvOf(footageOf(...cars));
}

const prompt = saved("logs/prompt.csv", race([0.05, 0.05]));
const late = saved("logs/late.csv", race([0.05, 0.3]));
const beyond = saved("beyond.csv", race([0.05, 1.2], 4));

test("the rating is the lowest car's, and --min-rating gates on it", async () => {
  const { rating, exitCode, files } = await check(late);
  expect(exitCode).toBe(0);
  expect(Math.abs(rating.value - trueRating({ lag: 0.3 }))).toBeLessThan(0.15);
  expect(rating.low).toBeLessThan(rating.value);
  expect(rating.high).toBeGreaterThan(rating.value);
  expect(files[0].rated.message).toMatch(/^The lowest rating, of car b, is 3\.\d\d \(/);
  expect(await check(late, { minRating: "3.5" })).toMatchObject({ passed: true, exitCode: 0 });
  expect(await check(late, { minRating: "4.5" })).toMatchObject({ passed: false, exitCode: 1, regressions: [] });
});

test("a rating that is kept does not excuse a regression, and the baseline is rated too", async () => {
  const { passed, files } = await check(late, { baseline: prompt, minRating: "2" });
  expect(passed).toBe(false);
  expect(files[0].rated).toMatchObject({ passed: true, baselineRating: (await check(prompt)).rating });
});

test("in a folder, one file fails the gate, and the model is not taken for a recipe", async () => {
  const { passed, rating, files } = await check(at("logs"), { minRating: "4.5" });
  expect([passed, ...files.map(({ rated }) => rated.passed)]).toEqual([false, false, true]);
  expect(rating).toEqual(files[0].rated.rating);
});

test("outside the range that was rated there is no rating, the measure is named, and no gate is passed", async () => {
  const { rating, outside, exitCode } = await check(beyond);
  expect([rating, exitCode]).toEqual([null, 0]);
  expect(outside).toEqual([expect.objectContaining({ car: "b", measure: "lag", rated: { low: 0, high: 0.3 * 3 } })]);
  const gated = await check(beyond, { minRating: "1", json: false });
  expect(gated.exitCode).toBe(1);
  expect(gated.text).toMatch(/Mean lag: 1\.2 s, where 0 to 0\.9 s was rated \(car b\)/);
});

test("the limits can waive the range of an artefact with no weight, and of no other", async () => {
  const overlapping = saved("overlapping.csv", race([0.02, 0.5], 0.48));
  const limits = saved("limits.json", { artefacts: { passingThrough: { ignore: true }, lag: { ignore: true } } });
  expect((await check(overlapping)).outside).toContainEqual(expect.objectContaining({ measure: "passingThrough" }));
  expect((await check(overlapping, { limits })).rating.value).toBeCloseTo(trueRating({ lag: 0.5 }), 0);
  expect((await check(beyond, { limits })).rating).toBeNull();
});

test("a log without headings is told that its rating may be too high", async () => {
  const lines = [...frameTimes(8, 30)].map((time) => [time, 30 * time, 0, 30 * (time - 0.1), 0].join());
  const { files } = await check(saved("bare.csv", ["time,true_x,true_y,replica_x,replica_y", ...lines].join("\n")));
  expect(files[0].notes.join()).toMatch(/Without headings, heading wobble and sliding cannot be measured/);
});

test("every output says when the raters were simulated, and none says so of people", async () => {
  const outputs = async (flags) => [
    (await check(late, flags)).text,
    (await check(late, { ...flags, json: false, junit, report })).text,
    ...[junit, report].map((path) => readFileSync(path, "utf8")),
  ];
  for (const output of await outputs({})) expect(output).toMatch(/fitted to simulated raters/);
  const ofPeople = saved("people.json", { ...fitted, stage: "live", simulated: false, study: "<b>" });
  const failed = await outputs({ model: ofPeople, minRating: "6" });
  for (const output of failed) expect(output).not.toMatch(/simulated raters/);
  for (const output of failed) expect(output).toMatch(/which is under 6/);
  expect(failed[2]).toMatch(/<testsuites [^>]*failures="1"/);
  expect(failed.slice(2).join()).not.toMatch(/<b>/);
});

test.each([
  [{ model: saved("newer.json", { ...fitted, format: 2 }) }, /newer.json, line 2: format: .* from a newer release/],
  [{ model: undefined, minRating: "4" }, /--min-rating needs --model/],
  [{ minRating: "" }, /expected a number from 1 to 7/],
  [{ minRating: "70" }, /expected a number from 1 to 7/],
  [{ model: "" }, /empty path/],
])("bad input is refused, in the JUnit file too (%#)", async (flags, message) => {
  await expect(check(late, { ...flags, junit })).rejects.toThrow(message);
  expect(readFileSync(junit, "utf8")).toMatch(message);
});
