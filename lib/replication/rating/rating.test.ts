import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitRatings } from "./fit";
import { ratingBy, slopesOf } from "./formula";
import { RATING_INPUTS } from "./inputs";
import { readRatingModel } from "./model-file";
import { formulaRating, rateMotion } from "./rate";
import { HALFWAY, SCALE, simulatedConditions, simulatedModel, trueRating } from "./testing/models";
import { modelFacts, outsideText } from "./wording";

const model = simulatedModel();
const exact = fitRatings(simulatedConditions(), SCALE);
const weightOf = ({ measures }, key) => measures.find((measure) => measure.key === key).weight;

describe("the fit", () => {
  test("finds the formula that made the ratings, and gives no weight to what it never saw", () => {
    expect(exact.flawless).toBeCloseTo(6.6, 1);
    expect(exact.steepness).toBeCloseTo(1.3, 1);
    for (const [key, halfway] of Object.entries(HALFWAY)) expect(weightOf(exact, key) * halfway, key).toBeCloseTo(1, 1);
    expect(weightOf(exact, "bounce")).toBe(0);
  });

  test("beats mean error alone on conditions, and does worse on families whose artefact it never saw", () => {
    const { conditions, families, familiesInRange, byFamily } = exact.heldOut;
    expect(conditions).toMatchObject({ conditions: 37 });
    expect(conditions.model).toBeLessThan(0.1);
    expect(conditions.meanErrorAlone).toBeGreaterThan(1);
    // Each family is alone in its artefact, so a fit without it takes it for flawless.
    const misses = simulatedConditions().flatMap(({ family, rating }) => (family ? (6.6 - rating) ** 2 : []));
    expect(families.model).toBeCloseTo(Math.sqrt(misses.reduce((sum, each) => sum + each) / 36), 1);
    expect(familiesInRange).toBeNull();
    expect(byFamily.map(({ family }) => family)).toEqual(Object.keys(HALFWAY));
  });

  test("does not let a condition's rating into its own held-out prediction, or its family's", () => {
    const [first, ...others] = simulatedConditions();
    const [own, sibling] = fitRatings([{ ...first, rating: 1 }, ...others], SCALE).conditions;
    expect(own.withoutCondition).toEqual(exact.conditions[0].withoutCondition);
    expect(sibling.withoutFamily).toEqual(exact.conditions[1].withoutFamily);
    expect(sibling.withoutCondition.model).not.toBeCloseTo(exact.conditions[1].withoutCondition.model, 1);
  });

  test("weighs a condition's clips by how often each was shown", () => {
    const [first, ...others] = simulatedConditions().slice(0, 6);
    const clips = [1, 3].map((showings) => ({ sizes: { snaps: showings }, showings }));
    const { conditions, measures } = fitRatings([{ ...first, clips }, ...others], SCALE);
    expect(conditions[0].measures.snaps).toBe(2.5);
    expect(measures.find(({ key }) => key === "snaps").rated).toEqual({ low: 0, high: 3 });
  });

  test("whatever the ratings, can be read back, stays on the scale, and never rates more of an artefact higher", () => {
    const size = fc.oneof(fc.constant(0), fc.double({ min: 0, max: 30, noNaN: true }));
    const sizes = fc.record(Object.fromEntries(RATING_INPUTS.map(({ key }) => [key, size])));
    const study = fc.array(fc.tuple(sizes, fc.double({ min: 1, max: 7, noNaN: true })), { minLength: 5, maxLength: 8 });
    fc.assert(
      fc.property(study, sizes, (rated, asked) => {
        const conditions = rated.map(([sizes, rating], at) => ({
          stimulus: String(at),
          family: String(at % 2),
          rating,
          ci95: 0.3,
          clips: [{ sizes, showings: 1 }],
        }));
        const fitted = read(simulatedModel(conditions));
        for (const { key } of RATING_INPUTS)
          expect(formulaRating(fitted, { ...asked, [key]: asked[key] + 1 })).toBeLessThanOrEqual(
            formulaRating(fitted, asked),
          );
        const { low, value, high } = rateMotion(fitted, rated[0][0]).rating;
        expect([1, low, value, high, 7]).toEqual(
          [1, low, value, high, 7].filter(Number.isFinite).sort((a, b) => a - b),
        );
      }),
      { seed: 17, numRuns: 15 },
    );
  });

  test("has the slopes of its formula", () => {
    const formulaAt = ([flawless, steepness, ...logs]) => ({
      min: 1,
      flawless,
      steepness,
      weights: logs.map(Math.exp),
    });
    const [point, sizes] = [
      [6.5, 1.4, -1, 0.5],
      [2, 0.3],
    ];
    for (const [at, slope] of slopesOf(formulaAt(point), sizes).entries()) {
      const moved = (by) => ratingBy(formulaAt(point.with(at, point[at] + by)), sizes);
      expect(slope).toBeCloseTo((moved(1e-6) - moved(-1e-6)) / 2e-6, 6);
    }
  });
});

