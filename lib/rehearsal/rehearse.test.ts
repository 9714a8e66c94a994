import { describe, expect, test } from "vitest";
import { TRUTHS } from "@/lib/analysis/testing/studies";
import { normal, randomStream } from "@/lib/maths/random";
import { fitPilot } from "./pilot";
import { measureClips } from "./rehearse";
import { reportOn } from "./report";
import { precisionSchema } from "./settings";
import {
  isTrulyInRange,
  obtainedWidths,
  outsideStudy,
  PAPER,
  predictedWidth,
  rehearseFromPilot,
} from "./testing/accuracy";
import { quickProtocol, quickRehearsal } from "./testing/protocols";
import { participantsNeeded, summariseWidths } from "./widths";

const kindsOf = ({ groups }) => groups.map(({ kind }) => kind);
const SLIDER = { kind: "slider", id: "quality", name: "Quality", question: "How good?", low: "Bad", high: "Good" };

/** Exact ratings on a slider, by six people: `{ family: { level: rating } }`. */
function exactPilot(curves) {
  const protocol = quickProtocol(
    Object.fromEntries(Object.entries(curves).map(([family, curve]) => [family, Object.keys(curve).map(Number)])),
    "single",
    { scales: [SLIDER] },
  );
  const rows = [..."abcdef"].flatMap((participant) =>
    protocol.conditions.map(({ name, family, level }) => ({
      participant,
      stimulus: name,
      rating: curves[family][level],
    })),
  );
  return { protocol, rows, pilot: fitPilot(protocol, SLIDER, rows) };
}

test("from a pilot, the predicted widths are within 20% of those that noisier raters of another kind give", async () => {
  const world = { truth: TRUTHS.smooth, noise: 1.1, participants: 24 };
  const pilot = outsideStudy({ ...world, seed: 1000 });
  const rehearsal = rehearseFromPilot(pilot, await measureClips(PAPER), { largest: 24, studies: 20 });
  const studies = Array.from({ length: 40 }, (_, seed) => outsideStudy({ ...world, seed }));
  for (const [kind, width] of Object.entries(obtainedWidths(studies, isTrulyInRange))) {
    expect(Math.abs(predictedWidth(rehearsal, kind, 24) / width - 1), kind).toBeLessThan(0.2);
  }
});

test("it says which levels fall outside the range, and the same seed gives the same figures", async () => {
  const protocol = quickProtocol({ spatial: [0.25, 1, 4], "time-space": [0.1, 0.5, 20] });
  const rehearsal = await quickRehearsal(protocol);
  const answer = (name) => rehearsal.groups[0].answers.find((each) => each.name === name);
  expect(answer("time-space at 20 → spatial")).toMatchObject({ expected: null, reason: "above-range" });
  expect(answer("time-space at 20 → spatial").sizes[1]).toMatchObject({ outside: 1, open: 1, median: null });
  expect(answer("spatial at 4 → time-space").sizes[1].outside).toBe(0);
  expect(await quickRehearsal(protocol)).toEqual(rehearsal);
});

test.each([
  ["single", ["threshold", "score"], /need two families/],
  ["detection", ["threshold", "score"], /no ratings to match/],
  ["pair", ["score"], /no equivalent levels or thresholds/],
])("one family, by the %s method, gives what it can and says why not the rest", async (method, kinds, note) => {
  const report = reportOn(await quickRehearsal(quickProtocol(undefined, method)), precisionSchema.parse({}));
  expect(kindsOf(report)).toEqual(kinds);
  expect(report.notes.join(" ")).toMatch(note);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
});

test("a family that runs against its direction has no threshold and no number needed", async () => {
  const protocol = quickProtocol(undefined, "single", { families: [{ name: "spatial", direction: "rising" }] });
  const report = reportOn(await quickRehearsal(protocol), precisionSchema.parse({}));
  expect(report.groups[0]).toMatchObject({ needed: null, answers: [{ reason: "flat-curve", needed: null }] });
  expect(report.notes.join(" ")).toMatch(/No level can be read from spatial/);
});

test("the number needed is read between the sizes tried, and never beyond them", () => {
  const sizes = [
    [6, Infinity],
    [25, 20],
    [100, 10],
  ].map(([size, width]) => summariseWidths(size, [width]));
  expect([30, 20, 12.6, 10, 9].map((wanted) => participantsNeeded(sizes, "median", wanted))).toEqual([
    25,
    25,
    63,
    100,
    null,
  ]);
});

describe("a pilot", () => {
  test("gives back its bias, noise and clip differences, though clips were rotated and ratings are missing", () => {
    const protocol = quickProtocol({ spatial: Array.from({ length: 30 }, (_, index) => index + 1) });
    const random = randomStream(1, "pilot");
    const rows = Array.from({ length: 200 }, (_, person) => {
      const bias = 7 * normal(random);
      return protocol.conditions.map(({ name, level }) => {
        const clip = (person + level) % 2;
        const rating = 65 - level + bias + (clip ? 4 : -4) + 9 * normal(random);
        return { participant: `p${person}`, stimulus: name, clip: `${name}/${clip}`, rating };
      });
    }).flat();
    const { spreads } = fitPilot(
      protocol,
      SLIDER,
      rows.filter(() => random() < 0.8),
    );
    expect(spreads.bias).toBeCloseTo(0.07, 1.7);
    expect(spreads.noise).toBeCloseTo(0.09, 2);
    expect(spreads.clips).toBeCloseTo(0.04 * Math.SQRT2, 2);
  });

  test("suggests the levels that reach the other family and the threshold, and fill a steep step", async () => {
    const { protocol, pilot } = exactPilot({
      spatial: { 1: 90, 2: 80, 4: 70 },
      "time-space": { 1: 80, 4: 70, 16: 30 },
    });
    const { suggestions } = await quickRehearsal(protocol, { model: { carelessPercent: 0 } }, pilot);
    expect(suggestions.map(({ family, level }) => `${family} ${level}`)).toEqual([
      "spatial 16",
      "time-space 0.57",
      "time-space 8",
    ]);
  });

  test("speaks for a level that was added after it", () => {
    const { rows } = exactPilot({ spatial: { 1: 90, 2: 80, 4: 70 } });
    const { conditions } = fitPilot(quickProtocol({ spatial: [1, 2, 4, 16] }), SLIDER, rows);
    expect(conditions.find(({ name }) => name === "spatial 16").quality).toBeCloseTo(0.5);
  });

  test("that is too small is refused, with the cause", () => {
    const { protocol, rows } = exactPilot({ spatial: { 1: 90, 2: 80 } });
    expect(() => fitPilot(protocol, SLIDER, rows.slice(0, 4))).toThrow("ratings from 2 participants");
    expect(() =>
      fitPilot(
        protocol,
        SLIDER,
        rows.filter((_, index) => index % 2),
      ),
    ).toThrow("shows no noise");
  });
});
