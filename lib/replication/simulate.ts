import { InputError } from "@/lib/input-error";
import { artefactsOfRun } from "./artefacts/of-run";
import type { Loader } from "./declaration";
import type { TrueDrive } from "./drives/drive";
import { driveKey, loadDrive } from "./drives/true-drive";
import type { CarMeasures, Measures } from "./measures/measures";
import type { DriveRecipe, Recipe } from "./recipe";
import type { Run } from "./run";
import { compareAll } from "./run-cars";
import { scenarioOf, showsReplicas } from "./scenarios";
import type { Played } from "./scenarios/scenario";
import { loadScheme, type OnStep } from "./stepping/scheme";

export type { Loader } from "./declaration";

type RunOf<Given extends Recipe> = Run<Given extends DriveRecipe ? CarMeasures : Measures>;

export const noFiles: Loader = async (source) => {
  throw new InputError(`cannot load ${"file" in source ? source.file : source.asset} here`);
};

export interface Simulator {
  /** Reuses the last recipe's drive if it is the same. `schemeSeed` reseeds all but the drive. */
  run<Given extends Recipe>(recipe: Given, schemeSeed?: number): Promise<RunOf<Given>>;
  /** The same run's measures, without the cost of poses that nobody will see. Its artefacts come too, unless declined. */
  measure(recipe: Recipe, wanted?: { artefacts: boolean }): Promise<Measures>;
  readonly drivesComputed: number;
}

/** Each run has two stages: one loads what the recipe needs, and the other is pure. */
export function createSimulator(loader: Loader = noFiles, onStep?: OnStep): Simulator {
  let last: { key: string; drive: TrueDrive } | undefined;
  let drivesComputed = 0;

  async function play(recipe: Recipe, schemeSeed = recipe.seed): Promise<Played> {
    if (recipe.scenario) return (await scenarioOf(recipe).prepare(recipe, loader))();
    const key = driveKey(recipe);
    if (last?.key !== key) {
      last = { key, drive: (await loadDrive(recipe, loader))() };
      drivesComputed++;
    }
    const { drive } = last;
    const scheme = await loadScheme(recipe, loader, onStep);
    const sent = [];
    for (const [index, car] of [drive, ...(drive.others ?? [])].entries()) {
      sent.push({ ...car, replicated: await scheme(car, schemeSeed, index > 0 ? `car ${index} ` : "") });
    }
    const { cars, measures } = compareAll(sent, 1 / recipe.stepHz);
    return { measures, film: () => ({ world: drive.world, cars }) };
  }

  return {
    async run<Given extends Recipe>(recipe: Given, schemeSeed?: number) {
      const { measures, film } = await play(recipe, schemeSeed);
      return { stepSeconds: 1 / recipe.stepHz, ...film(), measures } as RunOf<Given>;
    },
    async measure(recipe, { artefacts } = { artefacts: true }) {
      const { measures, film } = await play(recipe);
      if (!artefacts || !showsReplicas(recipe)) return measures;
      return { ...measures, ...artefactsOfRun({ stepSeconds: 1 / recipe.stepHz, ...film() }) };
    },
    get drivesComputed() {
      return drivesComputed;
    },
  };
}

export function simulate<Given extends Recipe>(recipe: Given, loader?: Loader): Promise<RunOf<Given>> {
  return createSimulator(loader).run(recipe);
}
