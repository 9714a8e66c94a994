import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { countFrames, FRAME_RATES, layOut, WIDTHS } from "./frames";
import { planFiles, stimuliCsv } from "./stimuli-table";

const listed = (condition, hash, rest = {}) => ({
  ...{ condition, family: null, level: null, role: "test", factors: {}, number: 1, pairedBenchmark: false },
  ...{ hash, seconds: 1, measures: {}, ...rest },
});

test("a clip has a frame for each frame time before its end, however its steps round", () => {
  const clips = [fc.integer({ min: 1, max: 18_000 }), fc.integer({ min: 10, max: 240 })] as const;
  const property = fc.property(...clips, fc.constantFrom(...FRAME_RATES), (steps, stepHz, rate) => {
    expect(countFrames(steps * (1 / stepHz), rate)).toBe(Math.ceil((steps * rate) / stepHz));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("every layout has even sizes and pictures of 16:9", () => {
  expect([1, 2, 3, 4].map((pictures) => layOut(pictures, 1920).height)).toEqual([1080, 540, 360, 1080]);
  for (const pictures of [1, 2, 3, 4]) {
    for (const { width, height, picture } of WIDTHS.map((wanted) => layOut(pictures, wanted))) {
      expect([width % 2, height % 2]).toEqual([0, 0]);
      expect(Math.abs(picture.width - (picture.height * 16) / 9)).toBeLessThan(1);
    }
  }
});

test("files are named after their conditions, and a clip that is used twice has one", () => {
  const clips = [
    listed("spatial 0.5 m", "a"),
    listed("spatial 0.5 m", "b", { number: 2 }),
    listed("../空間: é?", "c"),
    listed("spatial 0.5 m", "d", { pairedBenchmark: true }),
    listed("../空間: é?", "d", { pairedBenchmark: true }),
  ];
  expect(planFiles(clips).map(({ stem }) => stem)).toEqual([
    "1_spatial-0.5-m_clip1",
    "2_spatial-0.5-m_clip2",
    "3_空間-é",
    "4_spatial-0.5-m_clip1_benchmark",
  ]);
});

test("any names give files that every system can hold apart", () => {
  const property = fc.property(fc.array(fc.string({ unit: "binary", maxLength: 120, size: "max" })), (names) => {
    const stems = planFiles(names.map((name, index) => listed(name, `${index}`))).map(({ stem }) => stem);
    expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(names.length);
    for (const stem of stems) {
      expect(stem).not.toMatch(/[\\/:*?"<>|\s]|\.\./);
      expect(Buffer.byteLength(stem)).toBeLessThan(240);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("the table keeps a name as text, and a factor apart from a column of its name", () => {
  const factors = { width: "wide", constructor: 3 };
  const clips = [listed("=1+1, twice", "a", { factors, measures: { meanError: 0.5 } }), listed("plain", "a")];
  const files = new Map([["a", { path: "1.mp4", drawn: { width: 640, height: 360, frameRate: 30, frames: 30 } }]]);
  const { data } = Papa.parse(stimuliCsv({ version: 2, clips }, files).trim(), { header: true });
  expect(data).toMatchObject([
    { file: "1.mp4", condition: "'=1+1, twice", width: "640", "width (factor)": "wide", meanError: "0.5" },
    { file: "1.mp4", condition: "plain", version: "2", constructor: "", meanError: "" },
  ]);
});
