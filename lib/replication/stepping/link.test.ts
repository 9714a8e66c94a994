import fc from "fast-check";
import { expect, test } from "vitest";
import { createLink } from "./link";

test("a link delivers each packet that is not lost once, in order of arrival, at the first step that it can", () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(300).map((ms) => ms / 1000)), { maxLength: 30 }), (delays) => {
      const left = [...delays];
      const link = createLink({ stepHz: 50, nextDelay: () => left.shift() });
      const arrivals = Array.from({ length: 50 }, (_, step) => {
        if (step < delays.length) link.send(step, step);
        return link.step(step).map(({ content }) => ({ content, step, at: content / 50 + delays[content] }));
      }).flat();
      expect(arrivals.map(({ content }) => content).sort()).toEqual(
        delays.flatMap((delay, at) => (delay === null ? [] : at)).sort(),
      );
      for (const [index, { step, at }] of arrivals.entries()) {
        expect(step / 50 - at).toBeGreaterThan(-1e-8);
        expect(step / 50 - at).toBeLessThan(0.02);
        expect(at).toBeGreaterThanOrEqual(arrivals[index - 1]?.at ?? 0);
      }
    }),
    { seed: 5, numRuns: 50 },
  );
});
