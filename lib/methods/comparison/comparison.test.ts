import { expect, test } from "vitest";
import { withMethod } from "@/lib/design/method";
import { withNewCondition } from "@/lib/design/special-conditions";
import { randomStream } from "@/lib/maths/random";
import { mean } from "@/lib/maths/summary";
import { findMisfit, trialAnswerSchema } from "@/lib/protocol/answer";
import { sideOf, subjectOf } from "@/lib/protocol/trial";
import { fitPilot } from "@/lib/rehearsal/pilot";
import { drawRater } from "@/lib/rehearsal/rater";
import { respond } from "@/lib/rehearsal/responses";
import { modelSchema } from "@/lib/rehearsal/settings";
import { quickProtocol } from "@/lib/rehearsal/testing/protocols";
import { flagAnswer } from "../flags";
import { planSession } from "../plan";
import { protocolSchema } from "../protocol-schema";

const protocol = quickProtocol(undefined, "comparison");
const [scale] = protocol.scales;
const answer = (comparison) =>
  trialAnswerSchema.parse({
    ratings: { comparison },
    playback: { frames: 100, droppedFrames: 0, longestGapMs: 20, hiddenMs: 0 },
  });

test("over two places, each condition comes once before its benchmark and once after", () => {
  const trials = [0, 1].flatMap((place) => planSession(protocol, place));
  const seen = trials.map((trial) => `${subjectOf(trial).condition} ${sideOf(trial)}`);
  expect(seen.sort()).toEqual([0, 1, 2, 3].flatMap((condition) => [`${condition} 1`, `${condition} 2`]));
});

test("answers run from -3 to 3", () => {
  const [trial] = planSession(protocol, 0);
  const misfits = [-4, -3, 0, 3, 4].map((value) => findMisfit(answer(value), protocol, trial, 16));
  const refusal = "ratings.comparison: expected a whole number from -3 to 3";
  expect(misfits).toEqual([refusal, null, null, null, refusal]);
});

test("a scale whose sign cannot be turned is refused", () => {
  for (const change of [{ labels: scale.labels.slice(1) }, { firstValue: undefined }]) {
    const { error } = protocolSchema.safeParse({ ...protocol, scales: [{ ...scale, ...change }] });
    expect(error.issues[0].message).toContain("the middle one is stored as 0");
  }
  expect(withMethod(protocol, "single").scales.map(({ id }) => id)).not.toContain("comparison");
});

test("preferring a plainly bad clip fails the check of attention, on either side", () => {
  const checked = withNewCondition(protocol, "attention-low");
  for (const place of [0, 1]) {
    const trial = planSession(checked, place).find((each) => subjectOf(each).condition === 4);
    const forBadClip = sideOf(trial) === 2 ? 2 : -2;
    const flags = [forBadClip, 0, -forBadClip].map((value) => flagAnswer(checked, trial, answer(value)));
    expect(flags).toEqual([["attention"], [], []]);
  }
});

test("whichever side a clip came on, its score is its quality, and a pilot gives that quality back", () => {
  const truth = [0.9, 0.7, 0.5, 0.3];
  const qualities = new Map(truth.map((quality, index) => [`${index}/0`, quality]));
  const random = randomStream(1, "comparison");
  const model = modelSchema.parse({ carelessPercent: 0 });
  const responses = Array.from({ length: 300 }, (_, place) =>
    respond({ protocol, scale, qualities }, planSession(protocol, place), drawRater(model, random), `p${place}`),
  ).flat();
  const pilot = fitPilot(protocol, scale, responses);
  for (const [index, { name }] of protocol.conditions.entries()) {
    const score = mean(responses.filter(({ stimulus }) => stimulus === name).map(({ rating }) => rating));
    expect(Math.abs(score - 3 * (truth[index] - 1))).toBeLessThan(0.1);
    expect(Math.abs(pilot.conditions.find((each) => each.name === name).quality - truth[index])).toBeLessThan(0.04);
  }
});
