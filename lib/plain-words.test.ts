import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./input-error";
import { describeFaults } from "./plain-words";

function refusal(schema, value, place) {
  try {
    parseInput(schema, value, place);
  } catch (error) {
    return error;
  }
}

test.each([
  [z.string().max(200), "x".repeat(201), "must have at most 200 characters"],
  [z.string().min(1), "", "must not be empty"],
  [z.string().length(2), "x", "must have exactly 2 characters"],
  [z.string(), 3, "must be text"],
  [z.string(), undefined, "must be given"],
  [z.string().regex(/^a$/), "b", "is not written in the form that it needs"],
  [z.int(), 1.5, "must be a whole number"],
  [z.number().positive(), 0, "must be more than 0"],
  [z.number().max(1), 10, "must be at most 1"],
  [z.number().multipleOf(5), 3, "must be a multiple of 5"],
  [z.array(z.number()).min(2), [1], "must list at least 2"],
  [z.enum(["pilot", "live"]), "test", "must be one of “pilot”, “live”"],
  [z.strictObject({}), { treshold: 1 }, "there is no setting named “treshold”"],
  [z.union([z.number(), z.boolean()]), "x", "is not one of the things that it can be"],
  [z.string().max(1, "use one letter"), "xx", "use one letter"],
])("a schema's complaint has plain words: %#", (schema, value, message) => {
  expect(refusal(z.object({ field: schema }), { field: value }).faults).toEqual([{ path: "field", message }]);
});

test("a fault is told by its field's label where there is one, and programs keep the field's key", () => {
  const schema = z.object({ slug: z.string().max(2), items: z.array(z.object({ clipsShown: z.int() })) });
  const error = refusal(schema, { slug: "long", items: [{ clipsShown: 0.5 }] });
  expect(describeFaults(error, (path) => ({ slug: "Link name" })[path])).toBe(
    "Link name: must have at most 2 characters. Items › 1 › clips shown: must be a whole number.",
  );
  expect(describeFaults({ ...error, place: "a.json, line 2" })).toMatch(/^a.json, line 2: slug: must have at most/);
  expect(error.message).toMatch(/^slug: .*; items\[0\].clipsShown: /);
});
