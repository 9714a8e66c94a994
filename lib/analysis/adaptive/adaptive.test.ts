import { describe, expect, test } from "vitest";
import { normal, randomStream } from "@/lib/maths/random";
import { fitThreshold, ladderOf } from "./ladder";
import { trimmedMean } from "./panel";
import { chooseRung, PROCEDURE_NAMES } from "./procedures";
import { mostInformative, posteriorAfter, questModel } from "./quest-plus";
import { panelNotes } from "./tables";
import { DETECTING, logistic, MATCHING, weibull } from "./tasks";
import { asAnswers, observer, runTrack, WIDE_LEVELS } from "./testing/observers";
import { analyseTracks, matchedLevels, panelThresholds } from "./tracks";

const detecting = ladderOf(DETECTING, WIDE_LEVELS);

test("QUEST+ gives the 32 stimuli of example 1 in Watson (2017)", () => {
  const decibels = Array.from({ length: 41 }, (_, step) => step - 40);
  const model = questModel(decibels, decibels, [(above) => 0.98 - 0.48 * Math.exp(-(10 ** ((3.5 * above) / 20)))]);
  const outcomes = [];
  for (let trial = 1; trial <= 32; trial++) {
    const stimulus = mostInformative(model, posteriorAfter(model, outcomes));
    outcomes.push({ stimulus, yes: ![5, 6, 15, 18, 21].includes(trial) });
  }
  expect(outcomes.map(({ stimulus }) => -decibels[stimulus]).join(" ")).toBe(
    "18 22 25 28 30 22 13 15 16 18 19 20 21 22 23 19 20 20 18 18 19 17 17 18 18 18 19 19 19 19 19 19",
  );
  const posterior = posteriorAfter(model, outcomes);
  expect(decibels[posterior.indexOf(Math.max(...posterior))]).toBe(-20);
});

test("every curve has its task's criterion at the threshold, whatever its lapses", () => {
  for (const { curves, criterion } of [DETECTING, MATCHING])
    for (const curve of curves) expect(curve(0)).toBeCloseTo(criterion, 12);
});

test("a staircase strides down to the first miss, halves its stride at reversals, and ignores easy trials", () => {
  const answers = [..."yyynyyyynn"];
  const steps = runTrack("up-down", detecting, 11, () => answers.shift() === "y", null);
  expect(steps.map(({ stimulus }) => stimulus)).toEqual([20, 17, 14, 11, 13, 13, 12, 12, 11, 12, 13]);
  const withEasy = steps.toSpliced(5, 0, { stimulus: 20, yes: false, easy: true });
  expect(chooseRung("up-down", detecting, withEasy, false)).toBe(chooseRung("up-down", detecting, steps, false));
});

test("easy trials of matching come from each end in turn", () => {
  const steps = runTrack("quest-plus", ladderOf(MATCHING, WIDE_LEVELS), 12, (level) => level > 1, 4);
  expect(steps.filter(({ easy }) => easy).map(({ stimulus }) => stimulus)).toEqual([20, 0, 20]);
});

describe.each(PROCEDURE_NAMES)("%s", (procedure) => {
  test.each([
    ["a logarithmic ladder", WIDE_LEVELS, 2.24, (level) => level > 2.24],
    ["one that starts at 0", [0, 25, 50, 75, 100, 125, 150, 175, 200], 112, (level) => level > 112],
    ["one whose flaw shrinks with the level", WIDE_LEVELS.toReversed(), 0.45, (level) => level < 0.45],
  ])("finds a sharp point of equality midway between two rungs of %s", (_, levels, truth, notices) => {
    const ladder = ladderOf(MATCHING, levels);
    const { level, low, high } = fitThreshold(ladder, runTrack(procedure, ladder, 30, notices));
    expect(Math.abs(level / truth - 1)).toBeLessThan(0.12);
    expect([low < truth, truth < high]).toEqual([true, true]);
  });

  test("flags a track that sat at an end, and gives no level beyond the ladder", () => {
    const random = randomStream(1, "guesser");
    const people = { sharp: () => true, blind: () => false, usual: observer(1, weibull(3, 0), random) };
    const answers = Object.entries(people).flatMap(([name, notices]) =>
      asAnswers(name, detecting, runTrack(procedure, detecting, 40, notices)),
    );
    const results = analyseTracks(answers);
    expect(results.tracks).toMatchObject([
      { atEnd: "lowest", level: null, reason: "below-range", low: null },
      { atEnd: "highest", level: null, reason: "above-range", high: null },
      { atEnd: null, reason: null, interval: "closed" },
    ]);
    expect(panelNotes(results)[0]).toContain("2 of 3 finished tracks sat at an end");
  });
});

test("the trimmed mean and its interval are those worked by hand", () => {
  // 3 to 8 are left. Winsorised, the squares sum to 42.5, and t for 5 degrees of freedom is 2.5706.
  const { centre, halfWidth } = trimmedMean([-50, 2, 3, 4, 5, 6, 7, 8, 9, 100]);
  expect(centre).toBe(5.5);
  expect(halfWidth).toBeCloseTo(2.5706 * Math.sqrt(42.5 / 30), 3);
});

test("a panel's threshold holds the truth despite a guesser, and leaves out an unfinished track", () => {
  const random = randomStream(2, "panel");
  const answers = Array.from({ length: 20 }, (_, person) => {
    const notices = observer(person === 0 ? 1e6 : 0.8 * Math.exp(0.4 * normal(random)), weibull(3, 0.02), random);
    return asAnswers(`p${person}`, detecting, runTrack("quest-plus", detecting, 30, notices));
  }).flat();
  const short = asAnswers(
    "short",
    detecting,
    runTrack("quest-plus", detecting, 2, () => true),
    { length: 30 },
  );
  const { panels } = analyseTracks([...answers, ...short]);
  expect(panels).toEqual([{ ...analyseTracks(answers).panels[0], unfinished: 1 }]);
  const [{ level, low, high, quartiles }] = panels;
  expect([0.5 < low, low < 0.8, 0.8 < high, high < 1.2]).toEqual([true, true, true, true]);
  expect([quartiles.low < level, level < quartiles.high]).toEqual([true, true]);
  expect(panelThresholds(panels)).toMatchObject([{ participants: 20, threshold: { level, low, high, rating: 0.75 } }]);
});

test("points of equality make a lookup table, in the order of the standards", () => {
  const [ladder, random] = [ladderOf(MATCHING, WIDE_LEVELS), randomStream(3, "matching")];
  const answers = [6, 2].flatMap((level) =>
    Array.from({ length: 8 }, (_, person) => {
      const steps = runTrack("quest-plus", ladder, 24, observer(level / 3, logistic(4, 0.02), random));
      return asAnswers(`p${person}`, ladder, steps, { standard: { family: "time-space", level } });
    }).flat(),
  );
  const [table, ...others] = matchedLevels(analyseTracks(answers).panels);
  expect([table.from, table.to, table.rows.map(({ level }) => level), others]).toEqual([
    "time-space",
    "spatial",
    [2, 6],
    [],
  ]);
  for (const { level, equivalent } of table.rows) expect(Math.abs((3 * equivalent) / level - 1)).toBeLessThan(0.15);
});
