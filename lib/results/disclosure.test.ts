import fc from "fast-check";
import { expect, test } from "vitest";
import { answersToWithhold, FEWEST_TO_SHOW } from "./disclosure";

test("no count that is shown is small, and no small one follows from the others", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { minLength: 2, maxLength: 6 }), (counts) => {
      const answers = counts.map((count) => ({ count }));
      const withheld = answersToWithhold(answers);
      const isRare = ({ count }) => count > 0 && count < FEWEST_TO_SHOW;
      expect(answers.filter((answer) => isRare(answer) && !withheld.includes(answer))).toEqual([]);
      if (answers.some(isRare)) expect(withheld.length).toBeGreaterThan(1);
      else expect(withheld).toEqual([]);
    }),
    { seed: 3 },
  );
});
