import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { METHOD_NAMES, methodOf } from "@/lib/methods";
import { DEFAULT_PAGES } from "@/lib/methods/instructions";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { READY_SCALES } from "@/lib/methods/ratings";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import { withSetting } from "@/lib/setting-paths";
import { allRecipes, mapRecipes, nextClip, sameChange, setForAllClips } from "./bulk-edits";
import { levelPaths, listFamilies, withCondition, withFamilySettings, withLevels } from "./families";
import { buildGrid, withGrid, withKind } from "./grid";
import { mergeEdits } from "./merge";
import { withInstructionsInStep, withMethod } from "./method";
import { PRESET_NAMES, presetProtocol } from "./presets";
import { findProblems } from "./problems";
import { withNewCondition } from "./special-conditions";
import { switchMethod } from "./switch-method";

const paper = presetProtocol("thresholds");
const [first] = paper.conditions;
const names = ({ conditions }) => conditions.map(({ name }) => name);

describe("a family's levels", () => {
  test("a level that stays is untouched, and a new one differs from it in the threshold alone", () => {
    const changed = withLevels(paper, "spatial", [2, 6]);
    expect(names(changed).slice(0, 3)).toEqual(["spatial 2", "spatial 6", "time-space 1"]);
    expect(changed.conditions[1]).toBe(first);
    expect(changed.conditions[0].clips).toEqual(first.clips.map((clip) => withSetting(clip, "sender.threshold", 2)));
  });

  test("a lone level of 1 is not mistaken for the seed or the burst length", () => {
    const [{ clips }] = listFamilies(withLevels(withLevels(paper, "time-space", [1]), "time-space", [9]))[1].members;
    expect(clips[0]).toMatchObject({ seed: 1, sender: { threshold: 9 }, network: { burstLength: 1 } });
  });

  test("a blend time that equals the interval follows it", () => {
    const { members } = listFamilies(presetProtocol("blenders")).at(-1);
    expect(levelPaths(members)).toEqual(["sender.intervalMs", "blender.blendMs"]);
  });

  test("renaming a family renames its conditions, but not one that has a name of its own", () => {
    const renamed = withFamilySettings(withSetting(paper, "conditions.1.name", "mine"), "spatial", { name: "near" });
    expect(names(renamed).slice(0, 3)).toEqual(["near 6", "mine", "near 9"]);
    expect(renamed.families[0]).toEqual({ name: "near", direction: "falling", unit: "m" });
  });

  test("a family can take the name of one that has no conditions left", () => {
    const withStale = { ...paper, families: [...paper.families, { name: "old", direction: "rising", unit: "" }] };
    expect(findProblems(withFamilySettings(withStale, "spatial", { name: "old" }))).toEqual([]);
  });

  test("editing either a condition's level or its threshold changes both, and its name", () => {
    const clips = first.clips.map((clip) => withSetting(clip, "sender.threshold", 5));
    const expected = { ...first, name: "spatial 5", level: 5, clips };
    expect(withCondition(paper, 0, { ...first, level: 5 }).conditions[0]).toEqual(expected);
    expect(withCondition(paper, 0, { ...first, clips }).conditions[0]).toEqual(expected);
  });
});

describe("edits to all clips", () => {
  const onTrack = (protocol, kind) => {
    const [clip] = protocol.conditions[0].clips;
    return mapRecipes(protocol, sameChange(clip, withKind(clip, "drive", kind)));
  };
  const starts = (protocol) => protocol.conditions[0].clips.map(({ drive }) => drive.startFraction);

  test("the length reaches the benchmark, and the latency all but the benchmark", () => {
    const changed = setForAllClips(setForAllClips(paper, "seconds", 7), "network.latencyMs", 80);
    expect(new Set(allRecipes(changed).map(({ seconds }) => seconds))).toEqual(new Set([7]));
    expect(allRecipes(changed).map(({ network }) => network.latencyMs)).toEqual([...Array(21).fill(80), 0]);
  });

  test("another track keeps the clips' start points apart, even by way of a track that has none", () => {
    expect(allRecipes(onTrack(paper, "stadium")).every(({ drive }) => drive.kind === "stadium")).toBe(true);
    expect(starts(onTrack(paper, "stadium"))).toEqual([0, 0.6]);
    expect(starts(onTrack(onTrack(paper, "straight"), "ellipse"))).toEqual([0, 0.618]);
  });

  test("a change spreads neither a seed, nor a parameter to a part of another kind", () => {
    const [clip] = first.clips;
    const change = sameChange(clip, withSetting({ ...clip, seed: 9 }, "sender.threshold", 1));
    expect(change(first.clips[1])).toMatchObject({ seed: 2, sender: { threshold: 1 } });
    expect(change(paper.conditions[5].clips[0])).toBe(paper.conditions[5].clips[0]);
  });

  test("a further clip has its own seed and start point", () => {
    expect(nextClip(first.clips, first.clips[1])).toMatchObject({ seed: 3, drive: { startFraction: 0.218 } });
  });
});

