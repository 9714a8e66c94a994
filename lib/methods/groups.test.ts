import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "@/lib/arrays";
import { withMethod } from "@/lib/design/method";
import { blindTrials } from "@/lib/protocol/blind";
import { groupAt } from "@/lib/protocol/groups";
import { subjectOf } from "@/lib/protocol/trial";
import { METHOD_NAMES } from ".";
import { countOrdersIn, listClips, planSession } from "./plan";
import { protocolSchema } from "./protocol-schema";

const conditions = ["near", "far"].flatMap((camera) =>
  [1, 2, 3, 4].map((level) => ({
    name: `${camera} ${level}`,
    factors: { camera, size: level },
    clips: [{ seconds: 1, drive: { kind: "circle" }, sender: { kind: "spatial", threshold: level } }],
  })),
);
const namesOf = (wanted) => conditions.filter(({ factors }) => wanted(factors)).map(({ name }) => name);
const groups = [
  { name: "small", conditions: namesOf(({ size }) => size <= 2) },
  { name: "all" },
  { name: "large", conditions: namesOf(({ size }) => size > 1) },
];
const made = (changes, method = "single") =>
  protocolSchema.parse({ ...withMethod(protocolSchema.parse({ conditions }), method), ...changes });
const places = (count) => Array.from({ length: count }, (_, place) => place);
const tests = (protocol, place) => planSession(protocol, place).filter(({ kind }) => kind === "test");
const conditionOf = (protocol, trial) => protocol.conditions[subjectOf(trial).condition];

test("however many have joined, the groups are level to within one, and their order is not fixed", () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.integer({ min: 3, max: 90 }), (seed, people) => {
      const sizes = [...groupBy(places(people), (place) => groupAt({ groups, seed }, place)).values()].map(
        ({ length }) => length,
      );
      expect(sizes).toHaveLength(3);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }),
    { seed: 1 },
  );
  expect(new Set(places(20).map((block) => groupAt({ groups, seed: 1 }, 3 * block))).size).toBe(3);
});

test.each(METHOD_NAMES)(
  "under the %s method, each sees all of their group's conditions, in blocks, and no others",
  (method) => {
    const protocol = made({ groups, blocks: { by: "camera" }, repeats: 2 }, method);
    const slots = new Set(listClips(protocol).map(({ slot }) => slot));
    for (const place of places(12)) {
      const plan = tests(protocol, place);
      const shown = plan.flatMap((trial) =>
        trial.shown.flatMap(({ condition }) => protocol.conditions[condition] ?? []),
      );
      expect(new Set(shown.map(({ name }) => name))).toEqual(
        new Set(groupAt(protocol, place).conditions ?? namesOf(() => true)),
      );
      expect(shown.filter(({ factors }, at) => factors.camera !== shown[at - 1]?.factors.camera)).toHaveLength(2);
      expect(plan.filter(({ repeat }) => repeat)).toHaveLength(2);
      expect(plan.flatMap((trial) => trial.shown).every(({ slot }) => slots.has(slot))).toBe(true);
      expect(planSession(protocol, place).flatMap(({ block }) => block?.number ?? [])).toEqual([1, 2]);
    }
  },
);

test.each([[undefined], [{ by: "camera" }]])(
  "within each group, every condition comes equally often in each position (blocks: %j)",
  (blocks) => {
    const protocol = made({ groups, blocks });
    for (const [group, own] of groupBy(places(3 * 24), (place) => groupAt(protocol, place))) {
      const cycle = own.slice(0, countOrdersIn(protocol, own[0]));
      const seen = cycle.flatMap((place) =>
        tests(protocol, place).map((trial, at) => `${conditionOf(protocol, trial).name} ${at}`),
      );
      const counts = [...groupBy(seen, (cell) => cell).values()].map(({ length }) => length);
      expect(counts).toHaveLength((group.conditions?.length ?? 8) ** 2);
      expect(new Set(counts).size).toBe(1);
    }
  },
);

test("a browser gets a block's page, and not its value", () => {
  const protocol = made({ blocks: { by: "camera", pages: [{ value: "far", text: "Now from the stands." }] } });
  const blocks = blindTrials(planSession(protocol, 0), () => 1, protocol).flatMap(({ block }) => block ?? []);
  expect(blocks).toEqual([
    { number: 1, total: 2 },
    { number: 2, total: 2, text: "Now from the stands." },
  ]);
});

test.each([
  [{ groups: [{ name: "a", conditions: ["nearer 1"] }] }, "single", 'there is no condition "nearer 1"'],
  [{ groups: [{ name: "a", conditions: [] }] }, "single", "a group needs at least one condition"],
  [{ groups: [{ name: "a" }, { name: "a" }] }, "single", '"a" is used twice'],
  [{ groups: [{ name: "a", conditions: ["near 1"] }] }, "pair", "needs two conditions to compare"],
  [{ groups, repeats: 5 }, "single", "only 4 trials to repeat"],
  [{ blocks: { by: "weather" } }, "single", 'no condition has a factor "weather"'],
  [
    { blocks: { by: "camera" }, conditions: [{ ...conditions[0], factors: {} }, conditions[1]] },
    "single",
    '"near 1" has no value',
  ],
  [{ conditions: [{ ...conditions[0], factors: { accuracy: 1 } }] }, "single", 'already have a column "accuracy"'],
])("%j is refused, with its cause", (changes, method, cause) => {
  expect(() => made(changes, method)).toThrow(cause.replaceAll('"', '\\"'));
});
