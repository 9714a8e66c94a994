import { expect, test } from "vitest";
import { randomStream } from "@/lib/maths/random";
import { bradleyTerry } from "./bradley-terry";
import { detectionThresholds } from "./detection";

const choices = (first, second, wins, losses) =>
  Array.from({ length: wins + losses }, (_, person) => ({
    participant: `p${person}`,
    first,
    second,
    chosen: person < wins ? "first" : "second",
  }));

test("choices in exact Bradley-Terry proportions give back the strengths, in any order", () => {
  const pairs = [
    ...choices("b", "a", 20, 10),
    ...choices("b", "__proto__", 10, 20),
    ...choices("a", "__proto__", 6, 24),
  ];
  const { scores, notes } = bradleyTerry(pairs);
  expect(scores.map(({ stimulus }) => stimulus)).toEqual(["__proto__", "b", "a"]);
  for (const [rank, { score, low, high }] of scores.entries()) {
    expect(score).toBeCloseTo((1 - rank) * Math.LN2, 6);
    expect(low).toBeLessThan(score);
    expect(high).toBeGreaterThan(score);
  }
  expect(notes).toEqual([]);
  expect(bradleyTerry(pairs.toReversed()).scores).toEqual(scores);
});

test("an interval is about as wide as the standard error of log odds says", () => {
  const [{ low, high }] = bradleyTerry(choices("a", "b", 150, 50)).scores;
  expect((high - low) / (1.96 * Math.sqrt(1 / 150 + 1 / 50))).toBeCloseTo(1, 0.7);
});

test("a tie is half a win", () => {
  const ties = choices("a", "b", 2, 0).map((choice) => ({ ...choice, chosen: "tie" }));
  const [best] = bradleyTerry([...choices("a", "b", 2, 0), ...ties]).scores;
  expect(best).toMatchObject({ wins: 3, score: expect.closeTo(Math.log(3) / 2), interval: "none" });
});

test("a stimulus that never lost has an open interval, and sets never compared are scored apart", () => {
  const { scores, notes } = bradleyTerry([...choices("a", "b", 8, 0), ...choices("b", "c", 4, 4)]);
  expect(scores[0]).toMatchObject({ stimulus: "a", high: null, interval: "open" });
  expect(notes[0]).toMatch(/^a always won/);
  const apart = bradleyTerry([...choices("a", "b", 4, 4), ...choices("d", "c", 6, 2)]);
  expect(apart.scores).toMatchObject([
    { stimulus: "a", set: 1, score: expect.closeTo(0) },
    { stimulus: "b", set: 1, score: expect.closeTo(0) },
    { stimulus: "d", set: 2, score: expect.closeTo(Math.log(3) / 2), interval: "closed" },
    { stimulus: "c", set: 2, score: expect.closeTo(-Math.log(3) / 2) },
  ]);
  expect(scores.some((score) => "set" in score)).toBe(false);
  expect(apart.notes[0]).toContain("never compared");
});

test("the level detected 75% of the time is found, with its interval", () => {
  const random = randomStream(1, "detection");
  const trials = Array.from({ length: 3000 }, (_, trial) => {
    const level = 2 ** (trial % 5);
    const correct = random() < 0.5 + 0.5 / (1 + (3 / level) ** 2);
    return { participant: `p${Math.floor(trial / 50)}`, family: "spatial", level, correct };
  });
  const [{ threshold }] = detectionThresholds(trials);
  expect(threshold).toMatchObject({ rating: 0.75, interval: "closed" });
  expect(threshold.low).toBeLessThan(3);
  expect(threshold.high).toBeGreaterThan(3);
  expect(threshold.high / threshold.low).toBeLessThan(1.6);
});
