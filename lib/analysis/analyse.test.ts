import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomStream, shuffled } from "@/lib/maths/random";
import { analyse } from "./analyse";
import { familyRatings, simulatedStudy } from "./testing/studies";

const rowsOf = (table) =>
  Object.entries(table).flatMap(([participant, ratings]) =>
    ratings.map((rating, index) => ({ participant, stimulus: `s${index}`, rating })),
  );

const anyRatings = fc.array(
  fc.record({
    participant: fc.constantFrom("__proto__", "constructor", "a", "b", "c", "d", "e"),
    stimulus: fc.constantFrom("__proto__", "toString", "x"),
    rating: fc.oneof(fc.integer({ min: 1, max: 7 }), fc.constantFrom(1.1, 3.3, 6.7)),
    family: fc.constantFrom(null, "__proto__", "constructor"),
    level: fc.constantFrom(null, 0, 1, 2.5),
    kind: fc.constantFrom("test", "test", "test", "reference", "practice"),
    clip: fc.constantFrom(null, "one", "two"),
  }),
  { maxLength: 60, size: "max" },
);

test("any ratings give plain JSON, whatever their order and names", () => {
  fc.assert(
    fc.property(anyRatings, (rows) => {
      const ratings = rows.map((row, trial) => ({ ...row, trial }));
      const options = { directions: {}, differences: true, benchmark: "x", excludeFlagged: ["correlation"] };
      const text = JSON.stringify(analyse(ratings, options), (_, value) => {
        if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) throw new Error(`${value}`);
        return value;
      });
      expect(text).not.toContain("NaN");
      expect(JSON.stringify(analyse(shuffled(ratings, randomStream(1, "order")), options))).toBe(text);
      const raters = new Set(rows.filter(({ kind }) => kind !== "practice").map(({ participant }) => participant));
      expect(new Set(Object.keys(JSON.parse(text).participants))).toEqual(raters);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a score is over participants' means, so that repeats do not narrow its interval", () => {
  const { stimuli } = analyse([...rowsOf({ a: [2], b: [4], c: [6] }), ...rowsOf({ a: [4] })]);
  expect(stimuli.s0).toMatchObject({ n: 3, ratings: 4, label: "Okay" });
  expect(stimuli.s0.mos).toBeCloseTo(13 / 3);
  expect(stimuli.s0.ci95).toBeCloseTo((4.302653 * 1.527525) / Math.sqrt(3), 4);
  expect(stimuli.s0.poorOrWorse.share).toBeCloseTo(0.5 / 3);
});

test("Wilson's interval for the share who rate Poor or worse", () => {
  const ratings = rowsOf(Object.fromEntries([3, 3, 4, 4, 4, 5, 5, 6, 6, 7].map((rating, name) => [name, [rating]])));
  const { share, low, high } = analyse(ratings).stimuli.s0.poorOrWorse;
  expect([share, low, high].map((value) => value.toFixed(4))).toEqual(["0.2000", "0.0567", "0.5098"]);
});

test("announced benchmarks get a mean and enter nothing else; practice and excluded rows are counted", () => {
  const study = simulatedStudy({ participants: 8 });
  const extra = [
    { ...study[0], kind: "practice" },
    { ...study[0], participant: "gone", excluded: true },
  ];
  const { stimuli, counts, ...rest } = analyse([...study, ...extra]);
  const { benchmark, ...tested } = stimuli;
  expect(benchmark).toMatchObject({ n: 8, announced: true, recovered: null });
  expect(counts).toEqual({ rows: 226, used: 176, announced: 48, practice: 1, excluded: 1, flagged: 0 });
  expect(analyse(study.filter(({ kind }) => kind === "test"))).toMatchObject({ ...rest, stimuli: tested });
});

test("a hidden benchmark stays apart from an announced one of the same name, and gives relative scores", () => {
  const announced = { participant: "a", stimulus: "s0", rating: 7, kind: "reference" };
  const { stimuli } = analyse([...rowsOf({ a: [6, 4], b: [5, 2], c: [7] }), announced], { benchmark: "s0" });
  expect([stimuli.s0.mos, stimuli["s0 (announced)"].mos]).toEqual([6, 7]);
  expect(stimuli.s1.relative).toMatchObject({ n: 2, mos: -2.5 });
});

describe("screening", () => {
  const random = randomStream(1, "clicks");
  const study = simulatedStudy({ participants: 20, noise: 0.5 });
  const replacing = (rating) => study.map((row) => (row.participant === "p3" ? { ...row, rating: rating() } : row));
  const withClicker = replacing(() => 1 + Math.floor(7 * random()));

  test("flags a random clicker, with reasons, and leaves them out only when asked", () => {
    const kept = analyse(withClicker);
    expect(kept.participants.p3.flags).toEqual(expect.arrayContaining(["correlation", "inconsistency"]));
    expect(kept.participants.p3.reasons.at(-1)).toMatch(/^Inconsistency is \d\.\d\d, over 1.6 times the median/);
    expect(kept.stimuli["spatial 6"].n).toBe(20);

    const without = analyse(withClicker, { excludeFlagged: ["inconsistency"] });
    expect(without.participants.p3).toMatchObject({ leftOut: true, flags: kept.participants.p3.flags });
    expect(without.counts.flagged).toBe(28);
    expect(without.equivalence).toEqual(analyse(study.filter(({ participant }) => participant !== "p3")).equivalence);
  });

  test("still catches them when a drop-out has collapsed the recovered scores", () => {
    const analysis = analyse([...withClicker, { ...study[0], participant: "left" }]);
    expect(analysis.stimuli["spatial 6"].recovered).toBeNull();
    expect(analysis.notes.join()).toContain("merely copy left");
    expect(analysis.participants.p3.flags).toContain("inconsistency");
  });

  test("flags someone who gives one rating to everything", () => {
    expect(analyse(replacing(() => 4)).participants.p3.reasons.join()).toContain("same rating to all 10 stimuli");
  });
});

test("agreement takes clips as its units, first showing only, and repeats measure consistency", () => {
  const firsts = rowsOf({ a: [1, 4, 6], b: [2, 4, 7], c: [1, 5, 5] });
  const clips = firsts.map((row) => ({ ...row, stimulus: "one", clip: row.stimulus, trial: 0 }));
  const repeats = [4, 1].map((rating, index) => ({ ...clips[0], rating, trial: index + 1 }));
  const { agreement, participants } = analyse([...repeats, ...clips]);
  const plain = analyse(firsts).agreement;
  expect(plain.icc2k).toBeGreaterThan(0.9);
  expect(agreement).toEqual({ ...plain, repeats: { pairs: 3, meanDifference: 2, identicalShare: 1 / 3 } });
  expect([participants.a.repeatDifference, participants.b.repeatDifference]).toEqual([2, null]);
});

test("ratings that sink through a session show as drift", () => {
  const study = simulatedStudy({ participants: 56 });
  const tired = study.map((row) => ({ ...row, rating: row.rating - 0.05 * row.trial }));
  const { drift, positions } = analyse(tired, { scale: null }).fatigue;
  expect(Math.abs(drift.perTrial + 0.05)).toBeLessThan(0.01);
  expect(positions.map(({ trial }) => trial)).toEqual([...Array(28).keys()]);
  expect(positions[0].mean - positions[27].mean).toBeGreaterThan(1);
});

test("paired differences match SciPy's t tests, with Holm's correction", () => {
  const ratings = rowsOf({ a: [6, 4, 4], b: [5, 4, 2], c: [7, 4, 3], d: [6, 5, 5], e: [5, 2, 3] });
  const { differences } = analyse(ratings, { differences: true });
  expect(differences[0]).toMatchObject({ first: "s0", second: "s1", n: 5, difference: 2, effectSize: 2 });
  expect(differences.map(({ p }) => p.toFixed(5))).toEqual(["0.01106", "0.00926", "0.47662"]);
  expect(differences.map(({ pHolm }) => pHolm.toFixed(5))).toEqual(["0.02779", "0.02779", "0.47662"]);
});

describe("where there is no answer, it says why", () => {
  test("no ratings", () => {
    expect(analyse([])).toMatchObject({ stimuli: {}, equivalence: [], notes: ["There are no ratings yet."] });
  });

  test("one rater", () => {
    const { stimuli, notes, equivalence } = analyse(familyRatings({ a: { 1: [6], 2: [2] }, b: { 1: [7], 2: [1] } }));
    expect(stimuli["a 1"]).toMatchObject({ n: 1, mos: 6, sd: null, ci95: null, recovered: null });
    expect(equivalence[0].rows[0]).toMatchObject({ equivalent: expect.any(Number), low: null, interval: "none" });
    expect(notes.join()).toMatch(/at least 6 participants, and there is 1.*With one participant/);
  });

  test("a lone rater is compared with no panel, even with repeats", () => {
    const { participants, stimuli } = analyse([...rowsOf({ lone: [1, 4, 7] }), ...rowsOf({ lone: [2, 4, 5] })]);
    expect(participants.lone).toMatchObject({ correlation: null, bias: null, inconsistency: null, flags: [] });
    expect(participants.lone.repeatDifference).toBe(1);
    expect(stimuli.s0.recovered).toBeNull();
  });

  test("someone whose stimuli nobody else rated has no correlation", () => {
    const apart = [1, 7].map((rating) => ({ participant: "apart", stimulus: `own ${rating}`, rating }));
    const { participants } = analyse([...rowsOf({ a: [1, 4, 7], b: [1, 4, 7] }), ...apart]);
    expect([participants.apart.correlation, participants.a.correlation]).toEqual([null, expect.closeTo(1)]);
  });

  test("unanimous ratings", () => {
    const same = Array(8).fill(4);
    const analysis = analyse(familyRatings({ a: { 1: same, 2: same }, b: { 1: same, 2: same } }));
    expect(analysis.agreement).toMatchObject({ krippendorffAlpha: null, icc2k: null });
    expect(Object.values(analysis.participants).flatMap(({ flags }) => flags)).toEqual([]);
    expect(analysis.equivalence[0].rows[0]).toMatchObject({ equivalent: null, reason: "flat-curve", interval: "none" });
    expect(analysis.families[0].threshold).toMatchObject({ level: null, reason: "flat-curve" });
  });

  test("ratings outside the scale", () => {
    const { families, notes } = analyse(familyRatings({ a: { 1: [80], 2: [2] } }));
    expect(families[0].threshold).toBeNull();
    expect(notes[0]).toContain("outside the scale of 1 to 7");
  });
});
