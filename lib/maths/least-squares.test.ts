import { expect, test } from "vitest";
import { boundedLeastSquares } from "./least-squares";

const FREE = { start: 0, least: -100, most: 100 };

test("it finds the bottom of Rosenbrock's valley", () => {
  const [x, y] = boundedLeastSquares(
    [
      { ...FREE, start: -1.2 },
      { ...FREE, start: 1 },
    ],
    ([x, y]) => [
      { value: 10 * (y - x * x), slopes: [-20 * x, 10] },
      { value: 1 - x, slopes: [-1, 0] },
    ],
  );
  expect(x).toBeCloseTo(1, 3);
  expect(y).toBeCloseTo(1, 3);
});

test("a falling line whose slope may not be negative is level, at the mean", () => {
  const [level, slope] = boundedLeastSquares([FREE, { ...FREE, least: 0 }], ([level, slope]) =>
    [9, 5, 4].map((y, x) => ({ value: level + slope * x - y, slopes: [1, x] })),
  );
  expect(slope).toBe(0);
  expect(level).toBeCloseTo(6, 4);
});
