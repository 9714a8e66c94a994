import { expect, test } from "vitest";
import { nameStimuli } from "@/lib/protocol/stimuli";
import { protocolSchema } from "./protocol-schema";

function protocol(levels, latencyMs = 200, rest = {}) {
  const clip = (threshold) => ({
    drive: { kind: "circle" },
    sender: { kind: "spatial", threshold },
    network: { latencyMs },
  });
  return protocolSchema.parse({
    conditions: levels.map((level) => ({ name: `s ${level}`, family: "s", level, clips: [clip(level)] })),
    ...rest,
  });
}

const namesOfLast = (...protocols) =>
  nameStimuli(protocols.map((each, index) => ({ number: index + 1, protocol: each })))
    .get(protocols.length)
    .map(({ stimulus, family }) => `${family}: ${stimulus}`);

test("a new level joins its family, and an unchanged condition pools", () => {
  expect(namesOfLast(protocol([1, 2]), protocol([1, 3], 200, { repeats: 1 }))).toEqual(["s: s 1", "s: s 3"]);
});

test("another latency, scene or scale makes other conditions and another family", () => {
  const slider = { kind: "slider", id: "accuracy", name: "n", question: "q", low: "l", high: "h" };
  for (const edited of [
    protocol([1, 2], 300),
    protocol([1, 2], 200, { view: { carLength: 9 } }),
    protocol([1, 2], 200, { scales: [slider] }),
  ]) {
    expect(namesOfLast(protocol([1, 2]), edited)).toEqual(["s (v2): s 1 (v2)", "s (v2): s 2 (v2)"]);
  }
});

test("going back to earlier settings pools with them again", () => {
  expect(namesOfLast(protocol([1, 2]), protocol([1, 2], 300), protocol([2, 1]))).toEqual(["s: s 2", "s: s 1"]);
});
