import { groupBy, itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { isUndisturbed, shownInstead } from "../benchmark";
import { type Measures, meanMeasures } from "../measures/measures";
import { runnableSchema } from "../plugins/schemas";
import { checkOnScale } from "../rating/rate";
import { type ModelFacts, modelFacts } from "../rating/wording";
import type { Recipe } from "../recipe";
import { createSimulator, type Simulator } from "../simulate";
import { runRecipe, type SweepOptions } from "../sweep";
import { type PlannedPoint, planPoints, type Sweep } from "../sweep-plan";
import { type Goal, goalAsJudged, goalOf, type SearchAim, type Standing, standingOf } from "./goal";
import { NEEDS_DRIVE } from "./plan";

/** `recipe` is that of its first run. */
export interface TriedSetting extends PlannedPoint, Standing {
  /** Means over the runs that were made. */
  measures: Measures;
}

export interface SearchResult {
  goal: Goal;
  model: ModelFacts | null;
  /** Of each family that has one, the setting of fewest bytes that meets the goal on every run. Cheapest first. */
  finalists: TriedSetting[];
  /** Of each other family, the setting that came nearest. */
  unmet: TriedSetting[];
  /** The sweep's recipe as it stands, if it has a scheme. */
  current: TriedSetting | null;
  settingsTried: number;
  runs: number;
}

const AS_IT_STANDS = "as it stands";

const bytesOf = ({ measures }: TriedSetting): number => Number(measures.bytesPerSecond);
const meets = ({ faults }: Standing): boolean => faults.length === 0;
const byStrain = (first: Standing, second: Standing): number => first.strain - second.strain;
const byCost = (first: TriedSetting, second: TriedSetting): number =>
  bytesOf(first) - bytesOf(second) || byStrain(first, second);

function refuseUnsearchable({ family, recipe }: PlannedPoint): void {
  if (recipe.scenario) throw new InputError(`${family}: ${NEEDS_DRIVE}`);
  if (shownInstead(recipe)) throw new InputError(`${family}: a search needs a sender whose packets are simulated`);
}

/**
 * Every setting is run once, since neither cost nor quality need move one way along a parameter. Those that pass are
 * then taken from the cheapest up, until one passes on every seed.
 */
export async function runSearch(sweep: Sweep, aim: SearchAim, options: SweepOptions = {}): Promise<SearchResult> {
  const { loader, onProgress, signal } = options;
  const { model, minRating } = aim;
  if (minRating !== undefined) {
    if (!model) throw new InputError("a rating to keep needs a model");
    checkOnScale(model, minRating, "the rating to keep");
  }
  const points = planPoints(sweep, runnableSchema(loader));
  points.forEach(refuseUnsearchable);
  // One for each seed, so that each drive is computed once.
  const simulators: Simulator[] = [];
  let runs = 0;
  const measured = new Set<string>();
  const measure = async (recipe: Recipe, index: number): Promise<Measures> => {
    signal?.throwIfAborted();
    runs++;
    simulators[index] ??= createSimulator(loader);
    const measures = await simulators[index].measure(runRecipe(sweep, recipe, index));
    for (const [key, value] of Object.entries(measures)) if (value !== null) measured.add(key);
    return measures;
  };
  const own: Measures[] = [];
  if (!isUndisturbed(sweep.recipe)) while (own.length < sweep.seeds) own.push(await measure(sweep.recipe, own.length));
  const goal = goalOf(aim, own);
  const judge = (point: PlannedPoint, all: readonly Measures[]): TriedSetting => ({
    ...point,
    recipe: runRecipe(sweep, point.recipe, 0),
    measures: meanMeasures(all),
    ...standingOf(goal, aim, all),
  });
  const confirm = async (first: TriedSetting): Promise<TriedSetting> => {
    const all = [first.measures];
    let setting = first;
    while (all.length < sweep.seeds && meets(setting)) {
      all.push(await measure(first.recipe, all.length));
      setting = judge(first, all);
    }
    return setting;
  };

  // Confirming a family's finalist takes about as many runs as there are seeds.
  const total = points.length + sweep.families.length * sweep.seeds;
  let done = 0;
  const step = async (): Promise<void> => onProgress?.(++done, total);
  const best: TriedSetting[] = [];
  for (const members of groupBy(points, ({ family }) => family).values()) {
    const tried: TriedSetting[] = [];
    for (const point of members) {
      tried.push(judge(point, [await measure(point.recipe, 0)]));
      await step();
    }
    const judged = tried.filter((setting) => !meets(setting));
    for (const setting of tried.filter(meets).sort(byCost)) {
      judged.push(await confirm(setting));
      if (judged.some(meets)) break;
    }
    best.push(judged.find(meets) ?? itemAt(judged.sort(byStrain), 0));
    for (let seed = 0; seed < sweep.seeds; seed++) await step();
  }
  return {
    goal: goalAsJudged(goal, measured),
    model: model ? modelFacts(model) : null,
    finalists: best.filter(meets).sort(byCost),
    unmet: best.filter((setting) => !meets(setting)).sort(byStrain),
    current: own.length > 0 ? judge({ family: AS_IT_STANDS, settings: [], recipe: sweep.recipe }, own) : null,
    settingsTried: points.length,
    runs,
  };
}
