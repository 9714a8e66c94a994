import fc from "fast-check";
import { expect, test } from "vitest";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { randomStream } from "@/lib/maths/random";
import { mean, median } from "@/lib/maths/summary";
import { METHOD_NAMES } from "@/lib/methods";
import { flagAnswer } from "@/lib/methods/flags";
import { planSession } from "@/lib/methods/plan";
import { findMisfit, trialAnswerSchema } from "@/lib/protocol/answer";
import { answersSchema } from "@/lib/protocol/questions";
import { deviceSchema } from "@/lib/protocol/session-state";
import { simulate } from "@/lib/replication/simulate";
import { continuousFeedback, momentaryQuality } from "./feedback";
import { fitModel, modelQualities } from "./model";
import { drawRater } from "./rater";
import { measureClips } from "./rehearse";
import { respond } from "./responses";
import { simulateSession } from "./session";
import { modelSchema } from "./settings";
import { quickProtocol } from "./testing/protocols";

const USUAL = modelSchema.parse({});
const SLIDER = { kind: "slider", id: "quality", name: "Quality", question: "How good?", low: "Bad", high: "Good" };

const DRIVE_PRESETS = PRESET_NAMES.filter((name) => !presetProtocol(name).conditions[0].clips[0].scenario);

test("in a scenario, the model's quality falls as what the drivers know grows staler", async () => {
  const preset = presetProtocol("pursuit");
  const conditions = preset.conditions.slice(0, 3).map((each) => ({ ...each, clips: each.clips.slice(0, 1) }));
  const protocol = { ...preset, conditions };
  const measures = await measureClips(protocol);
  const [prompt, late, later] = modelQualities(protocol, measures, fitModel(protocol, measures, USUAL)).values();
  expect(prompt).toBe(1);
  expect(late).toBeGreaterThan(0.5);
  expect(later).toBeLessThan(0.5);
});

test.each(DRIVE_PRESETS)("the model spreads %s over the scale without reaching its ends", async (name) => {
  const preset = presetProtocol(name);
  const conditions = preset.conditions
    .filter(({ family }) => family)
    .map((each) => ({ ...each, clips: each.clips.slice(0, 1) }));
  const protocol = { ...preset, conditions };
  const measures = await measureClips(protocol);
  const qualities = modelQualities(protocol, measures, fitModel(protocol, measures, USUAL));
  const values = [...qualities.values()];
  expect(median(values)).toBeCloseTo(0.5, 1);
  expect(Math.min(...values)).toBeGreaterThan(0.1);
  expect(Math.max(...values)).toBeLessThan(0.95);
  expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(0.4);
});

test("whatever the method and model, a simulated session is one that the server would accept", () => {
  const questions = [
    { kind: "choice", id: "hand", label: "Hand", options: ["Left", "Right"], required: true },
    { kind: "number", id: "age", label: "Age", required: true },
    { kind: "text", id: "note", label: "Note", required: true },
  ];
  const common = { instructedAnswers: 1, questionnaires: { before: questions, after: questions } };
  const protocols = [
    ...METHOD_NAMES.map((method) => quickProtocol(undefined, method, common)),
    quickProtocol(undefined, "single", { ...common, scales: [SLIDER], continuous: "slider" }),
  ];
  const percent = fc.integer({ min: 0, max: 100 });
  const models = fc.record({ biasPercent: percent, noisePercent: percent, carelessPercent: percent });
  const property = fc.property(fc.constantFrom(...protocols), models, fc.nat(50), (protocol, changes, place) => {
    const rater = drawRater({ ...USUAL, ...changes }, randomStream(place, "rater"));
    const plan = planSession(protocol, place);
    const qualities = new Map([0, 0.3, 0.8, 1].map((quality, index) => [`${index}/0`, quality]));
    const moments = new Map([...qualities.keys()].map((slot) => [slot, Array.from({ length: 16 }, (_, at) => at % 2)]));
    const session = simulateSession({ protocol, qualities, moments, secondsOf: () => 8 }, plan, rater);
    deviceSchema.parse(session.device);
    for (const answers of [session.answersBefore, session.answersAfter]) answersSchema(questions).parse(answers);
    for (const [index, answer] of session.trials.entries()) {
      expect(findMisfit(trialAnswerSchema.parse(answer), protocol, plan[index], 8)).toBeNull();
      // A fill's bot adds the inputs of a driven trial.
      expect(
        flagAnswer(protocol, plan[index], { ...answer, inputs: [] }).filter(
          (flag) => !rater.careless || flag !== "attention",
        ),
      ).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  ["single", {}, [5.8, 2.8]],
  ["degradation", { scales: [SLIDER] }, [80, 30]],
  ["detection", {}, [0.6, 0.85]],
  // Each pair is counted for the clip that came first.
  ["pair", {}, [1, 0]],
])("with the %s method, answers average what the model states", (method, changes, wanted) => {
  const protocol = quickProtocol({ spatial: [1, 2] }, method, changes);
  const panel = { protocol, scale: protocol.scales[0], qualities: new Map(Object.entries({ "0/0": 0.8, "1/0": 0.3 })) };
  const random = randomStream(1, "raters");
  const responses = Array.from({ length: 2000 }, (_, place) =>
    respond(panel, planSession(protocol, place % 2), drawRater({ ...USUAL, carelessPercent: 0 }, random), "p"),
  ).flat();
  for (const [index, { name }] of protocol.conditions.entries()) {
    const average = mean(responses.filter(({ stimulus }) => stimulus === name).map(({ rating }) => rating));
    expect(Math.abs(average - wanted[index])).toBeLessThan(0.03 * Math.max(1, wanted[0]));
  }
});

test("continuous feedback follows the clip one reaction lag late", () => {
  const rater = { bias: 0, noise: 0, reactionSeconds: 1.5, careless: false, random: randomStream(1, "rater") };
  expect(continuousFeedback([0.9, 0.9, 0.1, 0.1, 0.5, 0.9], 3.9, "levels", rater)).toEqual([
    { t: 1.75, level: "good" },
    { t: 2.75, level: "poor" },
    { t: 3.75, level: "ok" },
  ]);
});

test("a clip is at its worst in the moments where it jumps", async () => {
  const run = await simulate(quickProtocol({ spatial: [8] }).conditions[0].clips[0]);
  const moments = momentaryQuality(run, { ...USUAL, midpoint: 5, steepness: 2 });
  const jumping = new Set(run.cars[0].replica.jumps.map((step) => Math.floor((step * run.stepSeconds) / 0.5)));
  const during = (jumps) => mean(moments.filter((_, moment) => jumping.has(moment) === jumps));
  expect(moments).toHaveLength(16);
  expect(during(true)).toBeLessThan(during(false) - 0.1);
});
