import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { PARTS } from "@/lib/replication/parts";
import { recipeSchema } from "@/lib/replication/recipe";
import { withSetting } from "@/lib/setting-paths";
import { fieldOf, fieldsIn, optionName, optionOf, startingValue, switchOption } from "./fields";
import { numericParameters } from "./numeric-parameters";
import { readNumber, readNumbers } from "./typed-numbers";

describe("typed numbers", () => {
  test.each([
    ["0.", 0],
    [" 0,25 ", 0.25],
    [",5", 0.5],
    ["0,125", 0.125],
    ["1.000", 1],
    ["−3", -3],
    ["1e-3", 0.001],
  ])("%j is %d", (text, value) => expect(readNumber(text)).toBe(value));

  test.each([
    ["", "Enter a number"],
    ["0x10", "not a number"],
    ["1.2.3", "not a number"],
    ["1,000", "Write 1000 or 1.000"],
  ])("%j is refused", (text, message) => expect(() => readNumber(text)).toThrow(message));

  test.each([
    ["", []],
    ["1, 2.5, 4,", [1, 2.5, 4]],
    ["1,2,4", [1, 2, 4]],
    ["0.5,1", [0.5, 1]],
    ["0,5; 1,5", [0.5, 1.5]],
    ["0,5 1,5", [0.5, 1.5]],
    ["[40, null, 60]", [40, null, 60]],
  ])("the list %j", (text, values) => expect(readNumbers(text)).toEqual(values));

  test.each(["1,2", "0,5, 1,5"])("%j could be read two ways", (text) =>
    expect(() => readNumbers(text)).toThrow("for one number"),
  );

  test("a list reads back as it was written", () => {
    const numbers = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0));
    fc.assert(
      fc.property(numbers, (values) => void expect(readNumbers(values.join(", "))).toEqual(values)),
      { seed: 1 },
    );
  });
});

const recipe = recipeSchema.parse({ drive: { kind: "circle" }, sender: { kind: "spatial", threshold: 2 } });
const recipeFields = fieldsIn(fieldOf(recipeSchema), recipe);

describe("fields", () => {
  test.each(Object.entries(PARTS))("every %s is offered, and starts at its defaults", (role, parts) => {
    const { options } = recipeFields.get(role);
    expect(new Set(options.map(optionName))).toEqual(new Set(parts.map(({ kind }) => kind)));
    for (const [index, { kind, schema }] of parts.entries()) {
      const defaults = schema.safeParse({ kind }).data;
      if (defaults) expect(startingValue(options[index])).toEqual(defaults);
    }
  });

  test("another kind keeps what was set and means the same, and nothing else", () => {
    const senders = recipeFields.get("sender");
    const to = (kind) => senders.options.find((option) => optionName(option) === kind);
    const sender = { kind: "spatial", threshold: 2, heartbeatMs: 700 };
    const timeSpace = switchOption(senders, sender, to("time-space"));
    expect(timeSpace).toEqual({ ...startingValue(to("time-space")), heartbeatMs: 700 });
    expect(switchOption(senders, { ...sender, heartbeatMs: 0 }, to("dis")).heartbeatMs).toBe(5000);
  });

  test("a union with no shared key is told apart by the keys that a value has", () => {
    const driven = z.strictObject({ seed: z.int(), drive: z.string() }).meta({ title: "Drive" });
    const scenarios = z.discriminatedUnion("scenario", [
      z.strictObject({ scenario: z.literal("chase"), seed: z.int() }),
      z.strictObject({ scenario: z.literal("race"), seed: z.int() }),
    ]);
    const field = fieldOf(z.union([driven, scenarios]));
    expect(field.options.map(optionName)).toEqual(["Drive", "chase", "race"]);
    expect(optionName(optionOf(field, { seed: 1, drive: "x" }))).toBe("Drive");
    expect(optionName(optionOf(field, { seed: 1, scenario: "race" }))).toBe("race");
  });
});

test("numeric parameters are those of the chosen parts, with their labels", () => {
  const parameters = numericParameters(recipeSchema, { drive: { kind: "circle" }, sender: recipe.sender });
  expect(parameters).toContainEqual(
    expect.objectContaining({
      path: "sender.threshold",
      group: "Sender",
      title: "Spatial threshold",
      unit: "m",
      value: 2,
    }),
  );
  const paths = parameters.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(["seconds", "drive.radius", "network.latencyMs"]));
  expect(paths).not.toContain("sender.intervalMs");
  expect(withSetting(recipe, "sender.threshold", 3)).toEqual({ ...recipe, sender: { ...recipe.sender, threshold: 3 } });
});
