import { expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { setForAllClips } from "./bulk-edits";
import { levelsOf, listFactors, withFactorRenamed, withoutFactor } from "./factors";
import { withCondition, withConditions, withFamilySettings, withLevels } from "./families";
import { followEdit } from "./follow-edits";
import { buildGrid, withGrid } from "./grid";
import { withGroupsBy } from "./groups";
import { PRESET_NAMES, presetProtocol } from "./presets";

const paper = presetProtocol("thresholds");
const factors = [
  { path: "sender.threshold", values: [1, 2] },
  { path: "network.latencyMs", values: [50, 150] },
  { path: "view.camera.kind", values: ["fixed", "chase"] },
];
const design = buildGrid(
  { base: paper.conditions[0], factors, levelPath: "sender.threshold", study: paper },
  settingLabel,
);
const grid = protocolSchema.parse(withGrid(paper, design, true));
const summary = (protocol) =>
  Object.fromEntries(listFactors(protocol).map((factor) => [factor.name, levelsOf(factor)]));

test("a grid's conditions keep what they were made from", () => {
  expect(grid.conditions.at(-1)).toMatchObject({
    factors: { threshold: 2, latencyMs: 150, camera: "chase" },
    view: { camera: { kind: "chase" }, carLength: paper.view.carLength },
  });
});

test("factors follow a new level, an edit of all clips and an edit of one condition, under any name", () => {
  const renamed = withFactorRenamed(grid, "latencyMs", "lag");
  const { family } = renamed.conditions[0];
  expect(withLevels(renamed, family, [1, 5]).conditions[1].factors).toEqual({ threshold: 5, lag: 50, camera: "fixed" });
  expect(summary(followEdit(renamed, setForAllClips(renamed, "network.latencyMs", 80))).lag).toEqual([80]);
  const edited = followEdit(renamed, withCondition(renamed, 0, { ...renamed.conditions[0], level: 0.5 }));
  expect(edited.conditions.map((each) => each.factors.threshold).slice(0, 3)).toEqual([0.5, 2, 1]);
});

test("a protocol that states no factors has those of its grid, and keeps them when a grid is added", () => {
  const bare = { ...grid, conditions: grid.conditions.map(({ factors: _, ...condition }) => condition) };
  expect(summary(bare)).toEqual(summary(grid));
  expect(summary(paper)).toEqual({ sender: ["spatial", "time-space"], threshold: [6, 7.5, 9, 10.5, 1, 2, 3, 4, 5, 7] });
  expect(Object.keys(summary(withGrid(paper, design, false)))).toEqual(["sender", "threshold", "latencyMs", "camera"]);
  expect(summary(withoutFactor(withoutFactor(paper, "sender"), "threshold"))).toEqual({});
  const twins = { ...paper, conditions: [...paper.conditions, { ...paper.conditions[0], name: "again" }] };
  expect(summary(twins)).toEqual({});
});

test("calibration is a collection of faults and no grid, so it has no factors", () => {
  expect(listFactors(presetProtocol("calibration"))).toEqual([]);
});

const GRIDS = PRESET_NAMES.filter((name) => name !== "calibration");

test.each(GRIDS)("the factors of the preset %s tell its conditions apart", (name) => {
  const protocol = presetProtocol(name);
  const found = listFactors(protocol);
  const cells = protocol.conditions.flatMap(({ role }, at) =>
    role === "test" ? JSON.stringify(found.map(({ values }) => values[at])) : [],
  );
  expect(new Set(cells).size).toBe(cells.length);
});

test("groups follow a renamed family, a new level and a removed condition", () => {
  const grouped = withGroupsBy(paper, listFactors(paper)[0]);
  const first = (protocol) => protocolSchema.parse(protocol).groups[0].conditions;
  expect(first(grouped)).toEqual(["spatial 6", "spatial 7.5", "spatial 9", "spatial 10.5"]);
  expect(first(followEdit(grouped, withFamilySettings(grouped, "spatial", { name: "far" })))[0]).toBe("far 6");
  const added = withLevels(grouped, "spatial", [6, 8]);
  expect([first(added), added.groups[1]]).toEqual([["spatial 6", "spatial 8"], grouped.groups[1]]);
  expect(first(followEdit(grouped, withConditions(grouped, grouped.conditions.slice(1))))).toHaveLength(3);
});
