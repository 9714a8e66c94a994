import { expect, test } from "vitest";
import { normal, randomStream, shuffled } from "./random";

const draws = (random, count) => Array.from({ length: count }, random);

test("a seed and a purpose fix the stream, and either one changes it", () => {
  const first = draws(randomStream(1, "network"), 4);
  expect(draws(randomStream(1, "network"), 4)).toEqual(first);
  expect(draws(randomStream(2, "network"), 4)).not.toEqual(first);
  expect(draws(randomStream(1, "drive"), 4)).not.toEqual(first);
});

test("the first draws of consecutive seeds are spread evenly", () => {
  const counts = new Array(10).fill(0);
  for (let seed = 0; seed < 10_000; seed++) counts[Math.floor(randomStream(seed, "order")() * 10)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test("normal draws have mean 0 and variance 1", () => {
  const random = randomStream(1, "normal");
  const values = draws(() => normal(random), 20_000);
  expect(values.reduce((sum, value) => sum + value) / values.length).toBeCloseTo(0, 1);
  expect(values.reduce((sum, value) => sum + value ** 2, 0) / values.length).toBeCloseTo(1, 1);
});

test("shuffling reorders and keeps every item", () => {
  const items = [1, 2, 3, 4, 5, 6, 7, 8];
  const result = shuffled(items, randomStream(1, "order"));
  expect(result).not.toEqual(items);
  expect(result.toSorted()).toEqual(items);
});
