import { expect, test } from "vitest";
import { inferenceSentences } from "@/lib/analysis/inference/tables";
import { withMethod } from "@/lib/design/method";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { randomStream } from "@/lib/maths/random";
import { METHOD_NAMES } from "@/lib/methods";
import { listClips, planSession } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { statedTestsSchema } from "@/lib/protocol/preregistration";
import { rangeOf } from "@/lib/protocol/scales";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { shortProtocol } from "@/tests/support/studies";
import { compactSessions } from "../compact";
import { preregistrationDocument } from "../preregistration-document";
import { parseChanges } from "../stored-changes";
import { describeTests } from "./describe-tests";
import { studyTests } from "./study-tests";

const sides = (first, second) => ({
  first: { stimulus: `spatial ${first}` },
  second: { stimulus: `spatial ${second}` },
});
const PLANNED = { within: ["threshold"], contrasts: [sides(1, 2)] };
const REGISTERED = { hypotheses: ["Less is more."], participants: 8, tests: { accuracy: PLANNED } };
const protocolWith = (changes = {}, levels = [1, 2, 3]) => protocolSchema.parse(shortProtocol(changes, levels));

/** `taken` has the version of each session, oldest first. Answers are random. */
function tested(
  protocols,
  taken,
  { explored = undefined, analysed = undefined, excluded = [], quitters = [], ...options } = {},
) {
  const analysis = explored && { tests: { accuracy: statedTestsSchema.parse(explored) } };
  const numbered = protocols.map((protocol, at) => ({ number: at + 1, hash: `hash${at + 1}`, protocol, analysis }));
  const names = nameStimuli(numbered);
  const versions = numbered
    .filter(({ number }) => analysed?.includes(number) ?? true)
    .map((version) => ({
      ...version,
      names: names.get(version.number),
      clips: Object.fromEntries(
        listClips(version.protocol).map(({ slot }) => [slot, { hash: slot, seconds: 1, measures: {} }]),
      ),
    }));
  const random = randomStream(1, "answers");
  const sessions = taken.map((version, place) => {
    const protocol = protocols[version - 1];
    const plan = planSession(protocol, place);
    const any = ({ min, max }) => min + Math.floor((max - min + 1) * random());
    const trials = plan.map((_, index) => ({
      index,
      flags: [],
      ratings: Object.fromEntries(protocol.scales.map((scale) => [scale.id, any(rangeOf(scale))])),
    }));
    return {
      participant: `p${place}`,
      exclusionReason: excluded.includes(place) ? "Asleep" : null,
      version,
      place,
      plan,
      trials: quitters.includes(place) ? trials.slice(0, 1) : trials,
    };
  });
  const pages = [compactSessions(versions, sessions, parseChanges("[]", []))];
  const input = { stage: "live", filter: null, apart: [], byRule: new Map(), versions, pages, ...options };
  const counts = { analysed: taken.length - input.byRule.size - excluded.length, byResearcher: excluded.length };
  const all = studyTests({ ...input, sessions: counts });
  const scales = Object.fromEntries(all.variables.map(({ id, runs }) => [id, runs]));
  return { ...all, scales, methods: describeTests(all, false).join(" ") };
}

const eight = (version = 1) => Array.from({ length: 8 }, () => version);
const standings = ({ scales }) => Object.values(scales).map((runs) => runs.map(({ standing }) => standing).join());

test("without a pre-registration, the proposed model is exploratory", () => {
  const { scales, departures, methods } = tested([protocolWith()], eight());
  expect(scales.accuracy).toMatchObject([
    { standing: "exploratory", source: "proposal", tests: { within: ["threshold"] } },
  ]);
  expect(departures).toEqual([]);
  expect(methods).toContain(
    "The exploratory tests of Player Smoothness and Motion Accuracy were of the effect of threshold (within participants).",
  );
  expect(methods).not.toMatch(/planned|regist/);
});

test("exploratory tests leave the planned ones and their correction alone, and are stated", () => {
  const protocol = protocolWith({ preregistration: REGISTERED });
  const asPlanned = tested([protocol], eight());
  expect([standings(asPlanned), asPlanned.departures]).toEqual([["exploratory", "planned"], []]);
  expect(asPlanned.methods).toMatch(/The study kept to its pre-registration\.$/);
  const explored = tested([protocol], eight(), {
    explored: { within: ["threshold"], contrasts: [sides(1, 3), sides(2, 3)] },
  });
  const [planned, added] = explored.scales.accuracy;
  expect(planned).toEqual(asPlanned.scales.accuracy[0]);
  expect(added).toMatchObject({
    standing: "exploratory",
    inference: { anova: [], ordinal: null, contrasts: { length: 2 } },
  });
  expect(explored.methods).toContain("as follows. Exploratory tests of Motion Accuracy were added.");
});

test("those whom a rule leaves out are in no test, and the smaller sample is a departure", () => {
  const { scales, methods } = tested([protocolWith({ preregistration: REGISTERED })], eight(), {
    byRule: new Map([["p3", ""]]),
  });
  expect(scales.accuracy[0].inference.design.participants).toBe(7);
  expect(methods).toContain("7 participants were analysed, where 8 were planned.");
});

test("an exclusion by a researcher is a departure, and those who lack a cell are counted", () => {
  const protocol = protocolWith({ preregistration: REGISTERED });
  const { scales, departures, methods } = tested([protocol], [...eight(), 1], { excluded: [2], quitters: [4] });
  expect(scales.accuracy[0].inference.design).toMatchObject({ participants: 8, incomplete: ["p4"] });
  expect(departures).toEqual(["A researcher excluded 1 session, outside the pre-registered rules."]);
  expect(methods).toContain("and Motion Accuracy, the tests on cell means left out 1 participant who lacked a cell.");
});

