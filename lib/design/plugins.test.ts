import { expect, test } from "vitest";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { buildGrid } from "./grid";
import { withPluginsRecorded } from "./plugins";
import { withNewCondition } from "./special-conditions";

const mine = { kind: "mine", hash: "a".repeat(64), parameters: { lagMs: { default: 100, min: 0, max: 500 } } };
const edited = { ...mine, hash: "b".repeat(64), parameters: { ...mine.parameters, gain: { default: 1 } } };
const recipe = { drive: { kind: "circle" }, sender: { kind: "periodic" } };
const protocol = protocolSchema.parse({
  conditions: [
    { name: "mine 1", family: "mine", level: 1, clips: [{ ...recipe, receiver: { kind: "mine" } }] },
    { name: "snap", clips: [recipe] },
  ],
});
const recorded = withPluginsRecorded(protocol, [mine, { ...mine, kind: "unused" }], "recorded");
const receiverIn = ({ conditions }) => conditions[0].clips[0].receiver;

test("a protocol records only the plug-ins that it uses, and reads back the same without them", () => {
  expect(recorded.plugins).toEqual([mine]);
  expect(receiverIn(recorded)).toEqual({ kind: "mine", lagMs: 100 });
  expect(protocolSchema.parse(JSON.parse(JSON.stringify(recorded)))).toEqual(recorded);
  expect(withPluginsRecorded(recorded, [], "loaded")).toEqual(recorded);
  const without = { ...recorded, conditions: recorded.conditions.slice(1) };
  expect(withPluginsRecorded(without, [mine], "recorded")).not.toHaveProperty("plugins");
});

test("saving keeps the record of earlier code, and opening renews it, so that its conditions do not pool", () => {
  expect(withPluginsRecorded(recorded, [edited], "recorded")).toEqual(recorded);
  expect(receiverIn(withPluginsRecorded(recorded, [edited], "loaded"))).toEqual({ kind: "mine", lagMs: 100, gain: 1 });
  const renewed = withPluginsRecorded(recorded, [{ ...mine, hash: edited.hash }], "loaded");
  const names = nameStimuli([recorded, renewed].map((each, index) => ({ number: index + 1, protocol: each })));
  expect(names.get(2)).toEqual([
    { stimulus: "mine 1 (v2)", family: "mine (v2)" },
    { stimulus: "snap", family: null },
  ]);
});

test("a grid has a plug-in among the blenders, and its parameter as a level", () => {
  const labelOf = (_, path) => ({ title: path, unit: "" });
  const grid = (factors, levelPath = null) =>
    buildGrid({ base: recorded.conditions[0], factors, levelPath, plugins: [mine] }, labelOf).conditions;
  const kinds = { path: "blender.kind", values: ["pvb", "snap", "mine"] };
  expect(grid([kinds]).map(({ name, clips: [clip] }) => [name, clip.blender.kind, clip.receiver?.kind])).toEqual([
    ["pvb", "pvb", undefined],
    ["snap", "snap", undefined],
    ["mine", "snap", "mine"],
  ]);
  const lags = { path: "receiver.lagMs", values: [10, 20] };
  expect(grid([lags], lags.path).map(({ name }) => name)).toEqual(["mine 10", "mine 20"]);
  expect(() => grid([kinds, lags])).toThrow("The blender “pvb” has no receiver.lagms");
});

test("an obviously bad clip is not left to the plug-in", () => {
  const [clip] = withNewCondition(recorded, "attention-low").conditions.at(-1).clips;
  expect(clip.predictor.kind).toBe("hold");
  expect(clip).not.toHaveProperty("receiver");
});
