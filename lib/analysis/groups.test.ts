import { expect, test } from "vitest";
import { normal, randomStream } from "@/lib/maths/random";
import { analyse } from "./analyse";
import { welchTest } from "./groups";

test("Welch's test gives the figures of Student's sleep data, read as two groups", () => {
  const first = Float64Array.of(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2);
  const second = Float64Array.of(1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4);
  const { difference, ci95, df, p } = welchTest(first, second);
  expect([difference - ci95, df, p].map((value) => value.toPrecision(4))).toEqual(["-3.365", "17.78", "0.07939"]);
});

function panel(qualities, people) {
  const random = randomStream(1, "groups");
  return Object.entries(qualities).flatMap(([group, own]) =>
    Array.from({ length: people[group] }, (_, person) =>
      Object.entries(own).map(([stimulus, quality]) => ({
        participant: `${group}${person}`,
        group,
        stimulus,
        rating: quality + 0.3 * normal(random),
      })),
    ).flat(),
  );
}

test("what different people rated is compared, and never as a pair", () => {
  const rows = panel({ a: { x: 5, both: 4 }, b: { y: 3, both: 2 } }, { a: 8, b: 7 });
  const { differences, groupDifferences } = analyse(rows, { differences: true });
  expect(differences.map(({ first, second, n }) => [first, second, n])).toEqual([
    ["both", "x", 8],
    ["both", "y", 7],
  ]);
  expect(
    groupDifferences.map((row) => [row.first, row.firstGroup, row.second, row.secondGroup, Math.round(row.difference)]),
  ).toEqual([
    ["both", "a", "both", "b", 2],
    ["x", "a", "y", "b", 2],
  ]);
  expect(analyse(rows.map(({ group: _, ...row }) => row))).not.toHaveProperty("groupDifferences");
});

test("a group that was told to rate otherwise is not flagged for it", () => {
  const rising = Object.fromEntries([2, 3, 4, 5, 6, 2.5, 3.5, 4.5].map((quality, at) => [`s${at}`, quality]));
  const falling = Object.fromEntries(Object.entries(rising).map(([name, quality]) => [name, 8 - quality]));
  const rows = panel({ a: rising, b: falling }, { a: 20, b: 8 });
  const flagged = (some) =>
    Object.values(analyse(some).participants).filter(({ flags }) => flags.includes("correlation")).length;
  expect([flagged(rows), flagged(rows.map(({ group: _, ...row }) => row))]).toEqual([0, 8]);
});

test("a family whose levels went to different groups has intervals only once each level has enough people", () => {
  const study = (size) =>
    panel({ a: { 1: 6 }, b: { 2: 4.5 }, c: { 4: 2 } }, { a: size, b: size, c: size }).map((row) => ({
      ...row,
      family: "f",
      level: Number(row.stimulus),
    }));
  expect([4, 6].map((size) => analyse(study(size)).families[0].threshold.interval)).toEqual(["none", "closed"]);
});