test("the methods say which scales a procedure was used for, if not for all", () => {
  const slider = { kind: "slider", id: "feel", name: "Feel", question: "How was it?", low: "Bad", high: "Good" };
  const { methods } = tested([protocolWith({ scales: [protocolWith().scales[0], slider] })], eight());
  expect(methods).toContain("correction; likelihood-ratio tests in a cumulative link");
  expect(methods).toContain("no random slopes (for Player Smoothness); rank tests of each factor.");
});

test("under a filter nothing is planned", () => {
  const protocol = protocolWith({ preregistration: REGISTERED, groups: [{ name: "x" }, { name: "y" }] });
  const some = tested([protocol], eight(), { filter: { question: "group", answer: "x" } });
  expect(standings(some)).toEqual(["exploratory", "exploratory"]);
  expect(some.scales.accuracy[0].inference.design.participants).toBe(4);
});

test("a pre-registration counts only if it came before the first rating, whatever its version's number", () => {
  const [without, registered] = [protocolWith(), protocolWith({ preregistration: REGISTERED })];
  const late = tested([without, registered], [1, ...eight(2)]);
  expect([standings(late), late.preregistration]).toEqual([["exploratory", "exploratory"], null]);
  expect(late.methods).toContain(
    "A pre-registration was added in version 2, after ratings had been given under version 1",
  );
  expect(standings(tested([registered, without], [2, ...eight(1)]))).toEqual(["exploratory", "exploratory"]);
  const dropped = tested([registered, without], [1, ...eight(2)]);
  expect(standings(dropped)).toEqual(["exploratory", "planned"]);
  expect(dropped.methods).toContain("The pre-registration was changed in version 2");
});

test("a planned test finds its version's conditions under their pooled names", () => {
  const first = protocolWith();
  const conditions = first.conditions.map((each) => ({
    ...each,
    clips: each.clips.map((clip) => ({ ...clip, seed: 9 })),
  }));
  const second = { ...protocolWith({ preregistration: REGISTERED }), conditions };
  const { scales, departures } = tested([first, second], eight(2), {
    analysed: [2],
    apart: [{ number: 1, isPreregistered: false }],
  });
  expect(scales.accuracy[0].inference.contrasts).toMatchObject([{ first: "spatial 1 (v2)", second: "spatial 2 (v2)" }]);
  expect(departures).toEqual(["The ratings given under version 1 are not in these results."]);
});

test("a planned test that cannot be run is a departure, and is not claimed", () => {
  const { methods } = tested([protocolWith({ preregistration: REGISTERED })], [1]);
  expect(methods).toContain("A planned test of Motion Accuracy could not be run. There is only one participant");
  expect(methods).not.toContain("analysis of variance");
});

test.each(METHOD_NAMES)(
  "the method %s is tested, never says that two things are the same, and is silent without data",
  (method) => {
    const protocol = protocolSchema.parse(withMethod(protocolWith(), method));
    const [{ inference }] = Object.values(tested([protocol], [...eight(), ...eight()]).scales)[0];
    expect(inference.untested).toEqual([]);
    expect(inferenceSentences(inference).join()).toMatch(/significant/);
    expect(inferenceSentences(inference).join()).not.toMatch(/same|equal|no difference|NaN/i);
    expect(tested([protocol], []).methods).toBe("");
  },
);

test("each pair is a win for one condition and a loss for the other, and one choice in the logistic model", () => {
  const protocol = protocolSchema.parse({
    ...withMethod(protocolWith(), "pair"),
    preregistration: { tests: { better: PLANNED } },
  });
  const { scales, methods } = tested([protocol], eight());
  const [{ inference }] = scales.better;
  for (const text of [methods, preregistrationDocument({ title: "T", hash: "abc", protocol })])
    expect(text).toContain("likelihood-ratio tests in a Bradley-Terry logistic mixed model");
  expect(inference.marginalMeans[0].means.reduce((total, { mean }) => total + mean, 0)).toBeCloseTo(3 / 2, 9);
  expect(inference).toMatchObject({
    design: { answers: 2 * 3 * 8 },
    logistic: { answers: 3 * 8, tests: [{ df: 2 }] },
    ordinal: null,
    anova: [{ df1: 2 }],
  });
});

test("the document has the hash, and keeps a researcher's text as text", () => {
  const tests = { accuracy: { ...PLANNED, equivalences: [{ ...sides(1, 3), margin: 0.5 }] } };
  const preregistration = { ...REGISTERED, tests, hypotheses: ["<b>A</b> * B < C"], sampling: "# Power\n\nOf 80%." };
  const text = preregistrationDocument({
    title: "[T]",
    hash: "abc",
    protocol: protocolWith({ preregistration, exclude: ["attention"] }),
  });
  for (const words of [
    "# Pre-registration: \\[T\\]",
    "`abc`",
    "1. \\<b>A\\</b> \\* B < C",
    "8 participants, after exclusions.\n\n\\# Power\n\nOf 80%.",
    "will be left out of every scale if they failed an attention check",
    "- The equivalence of spatial 1 and spatial 3 to within ±0.5",
    "The levels of threshold are 1, 2 and 3. The levels of stimulus are spatial 1, spatial 2 and spatial 3. Margins are in points.",
  ]) {
    expect(text).toContain(words);
  }
});

test.each(PRESET_NAMES)("the document of the preset %s has no gaps", (name) => {
  expect(preregistrationDocument({ title: name, hash: "abc", protocol: presetProtocol(name) })).not.toMatch(
    /undefined|NaN|null|false|\[object/,
  );
});
