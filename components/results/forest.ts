import type { ChartAxis } from "@/components/charts/axes";

const ROW_HEIGHT = 26;
const AXIS_HEIGHT = 70;
const LONGEST_NAME = 36;

/** Shortened, and with spaces at which a chart will not wrap it. */
export function tickName(name: string): string {
  return (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name).replaceAll(" ", "\u00a0");
}

export function heightForRows(rows: number): number {
  return AXIS_HEIGHT + ROW_HEIGHT * Math.max(rows, 3);
}

/** An upright axis with a row for each name, the first at the top: row `n` lies at `-n`. */
export function rowsOf(names: readonly string[]): { y: ChartAxis; height: number } {
  const y: ChartAxis = {
    label: "",
    domain: [0.4 - names.length, 0.6],
    ticks: names.map((_, row) => -row).reverse(),
    format: (value) => tickName(names[Math.abs(value)] ?? ""),
  };
  return { y, height: heightForRows(names.length) };
}
