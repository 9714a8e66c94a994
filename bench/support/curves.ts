import { printTable } from "@/cli/print";
import type { Measures } from "@/lib/replication/measures/measures";
import type { RecipeInput } from "@/lib/replication/recipe";
import { runSweep } from "@/lib/replication/sweep";
import { type SweepAxis, sweepSchema } from "@/lib/replication/sweep-plan";
import { writePlot } from "./plot";

/** By family, the mean measures at each of the axis's values. */
export type Curves = Record<string, Measures[]>;

export async function sweep(
  recipe: RecipeInput,
  changes: Record<string, object>,
  axis: SweepAxis,
  sampling: { seeds: number; spreadStarts?: boolean },
): Promise<Curves> {
  const families = Object.entries(changes).map(([name, change]) => ({ name, change, vary: [axis] }));
  const { points } = await runSweep(sweepSchema.parse({ recipe, families, ...sampling }));
  const curveOf = (name: string) => points.filter(({ family }) => family === name).map(({ measures }) => measures);
  return Object.fromEntries(families.map(({ name }) => [name, curveOf(name)]));
}

export const latencies = (values: number[]): SweepAxis => ({ path: "network.latencyMs", values });

/** NaN where a point lacks the measure. */
export function valuesOf(curves: Curves, family: string, key: string): number[] {
  return (curves[family] ?? []).map((measures) => Number(measures[key] ?? Number.NaN));
}

/** Prints each measure's curves, and draws them side by side in docs/images/scenario-NAME.svg. */
export function plot(
  name: string,
  title: string,
  xLabel: string,
  xs: number[],
  measures: [string, Curves, string][],
): void {
  const panels = measures.map(([heading, curves, key]) => ({
    title: heading,
    lines: Object.fromEntries(Object.keys(curves).map((family) => [family, valuesOf(curves, family, key)])),
  }));
  writePlot(`scenario-${name}`, title, xLabel, xs, panels);
  const text = (value: number): string => (Number.isNaN(value) ? "none" : value.toFixed(2));
  console.log(`\n${title}`);
  printTable([
    [xLabel, ...xs.map(String)],
    ...panels.flatMap(({ title: heading, lines }) => [
      [heading],
      ...Object.entries(lines).map(([family, ys]) => [`  ${family}`, ...ys.map(text)]),
    ]),
  ]);
}
