import { ARTEFACTS } from "../artefacts";
import { artefactsOfRun } from "../artefacts/of-run";
import type { MeasureLabel, Measures } from "../measures/measures";
import type { Run } from "../run";

export interface RatingInput extends Omit<MeasureLabel, "description"> {
  /** Less than this is too little to matter. */
  negligible: number;
  /** If not, it gets no weight, and is only held to the range that was rated. */
  isWeighed: boolean;
}

/** By key. One that is null or left out could not be measured. */
export type InputSizes = Readonly<Record<string, number | null>>;

// Many logs have no road or no other car, and a model that leaned on those would rate such a log too highly.
export const RATING_INPUTS: RatingInput[] = ARTEFACTS.map(({ key, label, unit, limits, needsSurroundings }) => ({
  key,
  label,
  unit,
  negligible: limits.rise,
  isWeighed: !needsSurroundings,
}));

/** What the model is compared with. It is no input of the model itself. */
export const MEAN_ERROR_INPUT: RatingInput = {
  key: "meanError",
  label: "Mean error",
  unit: "m",
  negligible: 0.001,
  isWeighed: true,
};

export function inputNamed(key: string): RatingInput {
  const input = RATING_INPUTS.find((each) => each.key === key);
  if (!input) throw new RangeError(`No rating input is named ${key}.`);
  return input;
}

export function sizesAmong(measures: Measures): InputSizes {
  const sizeOf = (value: Measures[string] | undefined) => (typeof value === "number" ? value : null);
  return Object.fromEntries([...RATING_INPUTS, MEAN_ERROR_INPUT].map(({ key }) => [key, sizeOf(measures[key])]));
}

export function sizesInRun(run: Run): InputSizes {
  return sizesAmong({ ...run.measures, ...artefactsOfRun(run) });
}
