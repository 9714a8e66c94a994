import { expect } from "vitest";
import { bend, read } from "./files";

/** Expects ten seconds of the bend, turning left, and gives the warnings as one text. */
export async function expectBend(text, settings = {}) {
  const { summary, course } = await read(text, settings);
  expect(summary.seconds).toBeCloseTo(10, 2);
  expect(summary.length).toBeCloseTo(200, 0);
  const [start, later] = [course.stateAt(0), course.stateAt(5)];
  expect(Math.hypot(later.x - start.x - bend(5).x, later.y - start.y - bend(5).y)).toBeLessThan(0.1);
  return summary.warnings.join("\n");
}
