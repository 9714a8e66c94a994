import { expect, test } from "vitest";
import { METHOD_NAMES } from "@/lib/methods";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { statedTestsSchema } from "@/lib/protocol/preregistration";
import { adaptiveProtocol } from "@/tests/support/adaptive";
import { shortProtocol, shortRecipe } from "@/tests/support/studies";
import { withFactorRenamed } from "../factors";
import { followEdit } from "../follow-edits";
import { withMethod } from "../method";
import { PRESET_NAMES, presetProtocol } from "../presets";
import { dependentVariablesOf } from "./dependent-variables";
import { faultsOfTests, preregistrationFaults } from "./faults";
import { proposeTests } from "./model";

const conditions = ["a", "b"].flatMap((scheme) =>
  [50, 200].map((delay) => ({ name: `${scheme} ${delay}`, clips: [shortRecipe(delay)], factors: { scheme, delay } })),
);
const grid = (changes = {}) => protocolSchema.parse(shortProtocol({ conditions, ...changes }));
const groupOf = (...names) => ({ name: names.join(), conditions: names });

function proposed(protocol) {
  const { within, between } = proposeTests(dependentVariablesOf([{ protocol }])[0]);
  return [within, between];
}

test.each([
  ["a grid", grid(), ["scheme", "delay"], []],
  ["groups that see everything", grid({ groups: [{ name: "x" }, { name: "y" }] }), ["scheme", "delay"], ["group"]],
  [
    "a group for each level",
    grid({ groups: [groupOf("a 50", "b 50"), groupOf("a 200", "b 200")] }),
    ["scheme"],
    ["delay"],
  ],
  ["groups that share no grid", grid({ groups: [groupOf("a 50", "b 200", "a 200"), groupOf("b 50")] }), [], ["group"]],
  ["a grid with a hole", grid({ conditions: conditions.slice(1) }), ["stimulus"], []],
  ["one condition", grid({ conditions: conditions.slice(3) }), [], []],
  ["pairs in groups", withMethod(grid({ groups: [{ name: "x" }, { name: "y" }] }), "pair"), ["scheme", "delay"], []],
  ["families with other levels", presetProtocol("thresholds"), ["stimulus"], []],
  ["families with the same levels", presetProtocol("blenders"), ["family", "level"], []],
  [
    "tracks",
    protocolSchema.parse(
      adaptiveProtocol("detection", { procedure: "up-down", trials: 9 }, { spatial: [1, 2], "time-space": [1, 2] }),
    ),
    ["track"],
    [],
  ],
])("the model that is proposed for %s", (_, protocol, within, between) => {
  expect(proposed(protocol)).toEqual([within, between]);
});

test.each(PRESET_NAMES)("the preset %s gets a model that it can bear, under every method", (name) => {
  const preset = presetProtocol(name);
  for (const protocol of [preset, ...METHOD_NAMES.map((method) => withMethod(preset, method))]) {
    for (const variable of dependentVariablesOf([{ protocol }])) {
      const tests = proposeTests(variable);
      expect(tests.within.length > 0).toBe(variable.design.factors.length > 0);
      expect(faultsOfTests(tests, variable.design)).toEqual([]);
    }
  }
});

test("a factor that only repeats another is marked, so that the forms offer it once", () => {
  const [{ design }] = dependentVariablesOf([{ protocol: presetProtocol("thresholds") }]);
  expect(design.factors.filter(({ isAlias }) => isAlias).map(({ name }) => name)).toEqual(["family", "level"]);
});

test("a measure of driving is tested on the conditions in which it is measured", () => {
  const variables = dependentVariablesOf([{ protocol: presetProtocol("watch-or-drive") }]);
  const models = Object.fromEntries(variables.map((variable) => [variable.id, proposeTests(variable).within]));
  expect(models).toMatchObject({ [variables[0].id]: ["seat", "threshold"], meanGap: ["threshold"] });
  expect(["brakeReactionSeconds", "overtakeSeconds"].map((id) => id in models)).toEqual([true, false]);
});

const contrast = (factor, first, second) => ({
  contrasts: [{ first: { [factor]: first }, second: { [factor]: second } }],
});
const planning = (tests, changes = {}) => grid({ preregistration: { tests: { accuracy: tests } }, ...changes });

test.each([
  [{ within: ["speed"] }, "no factor “speed”; the design has “scheme”, “delay”, “stimulus”"],
  [contrast("delay", 50, 100), "“delay” has no level “100”; it has “50”, “200”"],
  [{ between: ["delay"] }, "“delay” varies within participants"],
  [{ within: ["scheme", "stimulus"] }, "the model scheme × stimulus has empty cells"],
  [{ contrasts: [{ first: { stimulus: "a 50", scheme: "b" }, second: { stimulus: "b 50" } }] }, "nobody is shown"],
])("a planned test that could never be run is named: %j", (tests, words) => {
  expect(preregistrationFaults(planning(tests))).toEqual([expect.stringContaining(words)]);
});

test("a comparison needs two sides that differ, and a model each factor once", () => {
  expect(statedTestsSchema.safeParse(contrast("delay", 50, "50")).success).toBe(false);
  expect(statedTestsSchema.safeParse(contrast("delay", [50, 100], 50)).success).toBe(false);
  expect(statedTestsSchema.safeParse({ within: ["a"], between: ["a"] }).success).toBe(false);
});

test("planned tests follow a renamed condition, factor and scale, but never into another's name", () => {
  const before = planning({ within: ["delay"], ...contrast("stimulus", "a 50", "b 50") });
  const renamed = (protocol, name) =>
    followEdit(protocol, { ...protocol, conditions: protocol.conditions.with(0, { ...protocol.conditions[0], name }) });
  const firstOf = ({ preregistration }) => preregistration.tests.accuracy.contrasts[0].first.stimulus;
  expect(firstOf(renamed(before, "best"))).toBe("best");
  expect(firstOf(renamed(renamed(before, "a 200"), "a 2000"))).toBe("a 50");
  expect(followEdit(before, withFactorRenamed(before, "delay", "lag")).preregistration.tests.accuracy.within).toEqual([
    "lag",
  ]);
  const scales = before.scales.map((scale) => (scale.id === "accuracy" ? { ...scale, id: "fit" } : scale));
  expect(Object.keys(followEdit(before, { ...before, scales }).preregistration.tests)).toEqual(["fit"]);
  expect(preregistrationFaults(followEdit(before, withMethod(before, "pair")))).toEqual([
    "Tests are planned for “accuracy”, which the study does not ask or measure.",
  ]);
});
