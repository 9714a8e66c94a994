import { type Measure, MODEL_TESTS, type ModelTest, type Outcome } from "@/lib/analysis/inference/types";
import { itemAt } from "@/lib/arrays";
import { axisFor } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import type { TestedValues } from "@/lib/methods/analysis";
import type { Protocol } from "@/lib/protocol/schema";
import { type NamedProtocol, type TestDesign, testDesignOf } from "./factors";

/** What a test can be of. */
export interface DependentVariable {
  /** Its column in ratings.csv, by which tests are stated. */
  id: string;
  name: string;
  /** Which values are read for it. */
  tested: TestedValues;
  outcome: Outcome;
  modelTests: ModelTest[];
  /** Its values as the subject of a sentence, in the plural. */
  subject: string;
  /** Of a difference, and so of a margin. */
  unit: string;
  /** What the results' sentences call the values, unless they are ratings. */
  measure?: Measure;
  /** What a reader of its tests must know. */
  note?: string;
}

/** The design is that of the conditions in which the variable has values. */
export type DesignedVariable = DependentVariable & { design: TestDesign };

type Treatment = Omit<DependentVariable, "id" | "name" | "tested">;

const ON_MEANS: ModelTest[] = ["anova", "means", "ranks"];
const SHARE = "shares of 0 to 1";

/** Thresholds are tested as their logarithms to base 2, unless a level is 0 or less. */
export function testsLogarithms(versions: readonly NamedProtocol[]): boolean {
  const levels = versions.flatMap(({ protocol }) => protocol.conditions.flatMap(({ level }) => level ?? []));
  return axisFor(levels).kind === "log";
}

const TREATMENTS: Record<TestedValues, (versions: readonly NamedProtocol[]) => Treatment> = {
  ratings: () => ({ outcome: "rating", modelTests: [...MODEL_TESTS], subject: "Ratings", unit: "points" }),
  choices: () => ({
    outcome: "choice",
    modelTests: ["mixed-model", "means", "ranks"],
    subject: "Right answers",
    unit: SHARE,
    measure: { name: "share of right answers" },
  }),
  wins: () => ({
    outcome: "rating",
    modelTests: ON_MEANS,
    subject: "The shares of its pairs that each condition won",
    unit: SHARE,
    measure: { name: "share of pairs won" },
    note: "The tests are of the share of its pairs that a condition won, for each participant. That compares only conditions that met the same opponents, and so not those of different groups or blocks. There is no logistic model, since one choice counts for two conditions.",
  }),
  thresholds: (versions) => ({
    outcome: "rating",
    modelTests: ON_MEANS,
    ...(testsLogarithms(versions)
      ? {
          subject: "The logarithms to base 2 of the finished tracks' thresholds",
          unit: "doublings",
          measure: { name: "log₂ threshold", unit: "doublings" },
        }
      : { subject: "The thresholds of finished tracks", unit: "the level's own unit", measure: { name: "threshold" } }),
    note: "The tests are of each person's threshold, and not of their answers, which the track's choice of levels depends on. Tracks whose levels have different units cannot be compared with each other.",
  }),
};

function scalesOf(versions: readonly NamedProtocol[]): DesignedVariable[] {
  const { protocol } = itemAt(versions, versions.length - 1);
  const { tested } = methodOf(protocol).analysis;
  const [treatment, design] = [TREATMENTS[tested](versions), testDesignOf(versions)];
  return protocol.scales.map(({ id, name, kind }) => {
    const asking = versions.filter((version) => version.protocol.scales.some((scale) => scale.id === id));
    return {
      id,
      name,
      tested,
      ...treatment,
      // A slider has too many values for an ordinal model.
      ...(kind === "slider" && { modelTests: ON_MEANS }),
      design: asking.length === versions.length ? design : testDesignOf(asking),
    };
  });
}

/** Those of the newest of these versions, which are analysed together and come oldest first. */
export function dependentVariablesOf(versions: readonly NamedProtocol[]): DesignedVariable[] {
  return scalesOf(versions);
}

/** Quick for any size of design, as it finds no factors. */
export function dependentIdsOf({ scales }: Protocol): string[] {
  return scales.map(({ id }) => id);
}