describe("a rating", () => {
  test("of a mix that nobody rated holds the true one in its interval", () => {
    const sizes = { snaps: 0.3, lag: 0.1, wobble: 0.02 };
    const { value, low, high } = rateMotion(model, sizes).rating;
    expect(Math.abs(value - trueRating(sizes))).toBeLessThan(0.15);
    expect(low).toBeLessThan(trueRating(sizes));
    expect(high).toBeGreaterThan(trueRating(sizes));
    expect(high - low).toBeLessThan(1);
  });

  test("is not given outside the range that was rated, and each measure outside is named", () => {
    expect(rateMotion(model, { snaps: 3.2, bounce: null }).rating).not.toBeNull();
    const { rating, outside } = rateMotion(model, { snaps: 3.5, lag: 0.1, bounce: 0.05, passingThrough: 4 });
    expect(rating).toBeNull();
    expect(outside.map(outsideText)).toEqual([
      "Snaps: 3.5 m/s, where 0 to 3 m/s was rated",
      "Bounce: 0.05 m, where none was rated",
      "Passing through a car: 4%, where none was rated",
    ]);
  });

  test("is not given to a motion that is better than any that was rated", () => {
    const lagging = simulatedModel(
      simulatedConditions(0.1)
        .filter(({ family }) => family === "lag" || family === "snaps")
        .map((each) => ({ ...each, clips: [{ sizes: { ...each.clips[0].sizes, judder: 0.5 }, showings: 1 }] })),
    );
    expect(rateMotion(lagging, { judder: 0 }).outside.map(({ measure }) => measure)).toEqual(["judder"]);
  });

  test("says when its raters were simulated, and only then", () => {
    expect(modelFacts(model).statement).toMatch(/^This model was fitted to simulated raters/);
    expect(modelFacts({ ...model, stage: "live", simulated: false }).statement).not.toMatch(/simulated/);
  });
});

function read(value) {
  return readRatingModel(new TextEncoder().encode(JSON.stringify(value, null, 2)), "model.json");
}

const withMeasure = (change) => ({ ...model, measures: model.measures.with(0, { ...model.measures[0], ...change }) });

test.each([
  [{ format: 2, anything: "else" }, /model.json, line 2: format: this model is from a newer release/],
  [{ ...model, release: "10.0.0" }, /line 3: release: this model is from a newer release/],
  [withMeasure({ key: "flicker" }), /line \d+: .*no measure "flicker"/],
  [withMeasure({ unit: "s" }), /this release measures freezes in %/],
  [withMeasure({ weight: -1 }), /must not be negative/],
  [{ ...model, simulated: false }, /must be true, since the stage is simulated/],
  [{ ...model, covariance: [] }, /must have a row and a column/],
  [{ format: 1, families: [] }, /this is no rating model/],
  [[], /this is no rating model/],
])("a faulty model file is refused with its cause (%#)", (value, message) => {
  expect(() => read(value)).toThrow(message);
});

test("a model of an earlier release is read", () => {
  expect(read({ ...model, release: "0.0.9" }).flawless).toBe(model.flawless);
});
