import fc from "fast-check";
import { expect, test } from "vitest";
import { EXCLUSION_RULES } from "@/lib/protocol/schema";
import { analysisPatchSchema, changesBetween, patchedPlan, settingFor, undoingPatch } from "./plan";

const byName = (value) => fc.option(fc.dictionary(fc.constantFrom("a", "b", "constructor"), fc.option(value)));
const patches = fc
  .record(
    {
      exclude: fc.option(fc.subarray([...EXCLUSION_RULES])),
      intervals: fc.option(fc.constantFrom("curved", "straight")),
      leaveOut: fc.option(fc.subarray([1, 2])),
      directions: byName(fc.constantFrom("falling", "rising")),
      units: byName(fc.constantFrom("", "m")),
      targets: byName(fc.constantFrom(0, 5)),
      keep: byName(fc.boolean()),
    },
    { requiredKeys: [] },
  )
  .map((patch) => analysisPatchSchema.parse(JSON.parse(JSON.stringify(patch))));

test("undoing any change gives the plan before it", () => {
  fc.assert(
    fc.property(patches, fc.option(patches), (first, second) => {
      const before = patchedPlan({}, first);
      const after = patchedPlan(before, second);
      expect(patchedPlan(after, analysisPatchSchema.parse(undoingPatch(before, after, after)))).toEqual(before);
    }),
    { seed: 11, numRuns: 150 },
  );
});

test("undoing an older change keeps every later one, or is not offered", () => {
  fc.assert(
    fc.property(patches, patches, (first, second) => {
      const after = patchedPlan({}, first);
      const now = patchedPlan(after, second);
      const undo = undoingPatch({}, after, now);
      fc.pre(undo !== null);
      expect(changesBetween({}, patchedPlan(now, undo))).toEqual(expect.arrayContaining(changesBetween(after, now)));
    }),
    { seed: 12, numRuns: 60 },
  );
  expect(undoingPatch({}, { units: { a: "m" } }, { units: { a: "s" } })).toBeNull();
});

test("a patch leaves alone what it does not name, and no rules is a setting of its own", () => {
  const plan = patchedPlan({ exclude: ["bt500"], units: { a: "m", b: "s" } }, { exclude: [], units: { a: null } });
  expect(plan).toEqual({ exclude: [], units: { b: "s" } });
  expect(settingFor(plan.units, "constructor")).toBeUndefined();
});
