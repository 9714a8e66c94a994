import fc from "fast-check";
import { expect, test } from "vitest";
import { csvSources } from "./csv-sources";

const LONGER_THAN_A_CHUNK = 70_000;

function rowsOf(text: string) {
  const rows = [];
  const source = csvSources(new TextEncoder().encode(text), "f").find(({ delimiter }) => delimiter === ",");
  source.eachRow((cells, line) => rows.push(JSON.stringify([line, ...cells])));
  return rows.join("\n");
}

test("a long file gives the same rows with and without quotation marks", () => {
  const cell = fc.string({ unit: fc.constantFrom("a", "7", " ", "\t", "\u00a0", "é", "車", "😀", ";"), maxLength: 30 });
  const lines = fc.array(fc.array(cell, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(lines, fc.constantFrom("\n", "\r\n", "\r"), (some, newline) => {
    const rows = [["first", "x".repeat(200)], ...some];
    const write = (quote: string) =>
      rows.map((row) => row.map((text) => quote + text + quote).join() + newline).join("");
    const times = Math.ceil(LONGER_THAN_A_CHUNK / write("").length);
    expect(rowsOf(write("").repeat(times))).toBe(rowsOf(write('"').repeat(times)));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
