import { partOf } from "./declaration";
import { startingAt } from "./drives/true-drive";
import { type Measures, meanMeasures } from "./measures/measures";
import { DRIVES } from "./parts";
import type { DriveRecipe } from "./recipe";
import { createSimulator, type Loader, type Simulator } from "./simulate";

export const TYPICAL_RUNS = 50;
const COSTLY_DRIVES = 10;

export function runsOnEachDrive({ drive }: DriveRecipe): number {
  return partOf(DRIVES, drive.kind).costly ? TYPICAL_RUNS / COSTLY_DRIVES : 1;
}

/** One of the runs that typical measures average, counted from 0. Taken in order, they compute a costly drive only ten times. */
export async function typicalRun(simulator: Simulator, recipe: DriveRecipe, run: number): Promise<Measures> {
  const drives = TYPICAL_RUNS / runsOnEachDrive(recipe);
  const index = Math.floor(run / runsOnEachDrive(recipe));
  return (await simulator.run({ ...startingAt(recipe, index / drives), seed: index + 1 }, run + 1)).measures;
}

/**
 * The mean measures over 50 seeds and, on a circuit, evenly spread start points. The recipe's own seed and start
 * point play no part, so all of a condition's clips give the same answer.
 */
export async function typicalMeasures(recipe: DriveRecipe, loader?: Loader): Promise<Measures> {
  const simulator = createSimulator(loader);
  const runs: Measures[] = [];
  for (let run = 0; run < TYPICAL_RUNS; run++) runs.push(await typicalRun(simulator, recipe, run));
  return meanMeasures(runs);
}
