import { expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { METHOD_NAMES } from "@/lib/methods";
import { expectedMinutes } from "@/lib/methods/duration";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { withSetting } from "@/lib/setting-paths";
import { setForAllClips } from "./bulk-edits";
import { withLevels } from "./families";
import { withMethod } from "./method";
import { PRESET_NAMES, presetProtocol } from "./presets";
import { withNewCondition } from "./special-conditions";
import { findWarnings } from "./warnings";

const paper = presetProtocol("thresholds");
const set = (path, value) => withSetting(paper, path, value);

function warningsOf(draft) {
  const protocol = protocolSchema.parse(draft);
  return findWarnings(protocol, expectedMinutes(protocol), settingLabel).map(({ message }) => message);
}

test.each(PRESET_NAMES)("the preset %s has no warning", (name) => {
  expect(warningsOf(presetProtocol(name))).toEqual([]);
});

test.each(METHOD_NAMES)("nor has the paper's study under the %s method", (method) => {
  expect(warningsOf(withMethod(paper, method))).toEqual([]);
});

test.each([
  ["over 30 minutes", setForAllClips(paper, "seconds", 60)],
  ["Fewer than three levels in “spatial”:", withLevels(paper, "spatial", [1, 2])],
  ["“spatial” differ in more than their level (latency)", set("conditions.2.clips.1.network.latencyMs", 50)],
  ["“spatial” differ in more than their level (blender)", set("conditions.2.clips.0.blender", { kind: "linear" })],
  ["“spatial” differ in more than their level (view)", set("conditions.2.view", { carLength: 4 })],
  ["levels of “spatial” are not the values", set("conditions.2.level", 8)],
  ["“spatial 6” and “new condition” show the very same clips", withNewCondition(paper, "test")],
  ["“spatial 6” do not fit the role", set("conditions.0.role", "hidden-benchmark")],
  ["“spatial 9” and 7 more, packets are lost", setForAllClips(paper, "network.loss", 0.1)],
  ["benchmark is on another track", set("benchmark.recipe.drive.lapSeconds", 14)],
  ["benchmark is disturbed by the network", set("benchmark.recipe.sender", { kind: "dis" })],
  ["no practice clip", set("practice", [])],
  ["there is no such check", set("exclude", ["attention"])],
  ["consent page is empty", set("pages.consent", " ")],
  ["two clips, but the instructions", protocolSchema.parse({ ...presetProtocol("pursuit"), method: "degradation" })],
  ["same {placeholders}", set("words.continue", "On to {somewhere}")],
])("warns: %s", (expected, protocol) => {
  expect(warningsOf(protocol)).toEqual([expect.stringContaining(expected)]);
});

test("warns of each text that mentions a benchmark where there is none", () => {
  const rewritten = set("pages.instructions", "Compare each clip with the benchmark.");
  expect(warningsOf({ ...rewritten, benchmark: null })).toEqual([
    expect.stringContaining("The instructions mention a benchmark"),
    expect.stringContaining("“Motion Accuracy” mentions a benchmark"),
  ]);
});

test("warns of English that is left in a translation", () => {
  expect(warningsOf(set("language", "de"))).toEqual([
    expect.stringContaining("consent page is still in English"),
    expect.stringContaining("phrases are still in English"),
  ]);
  expect(warningsOf(set("language", "en-GB"))).toEqual([]);
});
