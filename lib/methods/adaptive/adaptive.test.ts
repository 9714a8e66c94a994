import { describe, expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { ladderLevels, withAdaptive, withLadder } from "@/lib/design/adaptive";
import { withFamilySettings } from "@/lib/design/families";
import { followEdit } from "@/lib/design/follow-edits";
import { switchMethod } from "@/lib/design/switch-method";
import { findWarnings } from "@/lib/design/warnings";
import { blindTrials } from "@/lib/protocol/blind";
import { groupAt } from "@/lib/protocol/groups";
import { sideOf, subjectOf } from "@/lib/protocol/trial";
import { quickProtocol, quickRehearsal } from "@/lib/rehearsal/testing/protocols";
import { poolingObstacle, poolKeys } from "@/lib/results/analysis-plan/pooling";
import { countTestTrials, listClips, planSession } from "../plan";
import { protocolSchema } from "../protocol-schema";
import { dueTrial, trialsInTurn } from "./next-trial";

const LEVELS = [0.25, 0.5, 1, 2, 4, 8, 16];
const FAMILIES = { spatial: LEVELS, "time-space": LEVELS };

const adaptive = (method = "detection", settings = {}, changes = {}) =>
  quickProtocol(FAMILIES, method, { adaptive: { procedure: "quest-plus", trials: 20, ...settings }, ...changes });

/** Someone who picks a clip exactly when `picks` says so of its condition. */
function take(protocol, place, picks) {
  const given = new Map();
  return Array.from(trialsInTurn(protocol, planSession(protocol, place), given), ([index, trial]) => {
    const condition = protocol.conditions[subjectOf(trial).condition];
    given.set(index, { [protocol.scales[0].id]: picks(condition) ? sideOf(trial) : 3 - sideOf(trial) });
    return { ...trial, ...condition };
  });
}

describe.each(["quest-plus", "up-down"])("%s", (procedure) => {
  test("interleaved tracks each close in on their own threshold, with easy trials and even sides", () => {
    const limits = { spatial: 0.7, "time-space": 5 };
    const trials = take(adaptive("detection", { procedure }), 3, ({ family, level }) => level > limits[family]);
    for (let round = 0; round < 20; round++) expect(trials[2 * round].family).not.toBe(trials[2 * round + 1].family);
    for (const [family, own] of groupBy(trials, (trial) => trial.family)) {
      expect(own.flatMap(({ track, level }, turn) => (track.easy ? [[turn, level]] : []))).toEqual([
        [9, 16],
        [19, 16],
      ]);
      for (const { level } of own.slice(12, 19)) expect(Math.abs(Math.log2(level / limits[family]))).toBeLessThan(1.6);
      expect(own.filter((trial) => sideOf(trial) === 1)).toHaveLength(10);
    }
  });

  test("matching keeps the standard fixed, and moves the other family to where it is as good", () => {
    const protocol = adaptive("pair", { procedure, standards: ["spatial 4"] });
    const trials = take(protocol, 0, ({ level }) => level < 1.4);
    expect(trials).toHaveLength(20);
    for (const { shown, family } of trials) {
      expect(shown.map(({ condition }) => protocol.conditions[condition].name)).toContain("spatial 4");
      expect(family).toBe("time-space");
    }
    expect(new Set(trials.slice(12, 19).map(({ level }) => level))).toEqual(new Set([1, 2]));
  });
});

test("a family whose ratings rise has its strongest flaw at its lowest level", () => {
  const protocol = adaptive("detection", {}, { families: [{ name: "spatial", direction: "rising" }] });
  const easy = take(protocol, 0, () => true).filter(({ track }) => track.easy);
  expect(new Set(easy.map(({ name }) => name))).toEqual(new Set(["spatial 0.25", "time-space 16"]));
});

test("a level's clips take turns, and every clip that is shown was baked", () => {
  const protocol = withLadder(adaptive(), "spatial", LEVELS, 3);
  const trials = take(protocol, 1, ({ level }) => level > 3);
  const baked = new Set(listClips(protocol).map(({ slot }) => slot));
  expect(trials.flatMap(({ shown }) => shown).filter(({ slot }) => !baked.has(slot))).toEqual([]);
  const slots = trials.filter(({ name }) => name === "spatial 4").map((trial) => subjectOf(trial).slot);
  expect(slots.length).toBeGreaterThan(5);
  expect([new Set(slots.slice(0, 3)).size, new Set(slots.slice(3, 6)).size]).toEqual([3, 3]);
});

test("an attention clip waits its turn like any other, and nothing marks it", () => {
  const { conditions } = adaptive();
  const check = { ...conditions[6], name: "obvious", family: null, level: null, role: "attention-low" };
  const protocol = adaptive("detection", {}, { conditions: [...conditions, check], practice: check.clips });
  const plan = planSession(protocol, 0);
  expect([plan.length, countTestTrials(protocol)]).toEqual([42, 41]);
  expect(plan.map(({ pending }) => pending)).toEqual([undefined, ...Array(41).fill(true)]);
  expect([dueTrial(plan, new Map()), dueTrial(plan, new Map([[0, {}]]))]).toEqual([null, 1]);
  const blind = blindTrials(plan, () => 8).slice(1);
  expect(blind).toEqual(blind.map(({ index }) => ({ index, kind: "test", seconds: 16, parts: 2 })));
});

test("each participant's tracks are over the families of their own group", () => {
  const groups = Object.keys(FAMILIES).map((name) => ({ name, conditions: LEVELS.map((level) => `${name} ${level}`) }));
  const protocol = adaptive("detection", {}, { groups });
  for (let place = 0; place < 4; place++) {
    const families = take(protocol, place, ({ level }) => level > 3).map(({ family }) => family);
    expect(families).toEqual(Array(20).fill(groupAt(protocol, place).name));
  }
});

test.each([
  ["single", {}, {}, "only the pair and detection methods"],
  ["detection", {}, { repeats: 2 }, "must be 0"],
  ["detection", { standards: ["spatial 4"] }, {}, "has no standards"],
  ["pair", { trials: 500, standards: ["spatial 1", "spatial 2", "spatial 4"] }, {}, "1500 trials"],
  ["detection", {}, { groups: [{ name: "thin", conditions: ["spatial 4"] }] }, "needs a family of two levels"],
  ["pair", {}, {}, "matching needs a standard"],
  ["pair", { standards: ["spatial 6"] }, {}, "there is no condition"],
])("refuses %s with %j: case %#", (method, settings, changes, message) => {
  expect(() => adaptive(method, settings, changes)).toThrow(message);
});

test("the editor's ladder is geometric, keeps a standard, and clears the warnings about tracks", () => {
  expect(ladderLevels({ lowest: 0.5, highest: 8, levels: 5 })).toEqual([0.5, 1, 2, 4, 8]);
  expect(ladderLevels({ lowest: 0, highest: 2, levels: 6 }, true)).toEqual([0, 1, 2]);
  const coarse = withAdaptive(quickProtocol({ spatial: [3, 6, 9], "time-space": [1, 2] }, "pair"), true);
  const warnings = (protocol) =>
    findWarnings(protocol, 1, () => ({ title: "", unit: "" })).filter(({ path }) => path === "adaptive");
  expect([coarse.adaptive.standards, warnings(coarse).length]).toEqual([["spatial 6"], 3]);
  const fine = protocolSchema.parse(withLadder(withLadder(coarse, "spatial", [1, 2], 3), "time-space", LEVELS, 3));
  expect(fine.conditions.map(({ clips }) => clips[2].sender.threshold)).toEqual([1, 2, 6, ...LEVELS]);
  expect(warnings(fine).map(({ message }) => message)).toEqual([
    expect.stringContaining("“spatial 1” and “spatial 2”"),
  ]);
});

test("a standard stays one when its family is renamed", () => {
  const protocol = adaptive("pair", { standards: ["spatial 4"] });
  const renamed = followEdit(protocol, withFamilySettings(protocol, "spatial", { name: "far" }));
  expect(renamed.adaptive.standards).toEqual(["far 4"]);
});

test("switching the method sets the tracks aside, and switching back restores them", () => {
  const protocol = adaptive();
  const away = protocolSchema.parse(switchMethod(protocol, "pair", []));
  expect(away).not.toHaveProperty("adaptive");
  expect(switchMethod(away, "detection", [protocol])).toEqual(protocol);
});

test("adaptive versions pool with each other, and never with fixed levels", () => {
  const protocols = [adaptive(), adaptive("detection", { trials: 30 }), quickProtocol(FAMILIES, "detection")];
  const keys = [
    ...poolKeys(
      protocols.map((protocol, number) => ({ number, protocol })),
      {},
    ).values(),
  ];
  expect([keys[0] === keys[1], keys[0] === keys[2]]).toEqual([true, false]);
  expect(poolingObstacle(protocols[0], protocols[2])).toContain("adaptive");
});

test("a rehearsal of matching finds that a family equals its twin, and what fixed levels would cost", async () => {
  const { conditions } = quickProtocol({ spatial: LEVELS });
  const twin = { ...conditions[3], name: "twin 2", family: "twin" };
  const settings = { procedure: "up-down", trials: 14, standards: ["twin 2"] };
  const { groups, cost } = await quickRehearsal(adaptive("pair", settings, { conditions: [...conditions, twin] }));
  expect(groups).toMatchObject([{ kind: "equivalent", answers: [{ name: "twin at 2 → spatial" }] }]);
  expect(Math.abs(groups[0].answers[0].expected / 2 - 1)).toBeLessThan(0.15);
  expect(cost.fixed.minutes).toBeGreaterThan(cost.adaptive.minutes);
}, 30_000);
