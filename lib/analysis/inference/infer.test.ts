import { describe, expect, test } from "vitest";
import { randomStream, shuffled } from "@/lib/maths/random";
import { pairedScore } from "../differences";
import { apaNumber, apaP } from "./apa";
import { infer } from "./infer";
import { ordinalLikelihood } from "./likelihood";
import { winAndLoss } from "./observations";
import { inferenceSentences, inferenceTables } from "./tables";
import { simulatedAnswers, simulatedPairs } from "./testing/designs";

// tests/reference/inference.test.ts holds the figures against R's. These tests need no R.

const answers = simulatedAnswers({ within: { a: 3, b: 2 }, between: { g: 2 }, sizes: [9, 12] });
const model = { within: ["a", "b"], between: ["g"] };
const a1AgainstA2 = { first: { a: "a1" }, second: { a: "a2" } };
const everything = { ...model, pairwise: ["a", "g"], equivalences: [{ ...a1AgainstA2, margin: 0.5 }] };

/** A row for each participant, with their answers at a1, a2 and so on. */
const grid = (...people) =>
  people.flatMap((values, person) =>
    values.map((value, level) => ({ participant: `p${person + 1}`, value, factors: { a: `a${level + 1}` } })),
  );
const changed = (rows, isChanged, value) => rows.map((row) => (isChanged(row.factors) ? { ...row, value } : row));

test("a small table gives the figures and sentences that are worked out by hand", () => {
  // The differences are 1, 2, 3 and 6: their mean is 3 and their variance 14 / 3, so t² = 54 / 7.
  const options = { within: ["a"], contrasts: [a1AgainstA2], equivalences: [{ ...a1AgainstA2, margin: 6 }] };
  const result = infer(grid([3, 2], [5, 3], [5, 2], [7, 1]), { ...options, tests: ["anova", "ranks"] });
  expect(result.anova).toMatchObject([{ effect: "a", df1: 1, df2: 3, F: expect.closeTo(54 / 7, 9) }]);
  expect(inferenceSentences(result)).toEqual([
    "The effect of a was not significant, F(1, 3) = 7.71, p = .069, generalised η² = .643.",
    "No significant difference was found between a a1 and a a2, mean difference = 3.00, 95% CI [−0.44, 6.44], t(3) = 2.78, p = .069, dz = 1.39.",
    "Two one-sided tests showed that a a1 and a a2 are equivalent to within ±6, mean difference = 3.00, 90% CI [0.46, 5.54], t(3) = −2.78, p = .035.",
    "The effect of a was not significant by Wilcoxon's signed-rank test, V = 10, N = 4, p = .125, rank-biserial r = 1.00.",
    "No significant difference was found between a a1 and a a2 by Wilcoxon's signed-rank test, V = 10, N = 4, p = .125, rank-biserial r = 1.00.",
  ]);
});

test("the order of the answers leaves no trace, and the result is plain JSON", () => {
  const result = infer(answers, everything);
  expect(result.untested).toEqual([]);
  expect(JSON.parse(JSON.stringify(infer(shuffled(answers, randomStream(1, "order")), everything)))).toEqual(result);
  expect(result.anova.map(({ effect }) => effect)).toEqual(["g", "a", "g:a", "b", "g:b", "a:b", "g:a:b"]);
  expect(inferenceTables(result)).toHaveLength(9);
  expect(result.caveats).toEqual([expect.stringMatching(/no random slopes.*p values are too small/)]);
});

test("the likelihood's gradient is that of its quadrature, even where the quadrature is poor", () => {
  const people = [
    [0, 0, 0],
    [0, 1, 2],
    [3, 3, 3],
    [2, 3, 1],
  ].map((own) => own.map((category, cell) => ({ cell, category })));
  const likelihood = ordinalLikelihood(people, 3, [4, 2, 2, 4]);
  const at = (point) => likelihood({ locations: point.slice(0, 3), cuts: point.slice(3, 6), sd: point[6] });
  const point = Float64Array.of(0.3, -0.5, 1, -1, 0.2, 1.5, 6);
  const { locations, cuts, sd } = at(point).gradient;
  for (const [index, slope] of [...locations, ...cuts, sd].entries()) {
    const [up, down] = [1e-5, -1e-5].map((nudge) => at(point.with(index, point[index] + nudge)).value);
    expect(slope).toBeCloseTo((up - down) / 2e-5, 6);
  }
});

