import stringify from "safe-stable-stringify";
import { asValues } from "@/components/forms/fields";
import type { NumericParameter } from "@/components/forms/numeric-parameters";
import { numericParameters } from "@/components/forms/numeric-parameters";
import { describeSetting } from "@/components/recipe/describe-recipe";
import { knownSchema } from "@/components/recipe/known-schema";
import { SCHEME_KEYS, schemeOf } from "@/components/recipe/recipe-parts";
import { labelled } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { shownInstead } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import type { PlannedPoint, Sweep, SweepAxis, SweepInput } from "@/lib/replication/sweep-plan";
import { numericPaths } from "@/lib/replication/sweep-plan";
import { withSetting } from "@/lib/setting-paths";
import type { Bench, Replica } from "./bench";
import { labelOf } from "./bench";

export function sweepableIn(recipe: Recipe): NumericParameter[] {
  const paths = numericPaths(recipe);
  return numericParameters(knownSchema(recipe).schema, recipe).filter(({ path }) => paths.includes(path));
}

const MULTIPLES = [0.25, 0.5, 1, 2, 4];
const FROM_NOTHING: Record<string, number[]> = { ms: [0, 50, 100, 200, 400], fraction: [0, 0.02, 0.05, 0.1, 0.2] };

/** Values to start from, around the present one and within the parameter's bounds. */
export function suggestAxis({ path, value, unit, schema }: NumericParameter): SweepAxis {
  const around = MULTIPLES.map((multiple) => Number((multiple * value).toPrecision(6)));
  const values = value === 0 ? (FROM_NOTHING[unit] ?? [0, 0.01, 0.1, 1]) : around;
  return { path, values: values.filter((candidate) => schema.safeParse(candidate).success) };
}

/** What the user chose, where the recipe still has it. Otherwise a drive's sender's first number, or else the latency. */
export function axesOf({ recipe, vary }: Replica): SweepAxis[] {
  const parameters = sweepableIn(recipe);
  const chosen = vary.filter((axis) => parameters.some(({ path }) => path === axis.path));
  const first = (prefix: string) => parameters.find(({ path }) => path.startsWith(prefix));
  const usual = (recipe.scenario ? undefined : first("sender.")) ?? first("network.");
  return chosen.length > 0 ? chosen : [suggestAxis(usual ?? itemAt(parameters, 0))];
}

export function isSwept({ shown, recipe }: Replica): boolean {
  return shown && !shownInstead(recipe);
}

/** The file that `ghostlap sweep` takes, with a family for each replica. */
export function sweepOf({ replicas, sampling }: Bench): SweepInput {
  const driven = Object.entries(itemAt(replicas, 0).recipe).filter(([key]) => !SCHEME_KEYS.includes(key));
  const families = replicas.flatMap((replica, index) =>
    isSwept(replica)
      ? [{ name: labelOf(replica, index), change: schemeOf(replica.recipe), vary: axesOf(replica) }]
      : [],
  );
  return { recipe: Object.fromEntries(driven) as Recipe, ...sampling, artefacts: true, families };
}

/** Equal for sweeps that make the same runs under the same letters, whatever value a varied parameter had. */
export function sweepKey({ recipe, families, seeds, spreadStarts }: Sweep): string {
  const runs = families.map(({ name, change, vary }) => {
    const fixed = vary.reduce((rest, { path }) => withSetting(rest, path, null), asValues({ ...recipe, ...change }));
    return [name.charAt(0), fixed, vary];
  });
  return stringify([runs, seeds, spreadStarts]);
}

export function labelsOf(recipe: Recipe, path: string): { title: string; unit: string } {
  return sweepableIn(recipe).find((parameter) => parameter.path === path) ?? { title: path, unit: "" };
}

export function parameterLabel(recipe: Recipe, path: string): string {
  const { title, unit } = labelsOf(recipe, path);
  return labelled(title, unit);
}

const LONGEST_IN_MENU = 24;

/** Cuts the replica's name short in a name that goes on after it, so that a menu shows what tells its options apart. */
export function menuLabel(name: string, points: readonly Pick<PlannedPoint, "family">[]): string {
  const family = points.find(({ family }) => name.startsWith(family))?.family ?? name;
  const letters = [...family];
  if (family === name || letters.length <= LONGEST_IN_MENU) return name;
  return `${letters.slice(0, LONGEST_IN_MENU).join("").trimEnd()}…${name.slice(family.length)}`;
}

/** A point's varied values in words, from the given one on. */
export function describeSettings({ recipe, settings }: PlannedPoint, from = 0): string {
  return settings
    .slice(from)
    .map(({ path, value }) => describeSetting(labelsOf(recipe, path), value))
    .join(", ");
}
