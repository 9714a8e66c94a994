import { groupBy, itemAt } from "@/lib/arrays";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import { errorEquivalence } from "@/lib/maths/error-equivalence";
import { score } from "@/lib/maths/summary";
import type { Cell } from "@/lib/tables/write-csv";
import { isUndisturbed } from "./benchmark";
import { driveKey, startingAt } from "./drives/true-drive";
import { type Measures, meanMeasures } from "./measures/measures";
import { runnableSchema } from "./plugins/schemas";
import type { Recipe } from "./recipe";
import { measuresIn, scenarioOf } from "./scenarios";
import { createSimulator, type Loader } from "./simulate";
import { type PlannedPoint, planPoints, type Sweep } from "./sweep-plan";

export interface SweepPoint extends PlannedPoint {
  /** Means over the seeds that have each measure. */
  measures: Measures;
  /** The standard deviation of the mean error between seeds; null with one seed. */
  meanErrorSd: number | null;
  /** Whether no other point has less error for as few bytes, or as little error for fewer. */
  pareto: boolean;
}

export interface SweepResult {
  points: SweepPoint[];
  /** Levels of equal mean error, for each ordered pair of families. */
  equivalence: EquivalenceTable[];
  /** Families left out of those tables, because their error does not rise with their level. */
  notRising: string[];
  runs: number;
  drivesComputed: number;
}

export interface SweepOptions {
  loader?: Loader;
  /** Called, and awaited, after each run. A worker can wait on a timer here, to let a message to cancel in. */
  onProgress?(done: number, total: number): void | Promise<void>;
  /** Aborting it rejects the sweep with its reason, before the next run. */
  signal?: AbortSignal;
}

export function paretoFront<Item extends { measures: Measures }>(items: readonly Item[]): Set<Item> {
  const sorted = items
    .flatMap((item) => {
      const { bytesPerSecond: bytes, meanError: error } = item.measures;
      return typeof bytes === "number" && typeof error === "number" ? { item, bytes, error } : [];
    })
    .sort((first, second) => first.bytes - second.bytes || first.error - second.error);
  const front = new Set<Item>();
  let best = { bytes: 0, error: Infinity };
  for (const { item, bytes, error } of sorted) {
    if (error < best.error || (error === best.error && bytes === best.bytes)) {
      best = { bytes, error };
      front.add(item);
    }
  }
  return front;
}

/** With a second parameter, each of its values makes a family of its own. Scenarios are not compared by error. */
function equivalenceOf(points: readonly SweepPoint[]): Pick<SweepResult, "equivalence" | "notRising"> {
  const conditions = points
    .filter(({ recipe }) => !recipe.scenario)
    .map(({ family, settings, measures: { meanError } }) => ({
      family: [family, ...settings.slice(1).map(({ path, value }) => `${path} ${value}`)].join(", "),
      level: itemAt(settings, 0).value,
      meanError: Number(meanError),
    }));
  const byLevel = conditions.toSorted((first, second) => first.level - second.level);
  const notRising = [...groupBy(byLevel, ({ family }) => family)]
    .filter(([, members]) => itemAt(members, members.length - 1).meanError <= itemAt(members, 0).meanError)
    .map(([family]) => family);
  return { equivalence: errorEquivalence(conditions.filter(({ family }) => !notRising.includes(family))), notRising };
}

function summarise(recipe: Recipe, runs: readonly Measures[]): Measures {
  return { ...meanMeasures(runs), ...(recipe.scenario && scenarioOf(recipe).summarise?.(runs)) };
}

/** A point's recipe with the seed and start of one of its runs, counted from 0. */
export function runRecipe({ seeds, spreadStarts }: Sweep, recipe: Recipe, index: number): Recipe {
  return { ...(spreadStarts ? startingAt(recipe, index / seeds) : recipe), seed: recipe.seed + index };
}

/** Runs a sweep that `sweepSchema` has parsed. Runs are grouped by drive, so each drive is computed once. */
export async function runSweep(sweep: Sweep, { loader, onProgress, signal }: SweepOptions = {}): Promise<SweepResult> {
  const planned = planPoints(sweep, runnableSchema(loader)).map((point) => ({ point, results: [] as Measures[] }));
  const runs = planned.flatMap(({ point, results }) =>
    Array.from({ length: sweep.seeds }, (_, index) => ({
      recipe: runRecipe(sweep, point.recipe, index),
      results,
      index,
    })),
  );
  const simulator = createSimulator(loader);
  let done = 0;
  for (const { recipe, results, index } of [...groupBy(runs, (run) => driveKey(run.recipe)).values()].flat()) {
    signal?.throwIfAborted();
    results[index] = await simulator.measure(recipe, { artefacts: sweep.artefacts ?? false });
    done++;
    await onProgress?.(done, runs.length);
  }
  const measured = planned.map(({ point, results }) => ({
    ...point,
    measures: summarise(point.recipe, results),
    meanErrorSd: score(results.flatMap(({ meanError }) => meanError ?? [])).sd,
  }));
  // A benchmark sends nothing and never errs, so it would be the whole front.
  const front = paretoFront(measured.filter(({ recipe }) => !isUndisturbed(recipe)));
  const points = measured.map((point) => ({ ...point, pareto: front.has(point) }));
  return { points, ...equivalenceOf(points), runs: runs.length, drivesComputed: simulator.drivesComputed };
}

/** A header and then a row for each point, with a column for each varied path. */
export function pointRows({ points }: SweepResult): Cell[][] {
  const paths = [...new Set(points.flatMap(({ settings }) => settings.map(({ path }) => path)))];
  const keys = measuresIn(points).map(({ key }) => key);
  return [
    ["family", ...paths, ...keys, "meanErrorSd", "pareto"],
    ...points.map(({ family, settings, measures, meanErrorSd, pareto }) => [
      family,
      ...paths.map((path) => settings.find((setting) => setting.path === path)?.value ?? null),
      ...keys.map((key) => measures[key] ?? null),
      meanErrorSd,
      pareto,
    ]),
  ];
}

/** A header and then a row for each level of each table. */
export function equivalenceRows({ equivalence }: SweepResult): Cell[][] {
  return [
    ["from", "to", "level", "meanError", "equivalent", "reason"],
    ...equivalence.flatMap(({ from, to, rows }) =>
      rows.map(({ level, rating, equivalent, reason }) => [from, to, level, rating, equivalent, reason]),
    ),
  ];
}