test("another reference level turns a coefficient round, and changes no test", () => {
  const options = { within: ["b"], tests: ["mixed-model"] };
  const [plain, turned] = [{}, { b: ["b2"] }].map((levelOrder) => infer(answers, { ...options, levelOrder }).ordinal);
  expect([plain, turned].map(({ coefficients }) => coefficients[0].term)).toEqual(["b=b2", "b=b1"]);
  expect(turned.coefficients[0].estimate).toBeCloseTo(-plain.coefficients[0].estimate, 5);
  expect(turned.tests[0].chiSquare).toBeCloseTo(plain.tests[0].chiSquare, 6);
});

test("levels that are numbers are ordered as numbers, and a factor may have any name", () => {
  const rows = answers.map((row) => ({
    ...row,
    factors: { constructor: { a1: 100, a2: "20", a3: 3 }[row.factors.a] },
  }));
  const { design } = infer([...rows, { participant: "x", value: 1, factors: {} }], { within: ["constructor"] });
  expect(design).toMatchObject({ factors: [{ levels: ["3", "20", "100"] }], answersWithoutFactors: 1 });
});

test("someone who lacks a cell is counted, left out of the ANOVA and kept in the mixed model", () => {
  const result = infer(answers.slice(1), model);
  expect(result.anova).toEqual(infer(answers.slice(6), model).anova);
  expect(result.design.incomplete).toEqual(["p1-1"]);
  expect(result.ordinal).toMatchObject({ participants: 21, answers: 125 });
  expect(result.caveats[0]).toContain("leave out 1 of 21 participants for a missing cell (p1-1)");
});

describe("a sentence, and never a number", () => {
  test.each([
    ["no-answers", [], model, "No answer has a level of g, a and b"],
    ["one-level", answers.filter(({ factors }) => factors.b === "b1"), model, "b has only one level, b1"],
    [
      "empty-cell",
      answers.filter(({ factors: { a, b } }) => a + b !== "a2b1"),
      { within: ["a", "b"] },
      "nobody answered a a2 with b b1",
    ],
    ["wrong-kind", answers, { within: ["g"] }, "Nobody met more than one level of g"],
    ["wrong-kind", answers, { between: ["a"] }, "met more than one level of a"],
    ["too-few", answers.slice(0, 6), { within: ["a"] }, "only one participant"],
  ])("for a design with the fault %s", (cause, rows, options, words) => {
    const result = infer(rows, options);
    expect(result.untested).toEqual([{ test: "design", cause, sentence: expect.stringContaining(words) }]);
    expect(inferenceTables(result)).toEqual([]);
  });

  test.each([
    ["separation", changed(answers, ({ a }) => a === "a3", 7), "every answer for a a3 is 7"],
    ["separation", grid([1, 2], [2, 3], [1, 3], [2, 2]), "no level of a has answers both below and above 2"],
    ["separation", grid([1, 1], [2, 2], [3, 3], [3, 3]), "nobody's answers vary"],
    ["separation", grid([1, 2], [2, 3], [3, 4], [4, 5], [1, 2], [2, 3], [3, 4], [4, 5]), "deviation has no bound"],
    ["no-variation", grid([4, 4], [4, 4]), "do not vary"],
    ["too-large", answers.map((row, index) => ({ ...row, value: index })), "take 126 values"],
  ])("for a mixed model with the fault %s", (cause, rows, words) => {
    const { ordinal, untested } = infer(rows, { within: ["a"], tests: ["mixed-model"] });
    expect(ordinal).toBeNull();
    expect(untested).toEqual([{ test: "mixed-model", cause, sentence: expect.stringContaining(words) }]);
  });

  test("one separated cell stops the interaction, and leaves the main effects", () => {
    const rows = changed(answers, ({ a, b }) => a + b === "a1b2", 7);
    expect(infer(rows, { within: ["a", "b"] }).untested[0].sentence).toContain("a a1 with b b2 is 7");
    expect(infer(rows, { within: ["a", "b"], interactions: false }).ordinal.tests).toHaveLength(2);
  });

  test("for separation by two main effects together, which no one level shows", () => {
    const choices = simulatedAnswers({ within: { a: 2, b: 2 }, sizes: [20], points: 2, repeats: 3 });
    const rows = changed(
      changed(choices, ({ a, b }) => a + b === "a1b1", 0),
      ({ a, b }) => a + b === "a2b2",
      1,
    );
    const { logistic, untested } = infer(rows, { within: ["a", "b"], interactions: false }, "choice");
    expect([logistic, untested[0].cause]).toEqual([null, "separation"]);
  });

  test("for a difference that is the same for everybody", () => {
    const result = infer(grid([1.1, 2.2], [2.2, 3.3], [3.3, 4.4]), {
      within: ["a"],
      pairwise: ["a"],
      tests: ["anova"],
    });
    expect(result.untested.map(({ test, cause }) => `${test} ${cause}`)).toEqual([
      "anova no-variation",
      "contrast no-variation",
    ]);
    expect(inferenceTables(result)).toEqual([]);
  });

  test("whatever a tiny study holds", () => {
    for (let seed = 0; seed < 150; seed++) {
      const points = [2, 3, 7][seed % 3];
      const design = { within: { a: 2, b: 2 }, between: { g: 2 }, sizes: [1 + (seed % 4), 3], bias: seed % 5 };
      const rows = simulatedAnswers({ ...design, points, seed, missing: (seed % 2) / 10 });
      const result = infer(rows, { ...everything, interactions: seed % 7 === 0 }, points === 2 ? "choice" : "rating");
      JSON.stringify(result, (key, value) => {
        if (
          typeof value === "number"
            ? !Number.isFinite(value)
            : typeof value === "string" && /NaN|Infinity|undefined/.test(value)
        )
          expect.fail(`${key} is ${value} with seed ${seed}`);
        return value;
      });
      expect(Boolean(result.ordinal ?? result.logistic)).toBe(
        !result.untested.some(({ test }) => /design|mixed/.test(test)),
      );
    }
  });
});