describe("a grid of factors", () => {
  const factors = [
    { path: "sender.threshold", values: [1, 4] },
    { path: "sender.kind", values: ["spatial", "time-space"] },
    { path: "network.latencyMs", values: [0, 100] },
    { path: "drive.kind", values: ["ellipse", "stadium"] },
  ];
  const build = (chosen, levelPath = "sender.threshold") =>
    buildGrid({ base: first, factors: chosen, levelPath }, settingLabel);

  test("makes every combination once, with a family for each curve", () => {
    const design = build(factors);
    expect(new Set(design.conditions.map(({ clips }) => JSON.stringify(clips))).size).toBe(16);
    expect(design.families.map(({ unit }) => unit)).toEqual([...Array(4).fill("m"), ...Array(4).fill("m·s")]);
    expect(design.conditions.at(-1)).toMatchObject({ name: "time-space, latency 100 ms, stadium: 4", level: 4 });
    expect(design.conditions.at(-1).clips[1]).toMatchObject({
      drive: { kind: "stadium", startFraction: 0.6 },
      sender: { kind: "time-space", threshold: 4 },
      network: { latencyMs: 100, jitter: 0.1 },
    });
    expect(findProblems(withGrid(paper, design, true))).toEqual([]);
  });

  test("any number can be the level, or none", () => {
    expect(build([factors[0], factors[2]], "network.latencyMs").conditions[1].name).toBe(
      "latency, spatial threshold 1 m: 100",
    );
    expect(build([factors[1]], null).conditions[1]).toMatchObject({ name: "time-space", family: null, level: null });
  });

  test("says why it cannot be made", () => {
    const many = (path) => ({ path, values: Array.from({ length: 23 }, (_, index) => index + 1) });
    expect(() => build([factors[0], { path: "sender.kind", values: ["periodic"] }])).toThrow(
      "“periodic” has no spatial threshold",
    );
    expect(() => build([many("sender.threshold"), many("seconds")])).toThrow("529 conditions, over the limit of 500");
  });

  test("replacing keeps a hidden benchmark, and adding keeps a condition of the same name", () => {
    const design = build([{ path: "sender.threshold", values: [3, 6] }]);
    const replaced = withGrid(withNewCondition(paper, "hidden-benchmark"), design, true);
    expect(names(replaced)).toEqual(["spatial 3", "spatial 6", "hidden benchmark"]);
    expect(names(withGrid(paper, design, false))).toEqual([...names(paper), "spatial 3"]);
  });
});

describe("switching the method", () => {
  const sized = (count, clips) =>
    protocolSchema.parse({
      method: count > 100 ? "pair" : "single",
      ...(count > 100 ? { scales: methodOf({ method: "pair" }).scales.usual, continuous: "off", pairsShown: 50 } : {}),
      repeats: Math.min(50, count * clips),
      conditions: Array.from({ length: count }, (_, index) => ({
        name: `c${index}`,
        clips: Array(clips).fill(first.clips[0]),
      })),
    });

  test("leaves any protocol valid", () => {
    const starts = [...PRESET_NAMES.map(presetProtocol), sized(1, 3), sized(60, 1), sized(340, 3)];
    const switches = fc.array(fc.constantFrom(...METHOD_NAMES), { minLength: 1, maxLength: 4 });
    const staysValid = fc.property(fc.constantFrom(...starts), switches, (start, methods) => {
      expect(protocolSchema.safeParse(methods.reduce(withMethod, start)).error).toBeUndefined();
    });
    fc.assert(staysValid, { seed: 1, numRuns: 60 });
  }, 30_000);

  test("there and back gives the preset again", () => {
    for (const method of METHOD_NAMES)
      expect(switchMethod(withMethod(paper, method), "single", [paper])).toEqual(paper);
  });

  test("the usual instructions follow it, and the researcher's own texts and scales stay", () => {
    expect(withMethod(paper, "pair").pages.instructions).not.toMatch(/benchmark|While a clip plays\*/);
    expect(withInstructionsInStep(paper, { ...paper, benchmark: null }).pages.instructions).not.toMatch("benchmark");
    const own = {
      ...paper,
      scales: [READY_SCALES["Slider, 0 to 100"]],
      pages: { ...DEFAULT_PAGES, instructions: "Mine" },
    };
    expect(withMethod(own, "degradation")).toMatchObject({ scales: own.scales, pages: own.pages });
  });
});

test("an obviously bad clip jumps several times as far as the worst condition", async () => {
  const jump = async ({ clips }) => (await simulate(recipeSchema.parse(clips[0]))).measures.maxJump;
  const bad = withNewCondition(paper, "attention-low").conditions.at(-1);
  expect(await jump(bad)).toBeGreaterThan(2 * (await jump(paper.conditions.at(-1))));
});

test("problems are given in words, at their place", () => {
  const broken = [
    ["conditions.3.clips.1.seconds", 900, "Must be at most 300."],
    ["scales.0.labels", ["Only"], "Must list at least 2."],
    ["conditions.1.name", "spatial 6", '"spatial 6" is used twice.'],
    ["repeats", 21, "There are only 20 trials to repeat."],
  ];
  for (const [path, value, message] of broken) {
    expect(findProblems(withSetting(paper, path, value))).toEqual([{ path, message }]);
  }
});

test("a name that differs from another only by a space at its end is a problem", () => {
  expect(findProblems(withSetting(paper, "conditions.1.name", "spatial 6 "))).toMatchObject([
    { path: "conditions.1.name" },
  ]);
});

test("two people's edits combine, and where they clash that is said", () => {
  const mine = withSetting({ ...paper, repeats: 1 }, "pages.consent", "Mine");
  const theirs = withSetting({ ...paper, repeats: 3, seed: 8 }, "pages.debrief", "Theirs");
  const { protocol, clashes } = mergeEdits(paper, mine, theirs);
  expect(protocol).toMatchObject({ repeats: 1, seed: 8, pages: { consent: "Mine", debrief: "Theirs" } });
  expect(clashes).toEqual(["repeats"]);
});
