import fc from "fast-check";
import { expect, test } from "vitest";
import { asPercentage, percentageAdvice, readNumber, readNumbers } from "./typed-numbers";

test.each(["1,000,000", "1,500.5", "500, 1 000", "1,500,000", "500,1,000,2,000"])("%j is no list", (text) =>
  expect(() => readNumbers(text)).toThrow("Write thousands with nothing between"),
);

test("a list says every reading of a doubtful comma, and names a word that is no number", () => {
  expect(() => readNumbers("500, 1,500")).toThrow("Write 1500 or 1.500 for one number, or 1, 500 for two");
  expect(() => readNumbers("6, 7.5, 9x, 10.5")).toThrow("“9x” is not a number");
  expect(readNumbers("100,200,300")).toEqual([100, 200, 300]);
});

test("only a share can be typed as a percentage", () => {
  expect(readNumber("0,7 %", "fraction")).toBe(0.007);
  expect(readNumbers("1%, 5%, 0.1", "fraction")).toEqual([0.01, 0.05, 0.1]);
  expect(() => readNumber("10%", "ms")).toThrow("not a number");
  expect(percentageAdvice("0.05, 10", "fraction")).toBe(" For 10%, write 0.1 or 10%.");
  expect(percentageAdvice("10", "ms")).toBe("");
});

test("a share reads back from the percentage that is shown beside it", () => {
  const shares = fc.integer({ min: 1, max: 100_000 }).map((steps) => steps / 100_000);
  const readsBack = (share) => readNumber(asPercentage(share, "fraction"), "fraction") === share;
  fc.assert(fc.property(shares, readsBack), { seed: 1 });
});
