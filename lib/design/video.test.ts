import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { settingLabel } from "@/components/design/setting-label";
import { METHODS } from "@/lib/methods";
import { blindProtocol, listClips } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { measureClips } from "@/lib/rehearsal/rehearse";
import { assumedQualities } from "@/lib/rehearsal/unmeasured";
import { describeDesign } from "@/lib/results/methods-paragraph";
import { listFactors } from "./factors";
import { withMethod } from "./method";
import { presetProtocol } from "./presets";
import { findProblems } from "./problems";
import { withTranslationsInStep } from "./translations";
import { designOfVideos, withVideoDesign } from "./video-conditions";
import { proposePlacements } from "./video-names";
import { findWarnings } from "./warnings";

const FACTS = {
  codec: "H.264",
  width: 1920,
  height: 1080,
  frameRate: 60,
  frames: 1200,
  seconds: 20,
  bytes: 30 * 2 ** 20,
};
const fileOf = (path) => ({ asset: createHash("sha256").update(path).digest("hex"), ...FACTS });
const designOf = (paths) =>
  designOfVideos(proposePlacements(paths).map((each, at) => ({ ...each, clip: { video: fileOf(paths[at]) } })));
const studyOf = (paths) => withVideoDesign(presetProtocol("thresholds"), designOf(paths), true);
const namesOf = (paths) => designOf(paths).conditions.map(({ name, clips }) => `${name} ×${clips.length}`);

const PLAIN = ["lerp_50ms.mp4", "lerp_100ms.mp4", "lerp_200ms.mp4"];
const FULL = [1, 2].flatMap((take) =>
  ["lerp_50ms", "lerp_100ms", "lerp_200ms", "reference"].map((stem) => `${stem}_take${take}.mp4`),
);

test.each([
  [PLAIN, ["lerp 50 ×1", "lerp 100 ×1", "lerp 200 ×1"]],
  [
    ["spatial-0.5-1.webm", "spatial-0.5-2.webm", "spatial-2-1.webm"],
    ["spatial 0.5 ×2", "spatial 2 ×1"],
  ],
  [
    ["snap/100ms/1.mp4", "snap/100ms/2.mp4", "snap/20ms/1.mp4"],
    ["snap 20 ×1", "snap 100 ×2"],
  ],
  [
    ["t0p5_1080p60.mp4", "t1_1080p60.mp4", "t1_1080p60 (2).mp4"],
    ["t 0.5 ×1", "t 1 ×2"],
  ],
  [
    ["01_old.mp4", "02_new.mp4", "03_Benchmark.mp4"],
    ["new ×1", "old ×1", "hidden benchmark ×1"],
  ],
  [
    ["v2_lag50ms.mp4", "v2_lag90ms.mp4", "v3_lag50ms.mp4"],
    ["v2 lag: 50 ×1", "v2 lag: 90 ×1", "v3 lag: 50 ×1"],
  ],
  [
    ["ours build7.mp4", "ref_1.mp4", "ref_2.mp4", "practice.mp4"],
    ["ours build7 ×1", "hidden benchmark ×2"],
  ],
  [
    ["Lerp_0.mp4", "lerp_50ms.mp4", "LERP_100MS.MP4"],
    ["Lerp 0 ×1", "Lerp 50 ×1", "Lerp 100 ×1"],
  ],
  [
    ["caf\u00e9 1m.mp4", "cafe\u0301 2m.mp4"],
    ["café 1 ×1", "café 2 ×1"],
  ],
  [
    ["2026-01-05 14-22-33.mkv", "2026-01-05 14-25-02.mkv"],
    ["2026-01-05 14-22-33 ×1", "2026-01-05 14-25-02 ×1"],
  ],
  [
    ["lag 50ms 2026.01.05 - 14.22.33.02.mp4", "lag_50ms_20260105_142502.mp4", "lag 90ms 2026-01-05 at 9.25.02.mov"],
    ["lag 50 ×2", "lag 90 ×1"],
  ],
])("the files %j become the conditions %j", (paths, names) => expect(namesOf(paths)).toEqual(names));

test("a family takes its unit from the names, and a rate rises", () => {
  expect(designOf([...PLAIN, "send 10Hz.mp4", "send 20hz.mp4"]).families).toEqual([
    { name: "lerp", unit: "ms", direction: "falling" },
    { name: "send", unit: "Hz", direction: "rising" },
  ]);
});

test("adding the same folder again adds nothing", () => {
  const paths = [...PLAIN, "practice.mp4"];
  expect(withVideoDesign(studyOf(paths), designOf(paths), false)).toEqual(studyOf(paths));
});

