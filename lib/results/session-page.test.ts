import fc from "fast-check";
import { expect, test } from "vitest";
import { levelOfCode } from "@/lib/analysis/feedback/change-columns";
import { FEEDBACK_STATES } from "@/lib/analysis/feedback/continuous";
import { csvLine } from "@/lib/tables/write-csv";
import { linesWriter } from "./export-lines";
import { packNumbers } from "./packed-numbers";
import { sessionsAndChangesOn, sessionsOn } from "./session-page";
import { parseChanges } from "./stored-changes";

const number = (max: number) =>
  fc.oneof(
    fc.nat(max),
    fc.nat(1000 * max).map((ms) => ms / 1000),
    fc.double({ min: 0, max, noNaN: true }),
  );

const changesOfEach = ({ starts, times, levels }) =>
  [...starts.subarray(1)].map((end, trial) =>
    [...times.subarray(starts[trial], end)].map((t, at) => ({ t, level: levelOfCode(levels[starts[trial] + at]) })),
  );

const WAYS_TO_WRITE = [
  (changes) => JSON.stringify(changes.map(({ t, level }) => ({ t, level }))),
  (changes) => `[${changes.map(({ t, level }) => `{"t": ${t}, "level": ${JSON.stringify(level)}}`).join(", ")}]`,
  (changes) => JSON.stringify(changes.map(({ t, level }) => ({ level, t }))),
  (changes) => JSON.stringify(changes.map(({ t, level }) => ({ t, level, x: 2 }))),
  (changes) => JSON.stringify(changes, null, 1),
];

test("stored feedback is parsed as JSON would be and put in order of time, however it was written", () => {
  const change = fc.record({ t: number(300), level: fc.oneof(fc.constantFrom(...FEEDBACK_STATES), number(100)) });
  const inOrder = (changes) => changes.toSorted((first, second) => first.t - second.t);
  const trial = fc.tuple(fc.constantFrom(...WAYS_TO_WRITE), fc.array(change, { maxLength: 4 }), fc.boolean());
  const property = fc.property(fc.array(trial), (trials) => {
    const json = `[${trials.map(([write, changes, isSorted]) => write(isSorted ? inOrder(changes) : changes)).join()}]`;
    const backwards = [...trials.keys()].reverse();
    expect(changesOfEach(parseChanges(json, backwards))).toEqual(
      JSON.parse(json).reverse().map(inOrder).map(timesAndLevels),
    );
  });
  const timesAndLevels = (changes) => changes.map(({ t, level }) => ({ t, level }));
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(['[[{"t": 1', '[[{"t":1,"level":[2]}]]', '[[{"t":1,"level":"ök"}]]', "[[],[]]"])(
  "a trial's feedback written as %s is refused, and not misread",
  (text) => expect(() => parseChanges(text, [0])).toThrow(),
);

test("feedback comes in the order of the sessions' trials, across the queries of a page", () => {
  const at = (t) => `[{"t":${t},"level":"ok"}]`;
  const page = [
    { sessions: '[{"id":1},{"id":2}]', sessionId: "[2,1,2]", index: "[1,0,0]", continuous: `[${[3, 1, 2].map(at)}]` },
    { sessions: '[{"id":3}]', sessionId: null, index: null, continuous: null },
    { sessions: '[{"id":4}]', sessionId: "[4,4]", index: "[0,1]", continuous: `[[],${at(4)}]` },
  ];
  const stored = sessionsOn(page).flatMap(({ trials }) => trials.map(({ continuous }) => continuous));
  expect(stored.map((changes) => changes[0]?.t)).toEqual([1, 2, 3, undefined, 4]);
  expect(changesOfEach(sessionsAndChangesOn(page).changes)).toEqual(stored);
});

test("each session gets its own trials in order, however the database listed them", () => {
  const page = [
    { sessions: '[{"id":1},{"id":2},{"id":3}]', sessionId: "[3,1,3]", index: "[1,0,0]", comment: '["c",null,"b"]' },
  ];
  expect(sessionsOn(page).map(({ trials }) => trials)).toEqual([
    [{ index: 0, comment: null }],
    [],
    [
      { index: 0, comment: "b" },
      { index: 1, comment: "c" },
    ],
  ]);
});

test("packed numbers come back exactly, and a clip's times take two bytes each", () => {
  const property = fc.property(
    fc.array(fc.oneof(number(70), number(3_000_000), fc.integer({ min: -200, max: 200 })), { maxLength: 3 }),
    fc.constantFrom(1, 1000),
    (numbers, divisor) => {
      const packed = packNumbers(new Float64Array(numbers), divisor);
      expect(Array.from(packed.values, (value) => value / packed.divisor)).toEqual(numbers);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(packNumbers(new Float64Array([0, 1.57, 19.999]), 1000).values.byteLength).toBe(6);
});

test("columns that rows share are written as any others", () => {
  const cell = fc.oneof(fc.constantFrom(null, true, "=1+1", 'a "b", c', ""), fc.double({ noNaN: true }));
  const row = fc.record({ group: cell, own: cell });
  const property = fc.property(fc.array(row), fc.array(fc.boolean(), { minLength: 1 }), (rows, isShared) => {
    const byGroup = ({ group }) => group;
    const columns = isShared.map((shared) =>
      shared ? { cell: byGroup, sharedBy: byGroup } : { cell: ({ own }) => own },
    );
    expect(linesWriter(columns)(rows)).toBe(
      rows.map((each) => csvLine(columns.map(({ cell }) => cell(each)))).join(""),
    );
  });
  fc.assert(property, { seed: 1 });
});