describe("contrasts", () => {
  const cell = (a, b) => ({ a, b });

  test("need no model, and then leave out only those who lack a side", () => {
    const { contrasts, caveats } = infer(answers.slice(1), {
      contrasts: [{ first: cell("a1", "b1"), second: cell("a3", "b2") }],
    });
    const values = (place) => {
      const own = answers.slice(6).filter((_, index) => index % 6 === place);
      return { participants: Int32Array.from(own.keys()), values: Float64Array.from(own, ({ value }) => value) };
    };
    const { mos, ci95 } = pairedScore(values(0), values(5));
    expect(contrasts).toMatchObject([{ basis: "paired", participants: 20, high: expect.closeTo(mos + ci95, 9) }]);
    expect(caveats).toEqual([expect.stringContaining("leaves out 1 participant who answered only one of them (p1-1)")]);
  });

  test("compare whole cells of a design that has an empty one, but no means over it", () => {
    const rows = answers.filter(({ factors: { a, b } }) => a + b !== "a2b1");
    const contrasts = [a1AgainstA2, { first: cell("a1", "b2"), second: cell("a2", "b2") }];
    const result = infer(rows, { within: ["a", "b"], contrasts });
    expect(result.untested[1]).toMatchObject({ test: "contrast", index: 0, cause: "empty-cell" });
    // The one that was lost still counts in Holm's correction.
    expect(result.contrasts).toMatchObject([{ index: 1, pHolm: Math.min(1, 2 * result.contrasts[0].p) }]);
  });

  test.each([{}, model])("refuse sides that overlap, and a level that nobody answered", (options) => {
    const contrasts = [
      { first: { a: "a1" }, second: { b: "b1" } },
      { first: { a: ["a1", "a9"] }, second: { a: "a2" } },
    ];
    expect(infer(answers, { ...options, contrasts, tests: [] }).untested).toMatchObject([
      { index: 0, sentence: expect.stringContaining("some answers belong to both") },
      { index: 1, sentence: expect.stringMatching(/ a a9\.$/) },
    ]);
  });

  test("that are not significant never say that the sides are the same", () => {
    const result = infer(answers, {
      ...everything,
      measure: { name: "log threshold", unit: "doublings" },
      tests: ["ranks"],
    });
    expect(result.equivalenceTests).toMatchObject([
      { equivalent: false, sentence: expect.stringMatching(/did not show.*±0.5 doublings/) },
    ]);
    expect(inferenceSentences(result).join()).not.toMatch(/\b(same|equal|no effect|rating)/i);
  });
});

test("choices get a logistic model without their ties, and no ANOVA", () => {
  const choices = simulatedAnswers({ within: { a: 2 }, sizes: [15], points: 2, repeats: 6 });
  const result = infer([...choices, { ...choices[0], value: 0.5 }], { within: ["a"] }, "choice");
  expect(result).toMatchObject({ anova: [], ordinal: null, logistic: { answers: 180, cutPoints: [] } });
  expect(result.logistic.coefficients.map(({ term }) => term)).toEqual(["(intercept)", "a=a2"]);
  expect(result.caveats).toContainEqual(expect.stringContaining("leaves out 1 tie"));
});