test("each video is matched to the benchmark of its own track and take", () => {
  const paths = ["spa", "monza"].flatMap((track) => FULL.map((path) => `${track}_${path}`));
  const { clips } = designOf(paths).conditions.find(({ name }) => name === "monza lerp 100");
  expect(clips.map(({ benchmark }) => benchmark)).toEqual(
    [1, 2].map((take) => fileOf(`monza_reference_take${take}.mp4`)),
  );
});

test.each(METHODS.filter(({ drivingIn }) => !drivingIn).map(({ name }) => name))(
  "under the %s method, a study of videos is valid and shows nothing else",
  (method) => {
    const protocol = withMethod(studyOf(FULL), method);
    expect(findProblems(protocol)).toEqual([]);
    expect(listClips(protocolSchema.parse(protocol)).filter(({ recipe }) => !recipe.video)).toEqual([]);
    expect(listFactors(protocol)).toEqual([]);
    expect(findWarnings(protocol, 10, settingLabel).map(({ path }) => path)).toEqual(["practice"]);
    expect(describeDesign(protocol)[0]).toMatch(/of 20 s, as recorded video\. The videos \(H\.264, 1920 × 1080/);
  },
);

test("a method that shows a benchmark takes the hidden one's video, and refuses a study that has none", () => {
  const [test, hidden] = ["test", "hidden-benchmark"].map((role) => ({
    name: role,
    role,
    clips: [{ video: fileOf(role) }],
  }));
  const parse = (...conditions) => protocolSchema.safeParse({ method: "degradation", conditions });
  expect(parse(test).error.issues).toMatchObject([{ path: ["conditions", 0, "clips", 0], message: /a benchmark/ }]);
  const benchmarks = listClips(parse(test, hidden).data).filter(({ slot }) => slot.endsWith("benchmark"));
  expect(benchmarks.map(({ recipe }) => recipe)).toEqual([hidden.clips[0], hidden.clips[0]]);
});

test("a fault in a video's clip or in a recipe names its field", () => {
  const pathOf = (clip) =>
    protocolSchema.safeParse({ conditions: [{ name: "a", clips: [clip] }] }).error.issues[0].path;
  expect(pathOf({ video: { asset: "x" } }).slice(4)).toEqual(["video", "asset"]);
  expect(pathOf({ drive: { kind: "circle", radius: -1 } }).slice(4)).toEqual(["drive", "radius"]);
});

test("versions pool while a family's videos stay, whatever their measures, and not once one is replaced", () => {
  const first = studyOf(PLAIN);
  const withClip = (protocol, clip) => ({
    ...protocol,
    conditions: protocol.conditions.with(0, { ...protocol.conditions[0], clips: [clip] }),
  });
  const measured = withClip(studyOf([...PLAIN, "lerp_400ms.mp4"]), {
    ...first.conditions[0].clips[0],
    measures: { meanError: 1 },
  });
  const versions = [first, measured, withClip(first, { video: fileOf("other") })];
  const names = nameStimuli(versions.map((protocol, at) => ({ number: at + 1, protocol })));
  expect([...names.values()].map(([name]) => name)).toEqual([
    { stimulus: "lerp 50", family: "lerp" },
    { stimulus: "lerp 50", family: "lerp" },
    { stimulus: "lerp 50 (v3)", family: "lerp (v3)" },
  ]);
});

test("a participant is told the download, holds three trials of 30 MB, and learns no hash", () => {
  const blind = blindProtocol({ ...studyOf(FULL), benchmark: null, repeats: 0 });
  expect(blind.video).toEqual({
    playTypes: [expect.stringContaining("avc1")],
    isOnlyVideo: true,
    megabytes: 240,
    trialsAhead: 3,
  });
  expect(JSON.stringify(blind)).not.toMatch(/lerp|[0-9a-f]{64}/);
});

test("only a study with video gains the translations of its phrases", () => {
  const germanOf = (protocol) => withTranslationsInStep({ ...protocol, languages: ["en", "de"] }).translations.de;
  expect(germanOf(presetProtocol("thresholds"))).not.toHaveProperty(["words/noVideo"]);
  expect(germanOf(studyOf(PLAIN))["words/noVideo"].text).toContain("Ihr Browser");
});

test("a rehearsal ranks videos that have no measures by their level", async () => {
  const protocol = studyOf([...PLAIN, "benchmark.mp4"]);
  expect([...(await measureClips(protocol)).values()]).toEqual([{}, {}, {}, {}]);
  expect([...assumedQualities(protocol).values()]).toEqual([0.85, 0.5, 0.15, 1].map((value) => expect.closeTo(value)));
});
