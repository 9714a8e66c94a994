import {
  type Measure,
  MODEL_TESTS,
  type ModelTest,
  type Outcome,
  PAIRS_WON,
  RIGHT_ANSWERS,
} from "@/lib/analysis/inference/types";
import { itemAt } from "@/lib/arrays";
import { axisFor } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import type { TestedValues } from "@/lib/methods/analysis";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { type Outcome as DrivingOutcome, OUTCOMES } from "@/lib/replication/driving/outcomes";
import { type NamedProtocol, type TestDesign, testDesignOf } from "./factors";

/** What a test can be of. */
export interface DependentVariable {
  /** Its column in ratings.csv, by which tests are stated. */
  id: string;
  name: string;
  /** Which values are read for it. */
  tested: TestedValues | "driving";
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
export const SHARE = "shares of 0 to 1";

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
    measure: RIGHT_ANSWERS,
  }),
  wins: () => ({
    outcome: "rating",
    modelTests: [...MODEL_TESTS],
    subject: "Choices between two conditions",
    unit: SHARE,
    measure: PAIRS_WON,
    note: "The logistic model is of each choice, and allows for the condition that it was made against. The other tests are of the share of its pairs that a condition won, for each participant. Shares compare only conditions that met the same opponents, and so not those of different groups or blocks.",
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

function measuring({ tasks }: DrivingOutcome): (condition: Condition, protocol: Protocol) => boolean {
  return ({ clips }, protocol) =>
    clips.some((recipe) => tasks.some((task) => task === methodOf(protocol).drivingIn?.(recipe)?.task));
}

/** A scale keeps a column's name, so a measure of that name is not in ratings.csv. */
function drivingOutcomesIn(protocol: Protocol): DrivingOutcome[] {
  return OUTCOMES.filter(
    (outcome) =>
      protocol.scales.every(({ id }) => id !== outcome.key) &&
      protocol.conditions.some((condition) => measuring(outcome)(condition, protocol)),
  );
}

function drivingMeasuresOf(versions: readonly NamedProtocol[]): DesignedVariable[] {
  return drivingOutcomesIn(itemAt(versions, versions.length - 1).protocol).map((outcome) => {
    const { key, label, unit } = outcome;
    const words = label.toLowerCase();
    // Such as contacts, or reversals "a minute".
    const isCount = unit === "" || unit.startsWith("a ");
    return {
      id: key,
      name: label,
      tested: "driving",
      outcome: "rating",
      modelTests: ON_MEANS,
      subject: "Measures of driving",
      unit: isCount ? `${words} ${unit}`.trim() : unit,
      measure: { name: isCount ? `number of ${words}` : words.replace(/^mean /, ""), ...(unit && { unit }) },
      note: "Each measure of driving is tested by itself, with no correction for the number of measures. For a count that is often 0, rely on the rank tests.",
      design: testDesignOf(versions, measuring(outcome)),
    };
  });
}

/** Those of the newest of these versions, which are analysed together and come oldest first. */
export function dependentVariablesOf(versions: readonly NamedProtocol[]): DesignedVariable[] {
  return [...scalesOf(versions), ...drivingMeasuresOf(versions)];
}

/** Quick for any size of design, as it finds no factors. */
export function dependentIdsOf(protocol: Protocol): string[] {
  return [...protocol.scales.map(({ id }) => id), ...drivingOutcomesIn(protocol).map(({ key }) => key)];
}
