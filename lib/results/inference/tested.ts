import { type Measure, MODEL_TESTS, type ModelTest, type Outcome } from "@/lib/analysis/inference/types";
import { axisFor } from "@/lib/maths/curve";
import type { TestedValues } from "@/lib/methods/analysis";
import type { Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";

interface Tested {
  outcome: Outcome;
  tests: readonly ModelTest[];
  /** As a sentence's subject. */
  name: string;
  /** Of a difference, and so of a margin. */
  unit: string;
  measure?: Measure;
  note?: string;
}

export const TESTED: Record<TestedValues, Tested> = {
  ratings: { outcome: "rating", tests: MODEL_TESTS, name: "Ratings", unit: "points" },
  choices: {
    outcome: "choice",
    tests: ["mixed-model", "means", "ranks"],
    name: "Right answers",
    unit: "share, 0 to 1",
    measure: { name: "share of right answers" },
  },
  wins: {
    outcome: "choice",
    tests: ["means", "ranks"],
    name: "The shares of its pairs that each condition won",
    unit: "share, 0 to 1",
    measure: { name: "share of pairs won" },
    note: "These are tests of the share of its pairs that a condition won, for each participant. That compares only conditions that met the same opponents, and so not those of different groups or blocks. There is no logistic model, since one choice counts for two conditions.",
  },
  thresholds: {
    outcome: "rating",
    tests: ["anova", "means", "ranks"],
    name: "The thresholds of finished tracks",
    unit: "doublings",
    note: "These are tests of each person's threshold, and not of their answers, which the track's choice of levels depends on. Tracks whose levels have different units cannot be compared with each other.",
  },
};

/** A slider has too many values for an ordinal model. */
export function modelTestsFor(tested: TestedValues, scale: Scale): ModelTest[] {
  return TESTED[tested].tests.filter((test) => test !== "mixed-model" || scale.kind !== "slider");
}

/** Thresholds are tested as their logarithms to base 2, unless a level is 0 or less. */
export function testsLogarithms(versions: readonly { protocol: Protocol }[]): boolean {
  const levels = versions.flatMap(({ protocol }) => protocol.conditions.flatMap(({ level }) => level ?? []));
  return axisFor(levels).kind === "log";
}

export function unitOfDifferences(tested: TestedValues, isLogarithmic: boolean): string {
  return tested === "thresholds" && !isLogarithmic ? "the level's own unit" : TESTED[tested].unit;
}

/** What sentences call the values, where that is not the outcome's usual name. */
export function measureOf(tested: TestedValues, isLogarithmic: boolean): Measure | undefined {
  if (tested !== "thresholds") return TESTED[tested].measure;
  return isLogarithmic ? { name: "log₂ threshold", unit: "doublings" } : { name: "threshold" };
}

export function nameOfTested(tested: TestedValues, versions: readonly { protocol: Protocol }[]): string {
  const asLogarithms = tested === "thresholds" && testsLogarithms(versions);
  return `${TESTED[tested].name}${asLogarithms ? ", as logarithms to base 2," : ""}`;
}
