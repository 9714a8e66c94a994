import { expect, test } from "vitest";
import { chiSquareTail, fTail, tTail, twoSidedZ } from "./tails";

test("tails agree with their closed forms, however small they are", () => {
  for (const x of [0.1, 3, 9, 80, 600]) {
    expect(chiSquareTail(x, 4) / (Math.exp(-x / 2) * (1 + x / 2))).toBeCloseTo(1, 6);
    expect(fTail(x, 2, 40) / (1 + x / 20) ** -20).toBeCloseTo(1, 6);
    expect(tTail(-x, 1)).toBeCloseTo(0.5 + Math.atan(x) / Math.PI, 6);
  }
  expect(twoSidedZ(-1.959964)).toBeCloseTo(0.05, 7);
});
