import fc from "fast-check";
import { expect, test } from "vitest";
import { METHOD_NAMES, methodOf } from "@/lib/methods";
import { withSetting } from "@/lib/setting-paths";
import { setForAllClips } from "./bulk-edits";
import { draftSchema, emptyProtocol } from "./empty";
import { withInstructionsInStep, withMethod } from "./method";
import { presetProtocol } from "./presets";
import { findProblems } from "./problems";
import { scalesSetAside, switchMethod } from "./switch-method";

const paper = presetProtocol("thresholds");
const renamed = (protocol) => withSetting(protocol, "scales.0.name", "Mine");

test("any tour of the methods ends with the scales, feedback and benchmark that it began with", () => {
  const own = (method) => {
    const start = withSetting(renamed(withMethod(paper, method)), "scales.0.question", "Well?");
    const changes = { single: { benchmark: null, continuous: "slider" }, pair: { pairsShown: 7 } }[method];
    return withInstructionsInStep(start, { ...start, ...changes });
  };
  const check = (first, tour) => {
    let [protocol, left] = [own(first), []];
    for (const method of [...tour, first]) {
      [protocol, left] = [switchMethod(protocol, method, left), [...left, protocol]];
      expect(findProblems(protocol)).toEqual([]);
    }
    expect(protocol).toEqual(own(first));
  };
  const method = fc.constantFrom(...METHOD_NAMES);
  fc.assert(fc.property(method, fc.array(method, { maxLength: 5 }), check), { seed: 1, numRuns: 60 });
});

test("a choice keeps its name between pairs and detection, and takes the question that fits", () => {
  const pairs = renamed(withMethod(paper, "pair"));
  const detection = switchMethod(pairs, "detection", []);
  expect(detection.scales).toEqual([{ ...methodOf({ method: "detection" }).scales.usual[0], name: "Mine" }]);
  expect(scalesSetAside(detection, [pairs])).toEqual([]);
  const asked = withSetting(pairs, "scales.0.question", "Which was nicer?");
  expect(scalesSetAside(switchMethod(asked, "detection", []), [asked])).toEqual(asked.scales);
});

test("only the researcher's own scales are said to be left out, and only while they are", () => {
  const own = renamed(paper);
  const pairs = switchMethod(own, "pair", []);
  expect(scalesSetAside(pairs, [own])).toEqual([own.scales[0]]);
  expect(scalesSetAside(pairs, [paper])).toEqual([]);
  expect(scalesSetAside(switchMethod(pairs, "degradation", [own]), [own, pairs])).toEqual([]);
});

test("a benchmark that comes back follows a change made to all clips meanwhile", () => {
  const own = withSetting(paper, "benchmark.every", 9);
  const shorter = setForAllClips(switchMethod(own, "pair", []), "seconds", 10);
  expect(switchMethod(shorter, "single", [own]).benchmark).toMatchObject({ every: 9, recipe: { seconds: 10 } });
});

test("a study with no conditions gains none by any method", () => {
  for (const method of METHOD_NAMES) {
    const switched = switchMethod(switchMethod(emptyProtocol(), "degradation", []), method, []);
    expect(draftSchema.parse(switched)).toMatchObject({ method, conditions: [], benchmark: null });
  }
});
