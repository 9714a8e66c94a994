import { headingOf } from "./headings";
import { type Cell, csvLine } from "./write-csv";

export interface OutputTable {
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
}

export const TABLE_FORMATS = ["csv", "xlsx", "tex"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export function tableAsCsv({ columns, rows }: OutputTable): string {
  return [columns, ...rows].map(csvLine).join("");
}

/** Text is stored as text, so a spreadsheet never runs it and it needs no apostrophe. */
export async function tableAsXlsx({ columns, rows }: OutputTable): Promise<Uint8Array> {
  const { default: writeXlsxFile } = await import("write-excel-file/universal");
  const header = columns.map((value) => ({ value, fontWeight: "bold" as const }));
  const blob = await writeXlsxFile([header, ...rows.map((row) => [...row])], { stickyRowsCount: 1 }).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}

/** For reading: three decimals, or three figures if the number is small. */
export function roundedText(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return Math.abs(value) < 0.001 ? value.toExponential(2) : value.toFixed(3);
}

const inMaths = (characters: string, commands: string) =>
  commands.split(" ").map((command, index) => [characters[index], `$${command}$`]);

/** What LaTeX would obey, and the signs and Greek letters that pdfLaTeX cannot take as they are. */
const LATEX_FOR = new Map([
  ...[..."&%$#_{}"].map((character) => [character, `\\${character}`]),
  // After the \\ that ends a row, LaTeX would take a [ or a * as part of that command.
  ...[..."[]*"].map((character) => [character, `{${character}}`]),
  ...Object.entries({
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
  }).map(([character, name]) => [character, `\\text${name}{}`]),
  ...inMaths("−≤≥≈≠∞√₀₁₂₃", String.raw`- \leq \geq \approx \neq \infty \surd _0 _1 _2 _3`),
  ...inMaths(
    "αβγδεζηθικλμ",
    String.raw`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu`,
  ),
  ...inMaths("νξπρστυφχψω", String.raw`\nu \xi \pi \rho \sigma \tau \upsilon \phi \chi \psi \omega`),
  ...inMaths("ΓΔΘΛΞΠΣΦΨΩ", String.raw`\Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Phi \Psi \Omega`),
] as [string, string][]);

function latexCell(cell: Cell): string {
  if (cell === null) return "--";
  if (typeof cell === "number") return `$${roundedText(cell).replace(/e(-?\d+)/, " \\times 10^{$1}")}$`;
  const text = String(cell).replace(/[\s\p{Cc}]+/gu, " ");
  return Array.from(text, (character) => LATEX_FOR.get(character) ?? character).join("");
}

/** A `tabular` for the booktabs package. */
export function tableAsLatex({ columns, rows }: OutputTable): string {
  const alignment = columns.map((_, column) => (rows.some((row) => typeof row[column] === "number") ? "r" : "l"));
  const line = (cells: readonly Cell[]) => `${cells.map(latexCell).join(" & ")} \\\\`;
  return [
    "% Needs \\usepackage{booktabs}",
    `\\begin{tabular}{${alignment.join("")}}`,
    "\\toprule",
    line(columns),
    "\\midrule",
    ...rows.map(line),
    "\\bottomrule",
    "\\end{tabular}\n",
  ].join("\n");
}

/** A table for a paper has words where a data file has keys, and true or false. */
function inWords({ columns, rows }: OutputTable): OutputTable {
  const worded = (cell: Cell): Cell => (typeof cell === "boolean" ? (cell ? "yes" : "no") : cell);
  return { columns: columns.map(headingOf), rows: rows.map((row) => row.map(worded)) };
}

export async function writeTable(table: OutputTable, format: TableFormat): Promise<Uint8Array> {
  if (format === "xlsx") return tableAsXlsx(table);
  return new TextEncoder().encode(format === "csv" ? tableAsCsv(table) : tableAsLatex(inWords(table)));
}
