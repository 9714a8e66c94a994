import type { PairsFile } from "../files/read-pairs";
import { winAndLoss } from "./observations";
import { type Measure, type Observation, PAIRS_WON, RIGHT_ANSWERS } from "./types";

/** Those of our own export that hold for both conditions of a pair. Its others are of the row's stimulus alone. */
export const FACTORS_OF_SESSION = ["group", "language"];

interface ObservedChoices {
  observations: Observation[];
  measure?: Measure;
  notes: string[];
}

/** What a file of choices is tested as, by these factors. Pairs that are tested by `stimulus` count for both stimuli. */
export function observeChoices({ outcomes = [], stage }: PairsFile, factors: readonly string[]): ObservedChoices {
  if (outcomes.every(({ other }) => !other)) return { observations: outcomes, measure: RIGHT_ANSWERS, notes: [] };
  const isOwnExport = stage !== null;
  const oneSided = factors.filter((name) => isOwnExport && name !== "stimulus" && !FACTORS_OF_SESSION.includes(name));
  if (oneSided.length > 0) {
    const note = `The file gives ${oneSided.join(", ")} for only one condition of each pair, so these tests ignore what it was shown against. Test by stimulus, or use the study's Tests page.`;
    return { observations: outcomes, notes: [note] };
  }
  if (!factors.includes("stimulus") || outcomes.some(({ other }) => !other))
    return { observations: outcomes, notes: [] };
  const observations = outcomes.flatMap(({ other, ...own }) =>
    winAndLoss(own, { ...own.factors, stimulus: other?.stimulus }, !other?.cameFirst),
  );
  return { observations, measure: PAIRS_WON, notes: [] };
}
