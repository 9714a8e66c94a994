import { expect, test } from "vitest";
import { infer } from "@/lib/analysis/inference/infer";
import { randomStream } from "@/lib/maths/random";
import { mean } from "@/lib/maths/summary";
import { planSession } from "@/lib/methods/plan";
import { conditionsWithSlots } from "./model";
import { checkComparedPair, pairSpreadOf } from "./pair-spread";
import { powerReport } from "./power";
import { drawRater } from "./rater";
import { respond } from "./responses";
import { modelSchema } from "./settings";
import { quickProtocol } from "./testing/protocols";

const PAIR = ["spatial 1", "spatial 2"];
const LEVELS = { spatial: [1, 2] };

/** Each rater's responses, where the conditions have these qualities. */
function panelOf(protocol, qualityOfEach, people, model = {}) {
  const slots = conditionsWithSlots(protocol).flatMap(({ slots }, index) =>
    slots.map((slot) => [slot, qualityOfEach[index]]),
  );
  const study = { protocol, scale: protocol.scales[0], qualities: new Map(slots) };
  const [random, raters] = [randomStream(1, "power"), modelSchema.parse(model)];
  const plans = [0, 1, 2, 3].map((place) => planSession(protocol, place));
  return Array.from({ length: people }, (_, place) =>
    respond(study, plans[place % 4], drawRater(raters, random), `p${place}`),
  );
}

const reportFor = (protocol, panel, questions, sizes = [24]) =>
  powerReport(
    { method: protocol.method, sizes, spread: pairSpreadOf(protocol, panel, PAIR) },
    { difference: null, margin: null, ...questions },
  );

const groups = PAIR.map((name, index) => ({ name: `group ${index}`, conditions: [name] }));

test.each([
  ["the same people", {}, 0.065, 0.75],
  ["two groups", { groups }, 0.1, 1.2],
])("the power for %s is the share of simulated studies in which the test succeeds", (_, changes, half, margin) => {
  const protocol = quickProtocol(LEVELS, "single", changes);
  const sides = { first: { stimulus: PAIR[0] }, second: { stimulus: PAIR[1] } };
  const studiesIn = (panel) =>
    Array.from({ length: panel.length / 24 }, (_, study) => {
      const rows = panel.slice(24 * study, 24 * study + 24).flat();
      const answers = rows.map(({ participant, stimulus, rating }) => ({
        participant,
        value: rating,
        factors: { stimulus },
      }));
      return infer(answers, { contrasts: [sides], equivalences: [{ ...sides, margin }], tests: [] });
    });

  const apart = panelOf(protocol, [0.5 + half, 0.5 - half], 24 * 400);
  const contrasts = studiesIn(apart).map(({ contrasts }) => contrasts[0]);
  const [found] = reportFor(protocol, apart, {
    difference: mean(contrasts.map(({ difference }) => difference)),
  }).answers;
  const alike = panelOf(protocol, [0.5, 0.5], 24 * 400);
  const [shown] = reportFor(protocol, alike, { margin }).answers;
  for (const [{ sizes }, successes] of [
    [found, contrasts.map(({ p }) => p < 0.05)],
    [shown, studiesIn(alike).map(({ equivalenceTests }) => equivalenceTests[0].equivalent)],
  ]) {
    // Studies are planned at about 80%, where the share of 400 is good to 0.04.
    expect(Math.abs(sizes[0].power - 0.8)).toBeLessThan(0.1);
    expect(Math.abs(sizes[0].power - mean(successes.map(Number)))).toBeLessThan(0.05);
  }
});

test("the numbers needed are the textbook's", () => {
  const needed = (samples, questions) =>
    powerReport({ method: "single", sizes: [], spread: { samples } }, { difference: null, margin: null, ...questions })
      .answers[0].needed;
  expect(needed([{ sd: 1, share: 1 }], { difference: 0.5 })).toEqual({ for80: 34, for90: 44 });
  expect(needed([{ sd: 1, share: 1 }], { margin: 0.5 }).for80).toBe(36);
  expect(
    needed(
      [0, 1].map(() => ({ sd: 1, share: 0.5 })),
      { difference: 0.5 },
    ).for80,
  ).toBe(128);
  expect(needed([{ sd: 1, share: 1 }], { difference: 0.001 }).for80).toBeNull();
});

test("raters whom the protocol's rules leave out are recruited, and do not count", () => {
  const levels = { spatial: [1, 2, 3, 4, 5, 6, 7, 8] };
  const [kept, screened] = [[], ["inconsistency"]].map((exclude) => {
    const protocol = quickProtocol(levels, "single", { exclude });
    const panel = panelOf(protocol, [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1], 400, { carelessPercent: 20 });
    return pairSpreadOf(protocol, panel, PAIR).samples[0];
  });
  expect(kept.share).toBe(1);
  expect(screened.share).toBeLessThan(0.9);
  expect(screened.sd).toBeLessThan(0.85 * kept.sd);
});

test.each(["pair", "detection"])("under the method %s, a difference is one of shares", (method) => {
  const protocol = quickProtocol({ spatial: [1, 2, 4] }, method);
  const { answers, basis } = reportFor(protocol, panelOf(protocol, [0.55, 0.5, 0.45], 200), { difference: 0.2 });
  expect(answers[0].sentence).toMatch(/0\.2 in the share chosen, you need \d+ participants/);
  expect(basis).toMatch(/^Paired t tests of spatial 1 against spatial 2.*deviation of 0\.\d\d\.$/);
});

test("raters who do not vary get a sentence, and a pair must be two of the protocol's conditions", () => {
  const protocol = quickProtocol(LEVELS);
  const panel = panelOf(protocol, [1, 0.5], 20, { noisePercent: 0, biasPercent: 0, carelessPercent: 0 });
  expect(reportFor(protocol, panel, { margin: 1 })).toEqual({
    basis: expect.stringContaining("do not vary"),
    answers: [],
  });
  expect(reportFor(protocol, panel, {})).toBeNull();
  expect(() => checkComparedPair(protocol, ["spatial 1", "spatial 3"])).toThrow(
    'no condition "spatial 3" (it has spatial 1, spatial 2)',
  );
  expect(() => checkComparedPair(protocol, ["spatial 1", "spatial 1"])).toThrow("with itself");
});
