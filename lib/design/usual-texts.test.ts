import { describe, expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { METHOD_NAMES } from "@/lib/methods";
import { DEFAULT_PAGES } from "@/lib/methods/instructions";
import { listClips, planSession } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { subjectOf } from "@/lib/protocol/trial";
import { DEFAULT_WORDS } from "@/lib/protocol/words";
import { withSetting } from "@/lib/setting-paths";
import { withMethod } from "./method";
import { PRESET_NAMES, presetProtocol } from "./presets";
import { findWarnings } from "./warnings";

const paper = presetProtocol("thresholds");
const warningsOf = (protocol) => findWarnings(protocol, 10, settingLabel).map(({ message }) => message);
const slotsOf = (trial) => trial.shown.map(({ slot }) => slot);

describe.each(PRESET_NAMES)("the preset %s", (name) => {
  test.each(METHOD_NAMES)("under the %s method shows the benchmark before it asks about it", (method) => {
    const protocol = withMethod(presetProtocol(name), method);
    const [first] = planSession(protocol, 0);
    const asks = protocol.scales.some(({ question }) => /benchmark/i.test(question));
    expect(asks && !slotsOf(first)[0].endsWith("benchmark")).toBe(false);
    expect(subjectOf(first).slot).toBe("practice/0");
    expect(listClips(protocol).map(({ slot }) => slot)).toEqual(expect.arrayContaining(slotsOf(first)));
  });
});

test("raters compare paths with the benchmark's only where it drives a whole lap of their clips' track", () => {
  const compares = (name) => presetProtocol(name).scales.some(({ question }) => /path of the benchmark/.test(question));
  expect(PRESET_NAMES.filter(compares)).toEqual(["thresholds", "small-thresholds"]);
  expect(paper.benchmark.recipe.seconds).toBe(paper.benchmark.recipe.drive.lapSeconds);
});

test.each(["pursuit", "remote-driver"])(
  "%s neither invites to nor debriefs a study of a replica's movement",
  (name) => {
    const { consent, debrief } = presetProtocol(name).pages;
    expect(consent + debrief).not.toMatch(/how its movement looks|guess/);
    expect(consent).toContain("It is voluntary");
  },
);

test("degradation asks for feedback on the second clip only, whether it was chosen in the editor or in a file", () => {
  const fromFile = protocolSchema.parse({ method: "degradation", conditions: paper.conditions });
  for (const { pages, words } of [withMethod(paper, "degradation"), fromFile]) {
    for (const text of [pages.instructions, words.howLevels, words.howSlider]) {
      expect(text).toContain("While the second clip plays");
      expect(text).not.toContain("While a clip plays");
    }
  }
  expect(withMethod(withSetting(paper, "words.howLevels", "Mine"), "degradation").words.howLevels).toBe("Mine");
});

describe("a protocol that was stored with other texts and practice", () => {
  const single = withSetting(paper, "benchmark.beforePractice", undefined);
  const switched = withMethod(paper, "degradation");
  const instructions = switched.pages.instructions.replace("the second clip plays", "a clip plays");
  const degradation = { ...switched, pages: { ...DEFAULT_PAGES, instructions }, words: DEFAULT_WORDS };

  test("is read back unchanged, and shows what it showed", () => {
    for (const stored of [single, degradation, withSetting(single, "words", switched.words)]) {
      expect(protocolSchema.parse(JSON.parse(JSON.stringify(stored)))).toStrictEqual(stored);
    }
    expect(slotsOf(planSession(single, 0)[0])).toEqual(["practice/0"]);
    expect(planSession(single, 0).slice(1)).toEqual(planSession(paper, 0).slice(1));
  });

  test("is warned of in the editor", () => {
    expect(warningsOf(single)).toEqual(["Practice asks about the benchmark before it has been shown."]);
    expect(warningsOf(degradation)).toEqual(Array(2).fill(expect.stringContaining("on the second clip only")));
  });

  test("still has instructions that follow the method", () => {
    expect(withMethod(degradation, "single").pages).toEqual(paper.pages);
  });
});

test("instructions that ask for feedback are warned of once it is turned off", () => {
  expect(warningsOf({ ...presetProtocol("remote-driver"), continuous: "off" })).toEqual([
    expect.stringContaining("but none is taken"),
  ]);
});
