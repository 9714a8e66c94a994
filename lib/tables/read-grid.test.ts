import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonSources } from "./json-sources";
import { readGrid } from "./read-grid";
import { textFile, workbook } from "./testing/files";
import { csvLine } from "./write-csv";

const isKnownColumn = (cell) => ["time", "x"].includes(cell);

async function read(file, options = {}) {
  const grid = await readGrid(typeof file === "string" ? textFile(file) : file, "f", { isKnownColumn, ...options });
  const rows = [];
  grid.eachRow((cells, line) =>
    rows.push({ line, cells, numbers: cells.map((cell, at) => grid.number(cell, line, at)) }),
  );
  return { ...grid, rows, numbers: rows.map(({ numbers }) => numbers.slice(0, 2)) };
}

test.each([
  ["commas", "time,x\n1,2.5\n2,-3\n"],
  ["a byte-order mark and CRLF", "\ufefftime,x\r\n1,2.5\r\n2,-3"],
  ["CR", "time,x\r1,2.5\r2,-3\r"],
  ["mixed line ends and quotes", '"time","x"\r\n"1","2.5"\n"2","-3"\r\n'],
  ["semicolons and decimal commas", "time;x\n1,0;2,5\n2,0;-3,0\n"],
  ["tabs and exponents", "time\tx\n1e0\t25E-1\n+2\t-3\n"],
  ["spaces, empty rows and an empty column", "time , x,\n\n1, 2.5,\n  \n,,\n2, -3,\n,,\n"],
  ["a title and details", "sep=;\nLaps, all\ntime;1:34 PM\n\ntime;x\n1;2,5\n2;-3\n"],
])("%s", async (_, text) => {
  const grid = await read(text);
  expect(grid.header.slice(0, 2)).toEqual(["time", "x"]);
  expect(grid.numbers.flat()).toEqual([1, 2.5, 2, -3]);
});

test("with no known names, the header is the first row as wide as the table", async () => {
  const grid = await read("Title\nBy;me\n;a;b\np;1,5;2\nq;2,5;3\nr;1,5;1\n");
  expect(grid.header).toEqual(["", "a", "b"]);
  expect(grid.warnings).toEqual(["The header is on line 3; what is above it was not read."]);
});

test("line numbers count empty lines and breaks inside cells, across chunks", async () => {
  const lines = Array.from({ length: 40_000 }, (_, row) => csvLine([row, row % 15_000 === 7 ? "two\nlines" : "a,b,c"]));
  const { rows } = await read(`time,x\r\n\r\n${lines.join("")}`);
  expect(rows).toHaveLength(40_000);
  expect([rows[7].line, rows[8].line, rows.at(-1).line]).toEqual([10, 12, 40_005]);
  expect(rows.every(({ cells }, row) => cells[0] === String(row))).toBe(true);
});

test("a row that never ends is refused at its limit, whatever follows", async () => {
  const rest = "3,4\n".repeat(600_000);
  await expect(read(`time,x\n1,2\n"${rest}`)).rejects.toThrow(/line 3: a quotation .* over the limit of 1 MB/);
  await expect(read(rest.replaceAll("\n", ","))).rejects.toThrow(/line 1: the row is over the limit of 1 MB/);
});

test("a character that straddles two chunks stays whole", async () => {
  const { rows } = await read(`time,x\n${"1,曲线€\n".repeat(30_000)}`);
  expect(new Set(rows.map(({ cells }) => cells[1]))).toEqual(new Set(["曲线€"]));
});

test("a number is read to its last bit, and only a number is", async () => {
  const grid = await read("time,x\n1,2\n");
  const cells = fc.oneof(fc.stringMatching(/^-?\d{1,9}\.?\d{0,9}$/), fc.stringMatching(/^[-.\d]{0,4}$/));
  const expected = (cell) => (/\d/.test(cell) && !Number.isNaN(Number(cell)) ? Number(cell) : null);
  fc.assert(
    fc.property(cells, (cell) => Object.is(grid.number(cell, 2, 0), expected(cell))),
    { seed: 1, numRuns: 5000 },
  );
  expect(["0x10", "Infinity", `${"1".repeat(500_000)}x`].map((cell) => grid.number(cell, 2, 0))).toEqual([
    null,
    null,
    null,
  ]);
});

test("1,234 is read by the file's other numbers, or by the stated mark, and is never guessed", async () => {
  expect((await read("time;x\n1,234;0,5\n")).numbers).toEqual([[1.234, 0.5]]);
  expect((await read("time;x\n1.234;0.5\n")).numbers).toEqual([[1.234, 0.5]]);
  expect((await read("time,x\n1.234,1\n")).numbers).toEqual([[1.234, 1]]);
  expect((await read("time;x\n1.234;1,234\n", { decimal: "comma" })).numbers).toEqual([[1234, 1.234]]);
  for (const text of ["time;x\n1,234;1\n", "time;x\n1.234;0,5\n", 'time,x\n"1,234",1\n']) {
    await expect(read(text)).rejects.toThrow(/line 2, column "time": "1.234" could be a decimal or/);
  }
});

test.each([
  ["", /f is empty/],
  ["time,x\n1,3.4028235e38\n", /line 2, column "x": "3.4028235e38" is too large/],
  ["just words\n", /not a table/],
  ["time,x\n1,2\n1,2,5\n", /line 3: 3 cells under a header of 2/],
  ['time,x\n1,2\n"1,2\n3,4\n', /line 3: a quotation mark is not closed/],
  [Uint8Array.of(0xff, 0xfe, 0x74, 0), /neither UTF-8/],
  [Uint8Array.of(0x50, 0x4b, 3, 4, 0), /damaged/],
])("%j is refused", (file, message) => expect(read(file)).rejects.toThrow(message));

const table = [["Title"], [], ["time", "x"], [1, 1.234], [2, "2,5"]];

test("a workbook's table is found among its sheets", async () => {
  const grid = await read(await workbook({ Notes: [["by", "me"]], Laps: table }));
  expect(grid.numbers.flat()).toEqual([1, 1.234, 2, 2.5]);
  expect(grid.warnings).toContain('The sheet "Notes" was not read.');
  expect(grid.error("bad", grid.rows[0].line, 1).message).toBe('f, sheet "Laps", row 4, column "x": bad');
});

test("two likely sheets need a choice", async () => {
  const file = await workbook({ A: table, B: table.slice(0, 4) });
  await expect(read(file)).rejects.toThrow(/several sheets \("A", "B"\)/);
  await expect(read(file, { sheet: "C" })).rejects.toThrow(/no sheet "C"/);
  expect((await read(file, { sheet: "B" })).rows).toHaveLength(1);
});

test("any text is read, or refused with an InputError", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom("time", "x", ...',;\t"\r\n 1.'), maxLength: 40 }), (text) =>
      read(text).then(
        ({ header }) => header.length > 1,
        (error) => error.name === "InputError",
      ),
    ),
    { seed: 1, numRuns: 500 },
  ));

test("long ids in JSON keep every digit, and other values are untouched", async () => {
  const record = (id) => `{"id": ${id}, "x": 0.12345678901234566, "note": "a \\" ${id} b"}`;
  const ids = ["76561198000000001", "76561198000000002"];
  const file = textFile(`[${ids.map(record)}]`);
  const { rows } = await read(file, { sources: jsonSources(file, "f") });
  expect(rows.map(({ cells }) => cells)).toEqual(ids.map((id) => [id, "0.12345678901234566", `a " ${id} b`]));
});
