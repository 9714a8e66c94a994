import { strFromU8, unzipSync } from "fflate";
import { readSheet } from "read-excel-file/universal";
import { expect, test } from "vitest";
import { tableAsCsv, tableAsLatex, tableAsXlsx, writeTable } from "./write-table";

const table = {
  columns: ["name", "p_value"],
  rows: [
    ["=1+1", -0.12345],
    ["[50%] \\input{x} & $", 0.0000123],
    ["<none>", null],
  ],
};

test("CSV", () => {
  expect(tableAsCsv(table)).toBe(`name,p_value\r\n"'=1+1",-0.12345\r\n[50%] \\input{x} & $,0.0000123\r\n<none>,\r\n`);
});

test("xlsx keeps numbers as numbers and text as text", async () => {
  const bytes = await tableAsXlsx(table);
  expect(await readSheet(bytes.buffer)).toEqual([table.columns, ...table.rows]);
  expect(strFromU8(unzipSync(bytes)["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
});

test("LaTeX escapes text and rounds numbers", () => {
  expect(tableAsLatex(table).split("\n").slice(1, 8)).toEqual([
    "\\begin{tabular}{lr}",
    "\\toprule",
    "name & p\\_value \\\\",
    "\\midrule",
    "=1+1 & $-0.123$ \\\\",
    "{[}50\\%{]} \\textbackslash{}input\\{x\\} \\& \\$ & $1.23 \\times 10^{-5}$ \\\\",
    "\\textless{}none\\textgreater{} & -- \\\\",
  ]);
});

test("LaTeX has words for keys and for true and false", async () => {
  const table = { columns: ["mos", "oddsRatio", "equivalent"], rows: [[1, 2, false]] };
  const text = new TextDecoder().decode(await writeTable(table, "tex"));
  expect(text).toContain("Mean & Odds ratio & Equivalent \\\\\n\\midrule\n$1$ & $2$ & no");
});

test("LaTeX has commands for the signs that pdfLaTeX refuses, and leaves accents alone", () => {
  expect(tableAsLatex({ columns: ["é δ ≥ −2 k₁ μ ω Ω"], rows: [] })).toContain(
    String.raw`é $\delta$ $\geq$ $-$2 k$_1$ $\mu$ $\omega$ $\Omega$ \\`,
  );
});
