import { expect, test } from "vitest";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { withNewCondition } from "@/lib/design/special-conditions";
import { COMPREHENSION, ELIGIBILITY } from "@/tests/support/clearance";
import { describePlannedScores, methodsText } from "./methods-paragraph";

const counts = { withdrawn: 0, otherVersions: 0, unrated: 0, byResearcher: 0, byRule: 0, unfinished: 0 };

function textOf(...protocols) {
  const results = {
    stage: "live",
    method: protocols[0].method,
    sessions: { ...counts, started: 24, analysed: 24 },
    scales: {},
    families: [{}],
    errorEquivalence: [],
  };
  return methodsText(
    results,
    protocols.map((protocol, at) => ({ number: at + 1, hash: "abc", protocol })),
  );
}

test("the paper's experiment is described as it runs", () => {
  const text = textOf(presetProtocol("thresholds"));
  for (const words of [
    "had 24 participants. None was left out.",
    "10 conditions, each with 2 clips of 20 s",
    "latency 200 ms; jitter 10%",
    "compensate latency off",
    "1, 2, 3, 4, 5 or 7 m·s",
    "1 practice trial and then 22 test trials",
    "after every 4 test trials, 6 times in all",
    "fixed no rule",
  ]) {
    expect(text).toContain(words);
  }
  expect(text).not.toMatch(/simulated r|ratings are simulated/);
});

test.each(PRESET_NAMES)("the preset %s has each of its families described, with no gaps", (name) => {
  const protocol = presetProtocol(name);
  const text = textOf(protocol);
  for (const { family } of protocol.conditions.filter((condition) => condition.family))
    expect(text).toContain(`“${family}”`);
  expect(text).not.toMatch(/undefined|NaN|null|\[object|\(\)/);
});

test("each pooled version has a paragraph of its own", () => {
  const protocol = presetProtocol("thresholds");
  const [, first, second, pooling] = textOf(protocol, { ...protocol, exclude: ["attention"] }).split("\n\n");
  expect(first).toMatch(/^Version 1 .*fixed no rule/);
  expect(second).toMatch(/^Version 2 .*failed an attention check/);
  expect(pooling).toMatch(/^Conditions were pooled/);
});

test("it says who was screened out, and by what", () => {
  const protocol = {
    ...presetProtocol("thresholds"),
    eligibility: ELIGIBILITY,
    comprehension: { ...COMPREHENSION, screensOut: true },
  };
  const sessions = { ...counts, started: 9, ineligible: 3, overQuota: 2, failedComprehension: 1, analysed: 3 };
  const results = { stage: "live", method: protocol.method, sessions, scales: {}, families: [], errorEquivalence: [] };
  const text = methodsText(results, [{ number: 1, hash: "abc", protocol }]);
  for (const words of [
    "3 gave an answer that screened them out, 2 found their quota full and 1 failed the comprehension check twice, which left 3",
    "screened out if they answered “I am not sure” to “Do you drive?”, or less than 2 to “For how many years?”.",
    "Quotas were set at 2 who answered “Yes” and 1 who answered “No” to “Do you drive?”.",
    "with 1 question and a second try; anyone who failed both was screened out.",
  ]) {
    expect(text).toContain(words);
  }
});

test("the plan resamples clips only where a family's levels rotate them, and not for an attention clip", () => {
  const paper = presetProtocol("thresholds");
  const rotating = { ...paper, conditions: paper.conditions.map((condition) => ({ ...condition, clipsShown: 1 })) };
  const resamplesClips = (protocol) => describePlannedScores(protocol).join(" ").includes("participants and clips");
  expect([paper, withNewCondition(paper, "attention-low"), rotating].map(resamplesClips)).toEqual([false, false, true]);
});
