import { expect, test } from "vitest";
import { trialAnswerSchema } from "@/lib/protocol/answer";
import { flagAnswer } from "./flags";
import { planSession } from "./plan";
import { protocolSchema } from "./protocol-schema";

const playback = { frames: 100, droppedFrames: 0, longestGapMs: 17, hiddenMs: 0 };

function flags(changes, answerOf, role = "test") {
  const conditions = [{ name: "a", role, clips: [{ drive: { kind: "circle" } }] }];
  const protocol = protocolSchema.parse({ conditions, ...changes });
  const [trial] = planSession(protocol, 0);
  return flagAnswer(protocol, trial, trialAnswerSchema.parse({ playback, ratings: {}, ...answerOf(trial) }));
}

test("an obvious clip fails only on the wrong side of the scale's middle", () => {
  const failing = (role) =>
    [1, 2, 3, 4, 5, 6, 7].filter((smoothness) => flags({}, () => ({ ratings: { smoothness } }), role).length);
  expect([failing("attention-low"), failing("attention-high"), failing("test")]).toEqual([[5, 6, 7], [1, 2, 3], []]);
});

test("in detection, an obviously bad clip must be picked out", () => {
  const method = {
    method: "detection",
    continuous: "off",
    scales: [{ kind: "choice", id: "pick", name: "n", question: "q", labels: ["1", "2"] }],
  };
  const picking = (wanted) => (trial) => ({
    ratings: { pick: 1 + trial.shown.findIndex(({ condition }) => condition === wanted) },
  });
  expect(flags(method, picking(0), "attention-low")).toEqual([]);
  expect(flags(method, picking(null), "attention-low")).toEqual(["attention"]);
});

test("an instructed answer must be the one asked for", () => {
  expect(flags({ instructedAnswers: 1 }, ({ instructed }) => ({ instructedAnswer: instructed }))).toEqual([]);
  expect(flags({ instructedAnswers: 1 }, ({ instructed }) => ({ instructedAnswer: (instructed % 5) + 1 }))).toEqual([
    "attention",
  ]);
});
