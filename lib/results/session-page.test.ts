import fc from "fast-check";
import { expect, test } from "vitest";
import { FEEDBACK_STATES } from "@/lib/analysis/feedback/continuous";
import { csvLine } from "@/lib/tables/write-csv";
import { linesWriter } from "./export-lines";
import { packNumbers } from "./packed-numbers";
import { sessionsOn } from "./session-page";
import { parseChanges } from "./stored-changes";

const number = (max: number) =>
  fc.oneof(
    fc.nat(max),
    fc.nat(1000 * max).map((ms) => ms / 1000),
    fc.double({ min: 0, max, noNaN: true }),
  );

test("stored feedback is parsed as JSON would be", () => {
  const change = fc.record({ t: number(300), level: fc.oneof(fc.constantFrom(...FEEDBACK_STATES), number(100)) });
  const property = fc.property(fc.array(fc.array(change)), fc.constantFrom(", ", ", \n "), (trials, between) => {
    const written = trials.map((own) => own.map(({ t, level }) => `{"t": ${t}, "level": ${JSON.stringify(level)}}`));
    const text = `[${written.map((own) => `[${own.join(", ")}]`).join(between)}]`;
    expect(parseChanges(text)).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  '[[{"level": "ok", "t": 1}]]',
  '[[{"t":12,"level":"ok"}]]',
  '[[{"t": 1, "level": "ok", "x": 2}]]',
  '[[{"t": 1',
])("feedback written as %s is refused, and not misread", (text) => expect(() => parseChanges(text)).toThrow());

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
