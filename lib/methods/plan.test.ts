import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { presetProtocol } from "@/lib/design/presets";
import { expectedMinutes } from "@/lib/methods/duration";
import { subjectOf } from "@/lib/protocol/trial";
import { listClips, planSession } from "./plan";
import { protocolSchema } from "./protocol-schema";

const clip = (seed) => ({ seed, drive: { kind: "circle" }, sender: { kind: "spatial", threshold: 1 } });
const condition = (name, clips = 1, rest = {}) => ({
  name: String(name),
  clips: Array.from({ length: clips }, (_, seed) => clip(seed)),
  ...rest,
});
const conditions = (count, clips = 1, rest = {}) =>
  Array.from({ length: count }, (_, index) => condition(index, clips, rest));
const CHOICE = {
  continuous: "off",
  scales: [{ kind: "choice", id: "better", name: "Better", question: "Which?", labels: ["First", "Second"] }],
};

const testsOf = (protocol, place) => planSession(protocol, place).filter(({ kind }) => kind === "test");
const orderOf = (protocol, place) => testsOf(protocol, place).map((trial) => subjectOf(trial).condition);
const overPlaces = (places, keysOf) => {
  const counts = new Map();
  for (let place = 0; place < places; place++)
    for (const key of keysOf(place)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts.values()];
};

describe("the paper's experiment", () => {
  const protocol = presetProtocol("thresholds");

  test("shows twenty clips once and two again, with no condition twice running, in about a quarter of an hour", () => {
    for (let place = 0; place < 200; place++) {
      const tests = testsOf(protocol, place);
      const slots = tests.map((trial) => subjectOf(trial).slot);
      expect([slots.length, new Set(slots).size]).toEqual([22, 20]);
      expect(tests.map(({ repeat }) => repeat ?? false)).toEqual(
        slots.map((slot, index) => slots.indexOf(slot) < index),
      );
      expect(orderOf(protocol, place).filter((each, index, all) => each === all[index - 1])).toEqual([]);
    }
    expect(expectedMinutes(protocol)).toBe(16);
  });

  test("puts each condition in each position, and so at each distance from a benchmark, once in ten places", () => {
    const counts = overPlaces(10, (place) => orderOf(protocol, place).map((each, position) => `${position} ${each}`));
    expect(counts).toEqual(Array(220).fill(1));
  });

  test("gives sixty people sixty orders, and one place always the same", () => {
    expect(overPlaces(60, (place) => [orderOf(protocol, place).join()])).toHaveLength(60);
    expect(planSession(protocol, 7)).toEqual(planSession(presetProtocol("thresholds"), 7));
    expect(orderOf({ ...protocol, seed: 2 }, 7)).not.toEqual(orderOf(protocol, 7));
  });
});

test.each([2, 3, 4, 5, 8, 9])("with %i conditions, each follows each other equally often", (count) => {
  const protocol = protocolSchema.parse({ conditions: conditions(count) });
  const counts = overPlaces(2 * count, (place) =>
    orderOf(protocol, place).flatMap((each, index, all) => (index ? [`${all[index - 1]} ${each}`] : [])),
  );
  expect(counts).toEqual(Array(count * (count - 1)).fill(2));
});

test("any design shows every clip, only baked ones, and keeps a condition apart from itself", () => {
  const design = fc.record({
    clips: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 4, maxLength: 9 }),
    repeats: fc.nat(2),
    place: fc.nat(500),
    seed: fc.nat(99),
  });
  fc.assert(
    fc.property(
      design,
      fc.constantFrom({}, { method: "degradation" }, { method: "detection", ...CHOICE }),
      ({ clips, repeats, place, seed }, method) => {
        const protocol = protocolSchema.parse({
          seed,
          repeats,
          practice: [clip(9)],
          conditions: clips.map((count, index) => condition(index, count)),
          ...method,
        });
        const shown = planSession(protocol, place).flatMap((trial) => trial.shown.map(({ slot }) => slot));
        expect(new Set(shown)).toEqual(new Set(listClips(protocol).map(({ slot }) => slot)));
        const order = orderOf(protocol, place);
        expect(order).toHaveLength(clips.reduce((sum, count) => sum + count, repeats));
        expect(order.filter((each, index) => each === order[index - 1])).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("a pool's clips are shown equally often", () => {
  const protocol = protocolSchema.parse({ conditions: conditions(2, 6, { clipsShown: 2 }) });
  expect(overPlaces(6, (place) => testsOf(protocol, place).map((trial) => subjectOf(trial).slot))).toEqual(
    Array(12).fill(2),
  );
});

test.each([
  ["detection", null, 8],
  ["pair", null, 12],
  ["pair", 2, 12],
])(
  "the %s method (pairs shown: %s) shows each comparison equally often both ways round",
  (method, pairsShown, ways) => {
    const protocol = protocolSchema.parse({ method, pairsShown, conditions: conditions(4), ...CHOICE });
    const counts = overPlaces(12, (place) =>
      testsOf(protocol, place).map(({ shown }) => shown.map(({ slot }) => slot).join()),
    );
    expect(counts).toEqual(Array(ways).fill(counts[0]));
  },
);

test("breaks come before a benchmark, and instructed answers are spread out", () => {
  const protocol = protocolSchema.parse({
    conditions: conditions(8),
    benchmark: { recipe: clip(1), every: 4 },
    breakEvery: 4,
    instructedAnswers: 2,
  });
  const plan = planSession(protocol, 0).map(
    ({ kind, breakBefore, instructed }) => `${breakBefore ? "|" : ""}${instructed ? "i" : kind[0]}`,
  );
  expect(plan.join("")).toBe("rttit|rttit");
});

test.each([
  [{ conditions: [condition("a"), condition("a")] }, /used twice/],
  [{ conditions: [condition("a", 1, { family: "f" })] }, /both a family and a level/],
  [{ conditions: conditions(501) }, /500 conditions/],
  [{ conditions: conditions(2), method: "pair" }, /needs choices/],
  [{ conditions: conditions(1), repeats: 2 }, /only 1 trials/],
  [
    {
      conditions: conditions(1),
      scales: [{ kind: "slider", id: "level", name: "n", question: "q", low: "l", high: "h" }],
    },
    /already have a column/,
  ],
  [{ conditions: conditions(1), format: 2 }, /newer release/],
])("a faulty protocol is refused with the cause (%#)", (input, cause) => {
  expect(protocolSchema.safeParse(input).error.issues[0].message).toMatch(cause);
});