test("a large study, whose fit starts from a sample, has the estimates of a small one that it repeats", () => {
  const few = simulatedAnswers({ within: { a: 2 }, sizes: [101], points: 4, repeats: 2 });
  const copies = Array.from({ length: 20 }, (_, copy) =>
    few.map((each) => ({ ...each, participant: `${copy} ${each.participant}` })),
  );
  const [small, large] = [few, copies.flat()].map(
    (rows) => infer(rows, { within: ["a"], tests: ["mixed-model"] }).ordinal,
  );
  expect(large.participantSd).toBeCloseTo(small.participantSd, 5);
  expect(large.coefficients[0].estimate).toBeCloseTo(small.coefficients[0].estimate, 5);
  expect(large.coefficients[0].se * Math.sqrt(20)).toBeCloseTo(small.coefficients[0].se, 5);
  expect(large.tests[0].chiSquare / 20).toBeCloseTo(small.tests[0].chiSquare, 5);
});

describe("pairs", () => {
  const pairs = simulatedPairs({ within: { a: 2, b: 2 }, between: { g: 2 }, sizes: [10, 12], repeats: 2 });
  /** Each choice is such as "x>y", or "x<y" where the second was chosen. Two people make them all. */
  const chosen = (...choices) =>
    ["p", "q"].flatMap((participant) =>
      choices.flatMap(([first, sign, second]) =>
        winAndLoss({ participant, value: Number(sign === ">"), factors: { a: first } }, { a: second }, true),
      ),
    );

  test("count each choice once, and tell a condition's lead from that of being shown first", () => {
    // The first wins 4 to 1 if it is x, and 1 to 1 if it is y: so odds of 2 for the first, and of 2 for x.
    const { logistic } = infer(chosen("x>y", "x>y", "x>y", "x>y", "x<y", "y>x", "y<x"), { within: ["a"] });
    expect(logistic).toMatchObject({ answers: 14, participantSd: 0, cutPoints: [] });
    expect(logistic.coefficients.map(({ term, oddsRatio }) => [term, oddsRatio])).toEqual([
      ["(intercept)", expect.closeTo(2, 4)],
      ["a=y", expect.closeTo(0.5, 4)],
    ]);
  });

  test("have no main effect of what both conditions share, and the order of the answers leaves no trace", () => {
    const result = infer(pairs, model);
    expect(result.logistic.tests.map(({ effect }) => effect)).toEqual(["a", "b", "g:a", "g:b", "a:b", "g:a:b"]);
    expect(result.caveats).toContainEqual(expect.stringContaining("has no main effect of g"));
    expect(infer(shuffled(pairs, randomStream(1, "order")), model)).toEqual(result);
  });

  test.each([
    ["separation", chosen("x>y", "y<x", "y>z", "z>y", "z<x"), "a x won every pair"],
    ["empty-cell", chosen("w>x", "w<x", "x>w", "y>z", "z>y", "z<y"), "cannot measure the effect of a"],
    ["empty-cell", chosen("x>y", "x<y"), "always came in the same order"],
    ["no-variation", chosen("x>y", "y>x"), "the same side of every pair"],
  ])("get a sentence for the fault %s", (cause, rows, words) => {
    const { logistic, untested } = infer(rows, { within: ["a"], tests: ["mixed-model"] });
    expect([logistic, untested]).toEqual([
      null,
      [{ test: "mixed-model", cause, sentence: expect.stringContaining(words) }],
    ]);
  });
});

test.each([
  [{ within: ["a", "b", "c", "d"] }, "within: expected at most 3 factors"],
  [{ within: "a" }, "within: Invalid input"],
  [{ within: ["a"], between: ["a"] }, "a is named twice"],
  [{ contrasts: [{ first: {}, second: { a: 1 } }] }, "contrasts[0].first: expected a factor"],
  [{ equivalences: [{ ...a1AgainstA2, margin: 0 }] }, "equivalences[0].margin: expected a margin above 0"],
])("refuses the options %j", (options, message) => expect(() => infer(answers, options)).toThrow(message));

test("numbers are written as the APA writes them", () => {
  expect([0.0004, 0.0321, 0.04996, 0.05, 1].map(apaP)).toEqual([
    "p < .001",
    "p = .032",
    "p = .04996",
    "p = .050",
    "p > .999",
  ]);
  expect([-0.004, -1.5].map((value) => apaNumber(value))).toEqual(["0.00", "−1.50"]);
});
