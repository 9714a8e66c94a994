import fc from "fast-check";
import { expect, test } from "vitest";
import { METHOD_NAMES } from "@/lib/methods";
import { consentFor, instructionsFor } from "@/lib/methods/instructions";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { withSetting } from "@/lib/setting-paths";
import { allRecipes, mapRecipes, nextClip, setForAllClips, withPart } from "./bulk-edits";
import { withCondition, withFamilySettings, withLevels } from "./families";
import { mergeEdits } from "./merge";
import { withInstructionsInStep, withMethod } from "./method";
import { presetProtocol } from "./presets";
import { findProblems } from "./problems";
import { distinctValues } from "./settings";
import { typicalClip, withNewCondition } from "./special-conditions";

const paper = presetProtocol("thresholds");
const circle = protocolSchema.parse({ conditions: [{ name: "a", clips: [{ drive: { kind: "circle" } }] }] });
const shorter = (protocol) => setForAllClips(protocol, "seconds", 10);
const levels = (family, list) => (protocol) =>
  protocol.conditions.some((condition) => condition.family === family) ? withLevels(protocol, family, list) : protocol;
const onCircle = (protocol) =>
  mapRecipes(protocol, (recipe) => (recipe.scenario ? recipe : withPart(recipe, "drive", typicalClip(circle).drive)));
const stepped = (change) => (protocol) => withInstructionsInStep(protocol, { ...protocol, ...change });
const inAll = (protocol, path) => distinctValues(allRecipes(protocol), path);
const names = ({ conditions }) => conditions.map(({ name }) => name);

test("a change to all clips reaches the levels that the other editor added, whoever saves first", () => {
  const sides = [shorter(paper), levels("spatial", [6, 20])(paper)];
  for (const [mine, theirs] of [sides, sides.toReversed()]) {
    expect(mergeEdits(paper, mine, theirs)).toMatchObject({ protocol: shorter(sides[1]), clashes: [] });
  }
});

test("two families are edited at once, and a condition is added beside them", () => {
  const theirs = withNewCondition(levels("time-space", [1, 9])(paper), "hidden-benchmark");
  const { protocol, clashes } = mergeEdits(paper, levels("spatial", [2])(paper), theirs);
  expect(names(protocol)).toEqual(["spatial 2", "time-space 1", "time-space 9", "hidden benchmark"]);
  expect(clashes).toEqual([]);
});

test("of two clip lengths mine stands everywhere, and that is said", () => {
  const theirs = setForAllClips(levels("spatial", [2])(paper), "seconds", 15);
  expect(mergeEdits(paper, shorter(paper), theirs)).toMatchObject({
    protocol: shorter(theirs),
    clashes: ["conditions"],
  });
});

test("another track cannot reach new conditions, so every clip stays mine, and that is said", () => {
  const mine = withNewCondition(paper, "hidden-benchmark");
  const { protocol, clashes } = mergeEdits(paper, mine, { ...onCircle(paper), seed: 5 });
  expect(protocol).toEqual({ ...mine, seed: 5 });
  expect(clashes).toEqual(["conditions", "practice", "benchmark"]);
});

test("their latency for all does not rewrite a condition that I gave its own", () => {
  const mine = withSetting(paper, "conditions.0.clips.0.network.latencyMs", 0);
  const { protocol, clashes } = mergeEdits(paper, mine, setForAllClips(paper, "network.latencyMs", 100));
  expect(protocol).toEqual(mine);
  expect(clashes).toContain("conditions");
});

test("the usual instructions fit the combined design", () => {
  const { protocol, clashes } = mergeEdits(
    paper,
    stepped({ continuous: "off" })(paper),
    stepped({ benchmark: null })(paper),
  );
  expect(protocol).toMatchObject({ continuous: "off", benchmark: null });
  expect([protocol.pages.instructions, clashes]).toEqual([instructionsFor(protocol), []]);
});

test("a consent page that follows their method is not their edit, and does not clash with mine", () => {
  const mine = withSetting(paper, "pages.consent", "Mine");
  const { protocol, theirChanges, clashes } = mergeEdits(paper, mine, withMethod(paper, "drive"));
  expect(protocol).toMatchObject({ method: "drive", pages: { consent: "Mine" } });
  expect([theirChanges.filter((path) => path.startsWith("pages")), clashes]).toEqual([[], []]);
});

test("any two editors' changes combine into a valid design whose clips agree, and none is dropped unsaid", () => {
  const edit = fc.constantFrom(
    shorter,
    onCircle,
    (protocol) => setForAllClips(protocol, "seconds", 15),
    (protocol) => setForAllClips(protocol, "network.latencyMs", 80),
    levels("spatial", [1, 6, 30]),
    levels("time-space", [2]),
    (protocol) => withNewCondition(protocol, "hidden-benchmark"),
    (protocol) => withFamilySettings(protocol, protocol.families[0].name, { name: "renamed" }),
    (protocol) => withCondition(protocol, 0, { ...protocol.conditions[0], level: 0.25 }),
    (protocol) => ({ ...protocol, practice: [nextClip(allRecipes(protocol), typicalClip(protocol))] }),
    (protocol) => withSetting(protocol, "scales.0.name", "Mine"),
    stepped({ benchmark: null }),
    ...METHOD_NAMES.map((method) => (protocol) => withMethod(protocol, method)),
  );
  const side = fc.array(edit, { maxLength: 3 }).map((edits) => edits.reduce((protocol, each) => each(protocol), paper));
  const check = (mine, theirs) => {
    const { protocol, theirChanges, clashes } = mergeEdits(paper, mine, theirs);
    expect(findProblems(protocol)).toEqual([]);
    expect(protocol.pages.instructions).toBe(instructionsFor(protocol));
    expect(protocol.pages.consent).toBe(consentFor(protocol));
    expect(inAll(protocol, "seconds")).toHaveLength(1);
    expect(new Set(allRecipes(protocol).map(({ scenario, drive }) => scenario ?? drive.kind)).size).toBe(1);
    const isNew = (name) => !names(paper).includes(name);
    expect(names(protocol)).toEqual(expect.arrayContaining(names(mine).filter(isNew)));
    if (clashes.length > 0) return;
    expect(names(protocol)).toEqual(expect.arrayContaining(names(theirs).filter(isNew)));
    if (inAll(theirs, "seconds")[0] !== 20) expect(inAll(protocol, "seconds")).toEqual(inAll(theirs, "seconds"));
    for (const key of ["method", "scales"].filter((each) => theirChanges.includes(each))) {
      expect(protocol[key]).toEqual(theirs[key]);
    }
  };
  fc.assert(fc.property(side, side, check), { seed: 1, numRuns: 150 });
});
